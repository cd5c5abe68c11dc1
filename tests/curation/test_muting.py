import pytest

from tests.agent import DEPLOY, REWRITE, SLUGIFY


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, 'muted = ["{0}"]\n'),
        ('# Ours\nmode = "hint"  # quiet\n', '# Ours\nmode = "hint"  # quiet\nmuted = ["{0}"]\n'),
        ('muted = ["a"]  # noisy\n', 'muted = ["a", "{0}"]  # noisy\n'),
        ('muted = [\n  "a",  # why\n]\n', 'muted = [\n  "a",  # why\n  "{0}",\n]\n'),
        ('Muted = "a, b"\n', 'Muted = ["a, b", "{0}"]\n'),
        ('\ufeffmuted = ["a"]\r\n', '\ufeffmuted = ["a", "{0}"]\r\n'),
        ('[runners]\nruby = "ruby"\n', 'muted = ["{0}"]\n\n[runners]\nruby = "ruby"\n'),
    ],
)
def test_the_layout_is_kept(installed, before, after):
    installed.write({"fn.toml": before} if before else {})
    for _ in range(2):
        installed.fn("mute", "slugify_title")
        assert installed.read("fn.toml") == after.format(SLUGIFY)


def test_a_muted_function_gets_no_hint_until_that_is_undone(agent):
    agent.project.write({"fn.toml": "auto_index = false\n"}).fn("mute", DEPLOY)
    assert agent.bash(REWRITE) == ""
    agent.project.fn("mute", "--undo", DEPLOY)
    assert agent.bash(REWRITE).startswith(f"USE: {DEPLOY}")


def test_undo_takes_out_a_name_and_what_is_gone(installed):
    installed.write({"fn.toml": 'muted = ["gone", "a, slugify_title"]  # noisy\n'})
    installed.fn("mute", "--undo", "gone", SLUGIFY)
    assert installed.read("fn.toml") == 'muted = ["a"]  # noisy\n'


def test_an_unknown_id_changes_nothing(installed):
    assert SLUGIFY in installed.fn("mute", DEPLOY, "slugify_titel", status=1).stderr
    assert not (installed.root / "fn.toml").exists()


def test_a_doubled_key_is_named(project):
    project.write({"fn.toml": 'muted = ["a"]\nlog = true\nmuted = [\n  "b",\n]\n'})
    assert "`muted` is given twice, first on line 1" in project.fn("index", status=1).stderr
