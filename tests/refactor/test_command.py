"""`fn merge`: what it picks, what it prints, and what it says of bad input."""

import shlex
from dataclasses import replace

import pytest

from fn_registry.api import Registry
from fn_registry.refactor import merging, work
from fn_registry.refactor.shared.draft import Draft
from tests.check.samples import RENAMED, SIZES
from tests.check.test_in_every_language import LANGUAGES, OURS, THEIRS, source

SLUG = """def {0}(title):
    words = [word.strip(".,!?") for word in title.casefold().split()]
    kept = [word for word in words if word.isascii() and len(word) > 2]
    return "-".join(kept)[:60] or "untitled"
"""
USED = "\n\nSHOWN = {}(2048)\n"
SHOW = ("python3", "-B", "-c", "import shop.report; print(shop.report.SHOWN)")
BASE = {"shop/__init__.py": "", "shop/sizes.py": SIZES, "shop/slugs.py": SLUG.format("slugify")}
ADDED = {
    "shop/report.py": RENAMED + USED.format("human_size"),
    "shop/pages.py": SLUG.format("_page_slug") + "\n\nHOME = _page_slug('Our front page')\n",
}


@pytest.fixture
def changed(project):
    project.write(BASE).commit()
    return project.write(ADDED)


def removed(result):
    return [place["symbol"] for merged in result["merged"] for place in merged["removed"]]


def test_it_removes_what_the_change_adds_and_a_second_run_nothing(changed):
    result = changed.fn_json("merge")
    assert {
        "kept": {"path": "shop/sizes.py", "symbol": "format_bytes"},
        "removed": [{"path": "shop/report.py", "symbol": "human_size"}],
    } in result["merged"]
    assert (sorted(removed(result)), result["left"]) == (["_page_slug", "human_size"], [])
    assert changed.run(*SHOW).stdout == "2.0 KB\n"
    after = changed.files()
    lines = sum(text.count("\n") for text in ADDED.values())
    assert result["lines_removed"] == lines - sum(after[path].count(b"\n") for path in ADDED)
    assert changed.fn_json("merge") == {"merged": [], "left": [], "lines_removed": 0}
    assert changed.files() == after and changed.fn_json("check")["findings"] == []


def test_what_stands_needs_all_or_a_base(changed):
    changed.commit()
    assert changed.fn("merge").stdout == "No duplicates.\n"
    for flags in (["--all"], ["--base", "HEAD~1"]):
        assert len(removed(changed.fn_json("merge", "--dry-run", *flags))) == 2


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("place", ["report.py:3", "report.py:1-6:", "./report.py:1"])
def test_a_line_picks_one_group(changed, is_committed, place):
    if is_committed:
        changed.commit()
    assert removed(changed.fn_json("merge", place, cwd="shop")) in (
        ["human_size"],
        ["format_bytes"],
    )
    assert changed.read("shop/pages.py") == ADDED["shop/pages.py"]


@pytest.mark.parametrize("flags", [[], ["--base", "HEAD~1"]])
def test_the_command_that_a_finding_prints_settles_it(changed, flags):
    (changed.root / "shop/report.py").rename(changed.root / "shop/übersicht.py")
    if flags:
        changed.commit()
    _, first = changed.fn_json("check", *flags, status=1)["findings"]
    assert f"  Or run: {first['merge']}\n" in changed.fn("check", *flags, status=1).stdout
    changed.fn(*shlex.split(first["merge"])[1:])
    (left,) = changed.fn_json("check", *flags, status=1)["findings"]
    assert left["path"] == "shop/pages.py"


def test_a_dry_run_prints_a_patch_that_does_the_same(changed):
    before, result = changed.files(), changed.fn_json("merge", "--dry-run")
    assert result["diff"] in changed.fn("merge", "--dry-run").stdout
    assert changed.files() == before
    changed.fn("merge")
    changed.run("git", "apply", "--reverse", stdin=result["diff"])
    assert changed.files() == before


def test_into_makes_the_home_and_undo_takes_it_away(changed):
    before = changed.files()
    result = changed.fn_json("merge", "shop/report.py", "--into", "shop/units/spell.py")
    assert result["merged"][0]["kept"] == {"path": "shop/units/spell.py", "symbol": "format_bytes"}
    assert changed.run(*SHOW).stdout == "2.0 KB\n"
    changed.fn("merge", "--undo")
    assert changed.files() == before and not (changed.root / "shop/units").exists()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["shop/nowhere.py"], "no such file"),
        (["shop/report.py:9"], "shop/report.py:9: error: no duplicate is there"),
        (["--all", "--base", "main"], "leave out --base"),
        (["--base", ""], "--base is empty"),
        (["--base", "nothing"], "git knows no commit"),
        (["--into", "../outside.py"], "outside this repository"),
        (["--into", ".git/hooks/x.py"], "outside this repository"),
        (["--into", "shop"], "takes a Python, TypeScript, JavaScript or Go file"),
        (["--undo", "--all"], "leave out the rest"),
    ],
)
def test_wrong_usage_is_named_and_changes_nothing(changed, arguments, said):
    before = changed.files()
    assert said in changed.fn("merge", *arguments, status=2).stderr
    assert changed.files() == before


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        ("\n\ndef broken(:\n    pass\n", "has a syntax error"),
        ("\n<<<<<<< HEAD\nA = 1\n=======\nA = 2\n>>>>>>> other\n", "has conflict markers"),
    ],
)
def test_a_broken_file_is_named_and_left(project, ending, said):
    project.write({**BASE, "shop/report.py": RENAMED + ending}).commit()
    told = project.fn("merge", "--all", "shop/report.py").stderr
    assert told.startswith("shop/report.py") and said in told
    assert not project.git("status", "--porcelain")


