import pytest

from tests.support import card, carded

ID = "slugify_title_py_text"
PATH = "functions/text/slugify_title.md"
CLEAN = card(description="Makes a slug.", tags="[a, b]", notes="\n## Example\n\nfn run x\n")


def read(project, text, **more):
    return project.write({PATH: text, **more}).functions()[ID]


def errors(project):
    return [str(problem) for problem in project.refresh().problems if problem.severity == "error"]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\ufeff" + CLEAN, id="BOM"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param("\n  \n" + CLEAN, id="blank lines above"),
        pytest.param(CLEAN.replace("---\n", "--- \t\n"), id="space after the dashes"),
        pytest.param(CLEAN + "  \n", id="a last line of spaces"),
        pytest.param(CLEAN.replace(": ", ":\xa0"), id="no-break spaces"),
        pytest.param(CLEAN.replace(" [a, b]", "\n\xa0- a\n\xa0- b"), id="a no-break indent"),
        pytest.param(CLEAN.replace("lang: py", "lang: ｐｙ"), id="full-width letters"),
        pytest.param(CLEAN.replace("name:", "Name:"), id="Name"),
        pytest.param(CLEAN.replace("lang: py", "lang: Python"), id="Python"),
        pytest.param(CLEAN.replace("domain: text", "domain:\n  - Text"), id="domain as a list"),
        pytest.param(CLEAN.replace("[a, b]", "a, b"), id="tags without brackets"),
        pytest.param(CLEAN.replace("Makes a slug.", ">\n  Makes\n  a slug."), id="folded"),
        pytest.param(CLEAN.replace("tags:", "entry_point: ~\nparams:\ntags:"), id="empty fields"),
    ],
)
def test_a_card_as_people_save_it_equals_the_clean_one(project, text):
    clean = read(project, CLEAN)
    assert (clean.tags, clean.example) == (("a", "b"), "fn run x")
    assert read(project, text) == clean


def test_values_stay_the_text_that_was_typed(project):
    text = card(name="007", version="1.10", tags="[no, on, null, 1e3]", answer="0x10")
    [function] = project.write({PATH: text}).functions().values()
    assert (function.id, function.version) == ("007_py_text", "1.10")
    assert (function.tags, function.extra) == (("no", "on", "null", "1e3"), {"answer": "0x10"})


