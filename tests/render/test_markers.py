import stat

import pytest

from fn_registry.core.errors import FnError
from tests.support import carded

BEGIN, END = "<!-- fn:capabilities:begin -->", "<!-- fn:capabilities:end -->"


@pytest.fixture(autouse=True)
def one_function(project):
    project.write(carded("slugify_title"))


@pytest.mark.parametrize(
    "theirs",
    [
        f"The block starts at {BEGIN} and is generated.\n",
        f"`{BEGIN}`\n",
        f"```\n{BEGIN}\nexample\n{END}\n```\n",
        f"~~~~md\n```\n{END}\n```\n~~~~\n",
        f"- item\n\n  ```\n  {BEGIN}\n  ```\n",
        f"Indented:\n\n    {BEGIN}\n",
    ],
)
def test_a_quoted_marker_is_ignored(project, theirs):
    project.write({"CLAUDE.md": theirs}).generate()
    assert project.read("CLAUDE.md").startswith(f"{theirs}\n{BEGIN}\n")
    assert project.generate() == []


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"a\n{BEGIN}\nmine\n", 2, "no `<!-- fn:capabilities:end -->` follows"),
        (f"a\nb\n{END}\n", 3, "comes before"),
        (f"{BEGIN}\n{END}\nmine\n{BEGIN}\n{END}\n", 4, "a second"),
        (f"{BEGIN}\n{END}\nmine\n{END}\n", 4, "a second"),
        (f"a\n{END}\nmine\n{BEGIN}\n", 2, "swap them"),
        ("a\n\n```sh\nnever closed\n", 3, "never closed"),
        ("mine".encode("utf-16"), 1, "not UTF-8"),
    ],
)
def test_a_marker_mistake_is_refused_and_nothing_is_written(project, text, line, cause):
    before = project.write({"CLAUDE.md": text}).files()
    with pytest.raises(FnError, match=rf"^CLAUDE\.md:{line}: .*{cause}"):
        project.generate()
    assert project.files() == before


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_text_outside_line_ends_and_mode_are_kept(project, newline):
    above = b"\xef\xbb\xbf# Mine  \n\x0c caf\xe9 \xe2\x80\xa8\n\n".replace(b"\n", newline)
    below = b"\n\ttrailing, no newline".replace(b"\n", newline)
    path = project.root / "CLAUDE.md"
    path.write_bytes(above + newline.join([BEGIN.encode(), b"old", END.encode()]) + below)
    path.chmod(0o640)
    project.generate()
    written = path.read_bytes()
    assert written.startswith(above + BEGIN.encode()) and written.endswith(END.encode() + below)
    assert b"slugify_title" in written and written.count(b"\n") == written.count(newline)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_a_link_is_kept_and_its_target_gets_one_block(project):
    project.write({"AGENTS.md": "Mine\n"})
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    project.generate()
    assert (project.root / "CLAUDE.md").is_symlink()
    assert project.read("AGENTS.md").count(BEGIN) == 1


@pytest.mark.parametrize(
    ("existing", "settings", "targets"),
    [
        ([], "", ["CLAUDE.md"]),
        (["AGENTS.md"], "", ["AGENTS.md"]),
        (["AGENTS.md", "CLAUDE.md"], "", ["AGENTS.md", "CLAUDE.md"]),
        (["CLAUDE.md"], 'targets = ["GEMINI.md"]', ["GEMINI.md"]),
        ([], "targets = []", []),
    ],
)
def test_which_files_get_the_block(project, existing, settings, targets):
    project.write({"fn.toml": settings, **dict.fromkeys(existing, "Mine\n")}).generate()
    assert sorted(p for p, text in project.files().items() if BEGIN.encode() in text) == targets


def test_paths_in_the_block_start_from_its_file(project):
    project.write({"fn.toml": 'targets = [".claude/CLAUDE.md"]', "MEMORY.md": ""}).generate()
    block = project.read(".claude/CLAUDE.md")
    assert "(../docs/capabilities/text.md)" in block and "\n@../MEMORY.md\n" in block
