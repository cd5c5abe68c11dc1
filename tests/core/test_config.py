import pytest

from fn_registry.core import config
from fn_registry.core.errors import FnError

CLEAN = 'mode = "intercept"\nmuted = ["a", "b"]\ndocs_dir = "docs/fn"\nmin_chars = 5\n'


def load(project, text):
    return config.load(project.write({"fn.toml": text}).repo)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("mode", "Mode").replace("intercept", "Intercept"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("min_chars", "min-chars"),
        CLEAN.replace('["a", "b"]', '"a, b"'),
        CLEAN.replace('"docs/fn"', "'.\\docs\\fn\\'"),
    ],
)
def test_as_people_type_it(project, text):
    expected = config.Config(mode="intercept", muted=("a", "b"), docs_dir="docs/fn", min_chars=5)
    loaded = load(project, text)
    assert (loaded, loaded.warnings) == (expected, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nmode = intercept", "fn.toml:2: not valid TOML"),
        ('mode = "block"', 'fn.toml:1: `mode` must be one of "hint"'),
        ('\n\nlog = "false"', "fn.toml:3: `log` must be true or false"),
        ("deadline_ms = 0", "must be a whole number from 1"),
        ("min_chars = true", "must be a whole number"),
        ('docs_dir = "../docs"', "must be a path inside the repository"),
        ('targets = ["/etc/motd"]', "must be a path inside the repository"),
        ("muted = [1]", "must be a list of text"),
        ('runners = "ruby"', "must map each language to a command"),
        (b"\n# caf\xe9", "fn.toml:2: not UTF-8"),
    ],
)
def test_a_bad_value_is_refused_with_its_line(project, text, message):
    with pytest.raises(FnError) as refusal:
        load(project, text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dedline_ms = 5", "the nearest known one is `deadline_ms`"),
        ('[hooks]\nmode = "observe"', "settings go at the top"),
        (
            '[runners]\nruby = "ruby"\nmode = "observe"',
            "fn.toml:3: warning: `mode` is inside [runners]",
        ),
    ],
)
def test_a_key_without_effect_is_a_warning(project, text, message):
    assert message in project.write({"fn.toml": text}).fn("index").stderr


@pytest.mark.parametrize("text", ['targets = ["docs"]', 'docs_dir = "docs/a.md"'])
def test_a_file_for_a_folder_or_the_reverse_is_refused(project, text):
    project.write({"docs/a.md": "", "fn.toml": text})
    assert "fn.toml:1: error: " in project.fn("capabilities", status=1).stderr
