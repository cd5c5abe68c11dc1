"""The block's lines without ids, and its map of further helpers."""

import json
import re

import pytest

from fn_registry.render.wording import _short_signature
from tests.support import days_ago

JOBS = ("format", "parse", "escape", "trim")


def helpers(files, each):
    def module(file):
        names = (f"{JOBS[n % 4]}_{chr(97 + file % 26)}{file}_text_{n}" for n in range(each))
        return "".join(f'def {name}(text):\n    """Does it."""\n\n\n' for name in names)

    return {f"app/utils/part_{file}.py": module(file) for file in range(files)}


def mapped(project):
    lines = re.findall(r"(?m)^- `(\S+)`: `(.*)`$", project.read("CLAUDE.md"))
    return {path: names.split() for path, names in lines}


def test_every_further_helper_is_named_once_where_there_is_room(project):
    project.write(helpers(4, 10)).generate()
    block = project.read("CLAUDE.md")
    assert sum(map(len, mapped(project).values())) == 20
    for text in helpers(4, 10).values():
        assert all(len(re.findall(rf"\b{n}\b", block)) == 1 for n in re.findall(r"def (\w+)", text))
    assert "_py_app" not in block


def test_the_map_fills_the_block_and_does_not_churn(project):
    project.write(helpers(40, 10)).commit(days_ago(30))
    project.generate()
    block, before = project.read("CLAUDE.md"), mapped(project)
    assert 5800 < len(block) + block.count("\n") <= 6001
    assert project.generate(keep_ranking=True) == project.generate() == []

    path, (gone, *_) = next(iter(before.items()))
    project.write({path: project.read(path).replace(f"def {gone}(", "def _private(")})
    project.write({"app/utils/new.py": "def format_bytes(size): ...\n"})
    project.generate(keep_ranking=True)
    assert mapped(project) == before | {path: before[path][1:]}


@pytest.mark.parametrize("uses_it", [False, True])
def test_a_users_template_keeps_its_ranking_with_or_without_the_map(project, uses_it):
    template = "{% for f in top %}* {{ f.name }}\n{% endfor %}\n"
    template += '{{ map_lines | join("\\n") }}\n' * uses_it
    project.write({**helpers(40, 10), "fn.toml": 'templates_dir = "own"'})
    project.write({"own/block.md.j2": template}).generate()
    assert bool(mapped(project)) == uses_it
    assert project.generate(keep_ranking=True) == []


def test_a_line_without_an_id_follows_its_function_to_another_folder(project):
    project.write({"app/text.py": 'def slugify(text):\n    return "-".join(text.split())\n'})
    project.generate()
    project.commit()
    (project.root / "lib").mkdir()
    project.git("mv", "app/text.py", "lib/text.py")
    project.generate(keep_ranking=True)
    assert "- `def slugify(text)` in `lib/text.py`" in project.read("CLAUDE.md")


def test_a_line_that_would_be_ambiguous_has_its_id(project):
    project.write(dict.fromkeys(("app/a.py", "app/b.py"), "def trim(text): ...\n")).generate()
    assert "- `trim_py_app__b` `def trim(text)` in `app/b.py`" in project.read("CLAUDE.md")
    assert project.generate(keep_ranking=True) == []


def test_the_block_repeats_no_command_of_its_own_file_and_no_file_name(project):
    scripts = {"test": "vitest run", "lint": "eslint .", "build": "tsx tools/make.ts"}
    project.write({"package.json": json.dumps({"scripts": scripts})})
    project.write({"CLAUDE.md": "Run `npm test` first.\n"}).generate()
    block = project.read("CLAUDE.md")
    assert "npm run test" not in block and "- `npm run build`\n" in block
    assert "- `npm run lint` — Runs eslint." in block
    project.write({"CLAUDE.md": block.replace("first", "and `npm run lint` first")})
    assert project.generate(keep_ranking=True) == []


@pytest.mark.parametrize(
    "signature, short",
    [
        ("public static String Text.pad(String a, int b)", "String Text.pad(String a, …)"),
        ("function schemaFilterToConditions(filter: Filter): C", "schemaFilterToConditions(…): C"),
        (
            "func (r *Repo) AVeryLongNameOfAMethod(a int)",
            "func (r *Repo) AVeryLongNameOfAMethod(…)",
        ),
        ("def now() -> dict[str, list[datetime]]", "def now()"),
    ],
)
def test_a_short_signature_keeps_the_name(signature, short):
    assert _short_signature(signature, 30) == short