def test_a_home_in_another_language_is_refused(changed):
    result = changed.fn_json("merge", "--into", "shop/text.go")
    assert not result["merged"] and "another language" in result["left"][0]["reason"]


def test_a_function_with_a_card_stays(project):
    project.write({**BASE, "shop/report.py": RENAMED}).commit()
    project.fn("card", "human_size")
    assert removed(project.fn_json("merge", "--all")) == ["format_bytes"]


@pytest.mark.parametrize(
    ("head", "parameters", "call"),
    [
        ("def", "{0}", "return slugify(name)"),
        ("async def", "{0}, *more, {1}=60", "return await slugify(name, *more, limit=limit)"),
    ],
)
def test_a_librarys_copy_with_other_keywords_becomes_a_call(project, head, parameters, call):
    def function(name, *names):
        text = SLUG.replace("def {0}(title)", f"{head} {name}({parameters.format(*names)})")
        return text.replace("title.", f"{names[0]}.").replace(
            ":60]", f":{names[1]}]" * ("," in parameters) or ":60]"
        )

    copy = function("page_slug", "name", "limit")
    tree = {"shop/slugs.py": function("slugify", "title", "limit"), "shop/__init__.py": ""}
    project.write({**tree, "pyproject.toml": '[project]\nname = "shop"\n'}).commit()
    project.write({"shop/pages.py": copy}).commit()
    project.fn("merge", "--all", "--into", "shop/slugs.py")
    header = copy.partition("\n")[0]
    assert (
        project.read("shop/pages.py")
        == f"from shop.slugs import slugify\n\n\n{header}\n    {call}\n"
    )


def test_a_copy_that_gets_unknown_keywords_becomes_a_call(project):
    copy = SLUG.format("_slug").replace("title)", "name)").replace("title.", "name.")
    project.write(BASE).commit()
    project.write({"shop/pages.py": copy + "\n\nHOME = _slug(**{'name': 'Front page'})\n"}).fn(
        "merge"
    )
    assert "def _slug(name):\n    return slugify(name)\n" in project.read("shop/pages.py")


@pytest.mark.parametrize("home", ["sizes.py", "shop/sizes.py"])
def test_a_main_py_may_import_the_code_beside_it(project, home):
    project.write({home: SIZES, "shop/__init__.py": ""}).commit()
    project.write({"main.py": RENAMED + "\n\nprint(human_size(count=2048))\n"}).fn("merge")
    assert "def " not in project.read("main.py")
    assert project.run("python3", "-B", "main.py").stdout == "2.0 KB\n"


def test_a_go_file_that_held_only_the_copy_goes_and_comes_back(project):
    body = LANGUAGES["go"][2]
    project.write({"go.mod": "module example.com/m\n", "shop/fees.go": source("go", THEIRS, body)})
    project.commit()
    before = project.write({"shop/cart.go": source("go", OURS, body)}).files()
    assert "+++ /dev/null" in project.fn("merge", "--dry-run").stdout
    project.fn("merge")
    assert project.files().keys() == {"go.mod", "shop/fees.go"}
    project.fn("merge", "--undo")
    assert project.files() == before


def test_the_usual_name_is_kept(project):
    names = {"a": "file_slug", "b": "slugify", "c": "slugify"}
    tree = {f"shop/{file}.py": SLUG.format(name) for file, name in names.items()}
    project.write({**tree, "shop/__init__.py": ""}).commit()
    (merged,) = project.fn_json("merge", "--all")["merged"]
    assert merged["kept"] == {"path": "shop/b.py", "symbol": "slugify"}


def test_exact_copies_among_many_near_ones_get_one_keeper_each(project):
    def variant(number):
        return SLUG.format("slugify").replace('"-"', f'"{"-_.+"[number % 4]}"')

    tree = {f"shop/part_{number}.py": variant(number) for number in range(48)}
    assert len(set(tree.values())) == 4
    project.write({**tree, "shop/__init__.py": ""}).commit()
    merged = project.fn_json("merge", "--all")["merged"]
    assert [len(one["removed"]) for one in merged] == [11] * 4
    assert not project.fn_json("merge", "--all")["merged"]


def test_merging_a_change_removes_no_older_function(project):
    tree = {f"shop/{file}.py": SLUG.format("slugify") for file in "abcd"}
    project.write({**tree, "shop/__init__.py": ""}).commit()
    (whole,) = work.of_repository(Registry(project.root).duplicates())
    old, new = whole.members[:2], [replace(m, is_new=True) for m in whole.members[2:]]
    groups = [work.Work(list(pair), [list(pair)]) for pair in zip(old, new, strict=True)]
    result = merging.merge(project.repo, Draft(project.repo), groups, "", True)
    assert {edit.path for edit in result.edits} == {member.path for member in new}


def test_two_blocks_of_one_file_become_calls(project):
    body = "".join(SLUG.splitlines(keepends=True)[1:])
    start = (
        "def {0}({1}, store):\n    store.open_{0}_table(create=True)\n    store.{0}_log.rotate()\n"
    )
    parts = (start.format(name, "title") + body for name in ("publish", "archive"))
    project.write(BASE).commit()
    project.write({"shop/pages.py": "\n\n".join(parts)}).fn("merge")
    calls = (
        start.format(name, "title") + "    return slugify(title)\n"
        for name in ("publish", "archive")
    )
    assert project.read("shop/pages.py") == "from shop.slugs import slugify\n\n\n" + "\n\n".join(
        calls
    )
