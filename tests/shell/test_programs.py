import pytest

from fn_registry.shell import folders, inner_commands, launchers, looking, parser
from fn_registry.usage_log import shapes


@pytest.mark.parametrize(
    "launcher",
    [
        "uv run -p 3.12",
        "uv --directory . run --with rich --",
        "uv tool run --from x",
        "poetry -C . run",
        "npx -y -p x",
        "pnpm -w exec",
        "mise exec node@22 --",
    ],
)
def test_every_reader_looks_through_a_launcher(launcher):
    [command] = commands = parser.commands(f"{launcher} pytest -x")
    assert launchers.launched(command.words) == ["pytest", "-x"]
    assert inner_commands.unpacked(command)[-1].words == ["pytest", "-x"]
    assert shapes.shape(commands).endswith(" pytest")


@pytest.mark.parametrize("text", ["uv sync", "uv tool install x", "python x.py -m y", "npx"])
def test_a_launchers_other_commands_launch_nothing(text):
    assert launchers.launched_at(text.split()) == 0


@pytest.mark.parametrize(
    "text", ["mapfile -t a", "getopts ab x", "set -eu", "git -C x status", "sed -n 1p x"]
)
def test_the_log_and_the_matcher_agree_on_what_is_no_work(text):
    assert looking.does_nothing_alone(text.split()) and not shapes.shape(parser.commands(text))


@pytest.mark.parametrize("text", ["sed --in-place s/a/b/ x", "git push"])
def test_and_on_what_is(text):
    assert not looking.does_nothing_alone(text.split()) and shapes.shape(parser.commands(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cd a && cd b && x", "web/a/b"),
        ("(cd a && y); x", "web"),
        ("cd a; (x)", "web/a"),
        ("bash -c 'cd a'; x", "web"),
        ("cd a; cd -; x", "web"),
        ("pushd a; popd; x", "web"),
        ("cd /repo/api; x", "api"),
        ('cd "$(git rev-parse --show-toplevel)/api"; x', "api"),
        ("cd $ELSEWHERE; x", folders.UNKNOWN),
    ],
)
def test_the_folder_that_a_command_runs_in(text, expected):
    assert [*folders.placed("/repo", parser.commands(text), "web")][-1][1] == expected
