from datetime import date

import pytest

from fn_registry.authoring import lint, scaffold
from fn_registry.core.errors import FnError
from tests.agent import own_functions
from tests.support import carded


def new(project, name, description, *flags, status=0):
    options = ("--lang", "py", "--domain", "text", "--description", description)
    return project.fn("new", name, *options, *flags, status=status)


def test_new_prints_the_id_and_the_function_runs_once_written(project):
    assert (
        new(project, "count_words", "Counts words.", "--tags", "a, no").stdout
        == "count_words_py_text\n"
    )
    shown = project.fn_json("show", "count_words")
    assert (shown["tags"], shown["created"]) == (["a", "no"], date.today().isoformat())
    project.write(
        {shown["path"]: "def count_words(text: str) -> int:\n    return len(text.split())\n"}
    )
    assert project.fn("run", "count_words", "a b c").stdout == "3\n"


@pytest.mark.parametrize("lang", ["Python", "sh", "go", "ts", "js", "C++", "ruby", "zig"])
def test_every_skeleton_is_sound(project, lang):
    description = 'Says: "hi" # {{ x }} \\ \x7f\n---\nmore'
    function = scaffold.create(project.workspace, "copy_to_windows", lang, "Ops", description)
    assert function.description == " ".join(description.replace("\x7f", "").split())
    assert list(project.functions()) == [function.id]
    assert lint.check(project.workspace) == []
    assert not function.path.endswith("_windows.go")


@pytest.mark.parametrize(
    ("lang", "runs"), [("py", True), ("sh", True), ("ruby", True), ("go", False), ("ts", False)]
)
def test_the_example_is_fn_run_only_where_that_works(project, lang, runs):
    project.write({"fn.toml": '[runners]\nruby = "ruby"'})
    function = scaffold.create(project.workspace, "count_words", lang, "text", "Counts words.")
    assert function.example == (f"```bash\nfn run {function.id}\n```" if runs else "")
    assert (function.usage == f"fn run {function.id}") == runs


def test_a_likely_duplicate_is_named_and_force_overrides_only_that(project):
    before = project.write(own_functions()).files()
    description = "Turns a title into a URL slug, without accents."
    assert "slugify_title_py_text" in new(project, "make_slug", description, status=1).stderr
    assert "has no verb" in new(project, "helper", description, "--force", status=1).stderr
    assert "exists already" in new(project, "slugify_title", "x", "--force", status=1).stderr
    assert project.files() == before
    new(project, "make_slug", description, "--force")


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("format_duration", "Writes a number of seconds for people to read."),
        ("fetch_page_title", "Downloads a URL and returns its HTML title."),
        ("convert_csv_to_parquet", "Converts a CSV file to Parquet with typed columns."),
        ("kill_port_owner", "Stops the process that listens on a TCP port."),
    ],
)
def test_another_job_on_the_same_subject_is_no_duplicate(project, name, description):
    assert new(project.write(own_functions()), name, description).stdout == f"{name}_py_text\n"


@pytest.mark.parametrize(
    ("fields", "tree", "cause"),
    [
        (("py", "../../x", "Counts."), {}, "the domain"),
        (("../x", "text", "Counts."), {}, "the lang"),
        (("py", "text", " "), {}, "description is empty"),
        (("py", "text", "Counts."), {"fn.toml": 'domains = ["web"]'}, "try `web`"),
        (
            ("py", "text", "Counts."),
            {"functions/text/count_words.py": "# mine"},
            "will not overwrite",
        ),
        (("py", "text", "Counts."), {".gitignore": "functions/"}, "git ignores"),
    ],
)
def test_a_refusal_writes_nothing(project, fields, tree, cause):
    before = project.write(tree).files()
    with pytest.raises(FnError, match=cause):
        scaffold.create(project.workspace, "count_words", *fields)
    assert project.files() == before


def test_the_same_name_in_another_language_gets_its_own_files(project):
    project.write(carded("count_words"))
    scaffold.create(project.workspace, "count_words", "bash", "text", "Counts.", force=True)
    assert [f.path.rpartition(".")[2] for f in project.functions().values()] == ["sh", "py"]


def test_a_card_for_any_found_function_keeps_its_id_and_passes_the_commit(project):
    project.write(
        {
            "Makefile": "lint: ## Lint: all\n\truff check .\n",
            "web/package.json": '{"scripts": {"build:css": "sass a b"}}',
            "web/util.ts": "/** Joins. */\nexport const classNames = (a: string) => a;\n",
            "scripts/release-it.sh": "#!/bin/sh\ngit push --tags\n",
            "lib/a.py": 'class Cart:\n    def total(self):\n        """Sums."""\n',
            "lib/b.py": "class Cart: ...\n",
        }
    ).commit()
    found = project.functions()
    assert len(found) == 7
    for function in found.values():
        scaffold.card_for(project.workspace, function)
    kept = ("path", "line", "kind", "signature", "native")
    for function_id, function in project.functions().items():
        assert function.card
        assert [getattr(function, key) for key in kept] == [
            getattr(found[function_id], key) for key in kept
        ]
    project.git("add", "-A")
    project.fn("lint")
    assert "has this card already" in project.fn("card", "lint_make_root", status=1).stderr