@pytest.mark.parametrize(
    "params",
    [
        "\n  - name: title\n    desc: The text",
        "\n  - Name: title\n    description: The text",
        "\n  - title: The text",
        "\n  title: The text",
    ],
)
def test_params_in_any_usual_form(project, params):
    function = read(project, card(params=params))
    assert (function.params, function.signature) == (
        (("title", "The text"),),
        "slugify_title(title)",
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (card(description="Deploy: copies it"), 5, "put the value in double quotes"),
        (card(tags="\n\t- a"), 7, "indent with spaces"),
        ("\n---\nname: x\nlang: py\n", 2, "never closed"),
        (card(description="caf\xe9").encode("latin-1"), 5, "save it as UTF-8"),
        (card().encode("utf-16"), 1, "save it as UTF-8"),
        (card().encode("utf-16-le"), 1, "save it as UTF-8"),
        (card(description='"open', tags="a"), 5, "close any quote"),
        (card(description="`x` does it"), 5, "double quotes"),
        (card(description="{{ x }}"), 5, "double quotes"),
        (card(description="[beta]"), 5, "must be text"),
        (card(description="*very* good"), 5, "double quotes"),
        (card(description="!important it is"), 5, "double quotes"),
        (card(description='"C:\\users"'), 5, "single quotes"),
        (card(description="a\x07b"), 5, "not valid YAML"),
        (card(description=""), 5, "is empty"),
        (card(description=None), 1, "has no `description`"),
        (card(description=None, descripton="x"), 5, "is `descripton` meant to be it?"),
        (card(Name="again"), 6, "given twice"),
        (card(created="03/04/2026"), 6, "YYYY-MM-DD"),
        (card(name="../x"), 2, "may hold only letters"),
        (card(name="Deploy app"), 2, "write `Deploy_app`"),
        (card(domain="/etc"), 4, "may hold only letters"),
        (card(group="../../x"), 6, "may hold only letters"),
        (card(entry_point="../../../outside.py"), 6, "outside the repository"),
        (card(entry_point="/etc/hostname"), 6, "outside the repository"),
        (card().replace("name: ", "name:"), 2, "add a space after the colon"),
        (card().replace("lang: ", "lang:"), 3, "add a space after the colon"),
        (card().removeprefix("---\n"), 1, "never opened"),
        ("---\n- a\n---\n", 2, "must be `field: value` lines"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_broken_card_is_named_with_line_and_fix(project, text, line, cause):
    project.write({PATH: text, **carded("count_words")})
    [error] = errors(project)
    assert error.startswith(f"{PATH}:{line}: ")
    assert cause in error
    assert list(project.functions()) == ["count_words_py_text"]


@pytest.mark.parametrize("command", ["index", "capabilities", "lint"])
def test_a_broken_card_fails_the_command_and_changes_no_generated_file(project, command):
    project.write(carded("slugify_title")).generate()
    project.write({PATH: card(description="Deploy: copies it"), **carded("count_words")})
    before = project.files()
    assert f"{PATH}:5: error" in project.fn(command, status=1).stderr
    assert project.files() == before


def test_a_description_that_a_comment_cuts_short_gets_a_warning(project):
    [warning] = project.write({PATH: card(description="Closes ticket #12 too")}).refresh().problems
    assert (warning.severity, warning.line) == ("warning", 5)


def test_two_cards_with_one_id_are_both_named_until_one_goes(project):
    project.write({PATH: card(), "other/copy.md": card()})
    [error] = errors(project)
    assert PATH in error and "other/copy.md" in error
    assert errors(project) == [error]
    (project.root / PATH).unlink()
    assert errors(project) == []
    assert project.functions()[ID].card == "other/copy.md"


def test_two_cards_may_swap_their_ids(project):
    project.write({"a.md": card(name="one"), "b.md": card(name="two")}).refresh()
    project.write({"a.md": card(name="two"), "b.md": card(name="one")})
    assert errors(project) == []


@pytest.mark.parametrize(
    "text",
    [
        "# Only prose\n",
        "---\nname: fn_claude\ndescription: A skill: with a colon\n---\n",
        "---\nid: '0087'\ndomain:\n  - meta\n---\n",
        "---\nlang: en\ndomain: example.com\nauthor:\n  name: A\n---\n",
        "---\nA rule, then prose, and no closing line\n",
        b"---\ntitle: caf\xe9\n---\n",
    ],
)
def test_other_markdown_is_no_card(project, text):
    outcome = project.write({"docs/page.md": text, "functions/README.md": "# Ours\n"}).refresh()
    assert (outcome.functions, outcome.problems) == (0, [])


def test_an_ignored_card_is_no_card(project):
    assert project.write({".gitignore": "drafts/\n", "drafts/a.md": card()}).functions() == {}


@pytest.mark.parametrize(
    ("fields", "sources", "found"),
    [
        ({}, ["functions/text/slugify_title.txt", "functions/text/slugify_title.py"], 1),
        ({"entry_point": "m.py", "dir_path": "app"}, ["m.py", "app/m.py"], 1),
        ({"entry_point": "m.py", "dir_path": "app"}, ["m.py"], 0),
        ({"entry_point": "app\\m.py"}, ["app/m.py"], 0),
    ],
)
def test_where_the_source_is_looked_for(project, fields, sources, found):
    source = "def slugify_title(title: str) -> str: ...\n"
    function = read(project, card(**fields), **dict.fromkeys(sources, source))
    assert function.path == sources[found]
    assert "slugify_title(title: str) -> str" in function.signature


def test_a_card_without_its_source_is_indexed_and_picks_it_up_later(project):
    without = read(project, card())
    assert (without.path, without.usage) == (PATH, f"fn show {ID}")
    later = project.write(carded("slugify_title")).functions()[ID]
    assert (later.path, later.usage) == (PATH.replace(".md", ".py"), f"fn run {ID}")


def test_a_source_that_links_outside_is_refused(project, tmp_path):
    (tmp_path / "secret.py").write_text("def slugify_title(): ...\n")
    project.write({PATH: card()})
    (project.root / PATH).with_suffix(".py").symlink_to(tmp_path / "secret.py")
    assert "outside the repository" in errors(project)[0]
    assert project.functions() == {}


def test_any_language_is_indexed_with_its_body(project):
    source = "def shrink(path)\n  MiniMagick::Image.open(path).resize('50%')\nend\n"
    project.write({"functions/a.md": card(name="shrink", lang="Ruby"), "functions/a.rb": source})
    assert project.fn_json("match", "MiniMagick resize")["top"][0]["id"] == "shrink_ruby_text"


def test_the_example_ends_at_the_next_heading_but_not_in_a_fence(project):
    example = "```bash\n## a comment\nrun it\n```"
    function = read(project, card(notes=f"Intro\n\n## Ejemplo\n\n{example}\n\n## Notas\n\nMore\n"))
    assert function.example == example
    assert function.notes.endswith("## Notas\n\nMore")


def test_unknown_fields_are_shown(project):
    project.write({PATH: card(owner="platform team", links="{docs: here}")})
    assert "owner" in (shown := project.fn("show", ID).stdout) and "platform team" in shown
    assert project.fn_json("show", ID)["extra"]["links"] == {"docs": "here"}


@pytest.mark.parametrize(
    ("header", "params", "signature"),
    [
        ("", None, "ship.sh"),
        ("", "[host]", "ship(host)"),
        ("# Usage: ship.sh <target>\n", "[host]", "ship.sh <target>"),
    ],
)
def test_params_give_the_signature_only_where_the_source_has_none(
    project, header, params, signature
):
    script = f"#!/bin/sh\n{header}git push\n"
    project.write({"ship.md": card("ship", "bash", params=params), "ship.sh": script})
    assert project.functions()["ship_bash_text"].signature == signature


DB = "def count_rows():\n    print('counted')\n\ndef drop_tables():\n    print('dropped')\n"


def test_a_card_whose_function_was_deleted_stands_for_no_other(project):
    project.write({"lib/db.py": DB}).fn("card", "count_rows")
    project.write({"lib/db.py": DB.partition("\n\n")[2]})
    assert "lib/db.py has no `count_rows`" in project.fn("run", "count_rows", status=1).stderr
    assert "lib/db.py has no `count_rows`" in project.fn("lint", status=1).stderr
    assert "drop_tables_py_lib" in project.functions()
    assert not project.fn_json("match", "--tool", "prompt", "count rows")["high_confidence"]


@pytest.mark.parametrize(("source", "symbol"), [("lib/db.py", "db.py"), ("count_rows.py", "tally")])
def test_only_a_file_named_like_the_card_gives_its_only_function(project, source, symbol):
    files = {"a.md": card("count_rows", entry_point=source), source: "def tally(): ...\n"}
    assert project.write(files).functions()["count_rows_py_text"].symbol == symbol


def test_a_symbol_inside_a_script_gets_a_warning(project):
    fields = {"entry_point": "deploy.sh", "symbol": "version"}
    project.write({"deploy.sh": "version() { echo 1; }\nrsync -a . host:\n"})
    project.write({"a.md": card("print_version", "bash", **fields)})
    assert "a.md:7: warning: deploy.sh is a script" in project.fn("lint").stderr
