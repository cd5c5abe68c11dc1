"""A safe merge is made only under a name, and in a module, that a maintainer would choose."""

import pytest

from tests.refactor.go import sources as go
from tests.refactor.javascript import trees as js
from tests.refactor.merging import merge_all, merge_change, refusal
from tests.refactor.python import trees as py

PYTHON_BULK = "".join(f"LIMIT_{number} = {number}\n" for number in range(90))
JS_BULK = "".join(f"export const LIMIT_{number} = {number};\n" for number in range(90))
GO_BULK = "\n".join(f"const Limit{number} = {number}" for number in range(90))


def python(name, bulk=""):
    return f"{bulk}\n\n{py.function(name)}{py.USE.format(name)}".lstrip()


def kept(result):
    (merged,) = result["merged"]
    return merged["kept"]["path"], merged["kept"]["symbol"]


@pytest.mark.parametrize(
    "one, other",
    [
        (("lua.py", "_lua_slug"), ("php.py", "_php_slug")),
        (("delete_note.py", "_slug_for_delete"), ("move_note.py", "_slug_for_move")),
        (("github.py", "_git_hub_slug"), ("gitlab.py", "_git_lab_slug")),
    ],
)
def test_a_name_for_one_purpose_does_not_stand_for_another(project, one, other):
    tree = {f"app/{path}": python(name) for path, name in (one, other)}
    cause, reason = refusal(project, {"app/__init__.py": "", **tree})
    assert cause == "name" and "are named for other purposes" in reason


def test_the_name_that_claims_less_is_kept(project):
    tree = {"app/a_todo.py": python("_todo_slug"), "app/pages.py": python("_slug")}
    assert kept(merge_all(project, {"app/__init__.py": "", **tree})) == ("app/pages.py", "slug")


def test_unrelated_names_are_merged(project):
    tree = {"app/format.py": python("format_title"), "app/cart.py": python("_short_name")}
    assert kept(merge_all(project, {"app/__init__.py": "", **tree}))[0] == "app/format.py"


def test_a_new_copy_yields_to_any_name_and_home(project):
    before = {"app/__init__.py": "", "app/lua.py": python("_lua_slug", PYTHON_BULK)}
    result = merge_change(project, before, {"app/php.py": python("_php_slug")})
    assert kept(result) == ("app/lua.py", "lua_slug")


LARGE = dict.fromkeys(("app/billing.py", "app/pages.py"), python("_slug", PYTHON_BULK))


@pytest.mark.parametrize("more, home", [({}, "helpers"), ({"app/_core.py": ""}, "_helpers")])
def test_a_stranger_in_both_modules_gets_a_module_of_helpers(project, more, home):
    result = merge_all(project, {"app/__init__.py": "", **LARGE, **more})
    assert kept(result) == (f"app/{home}.py", "slug")
    assert f"from app.{home} import slug\n" in project.read("app/pages.py")


def test_a_module_that_is_named_for_it_exports_it(project):
    tree = {"app/__init__.py": "", **LARGE, "app/slugs.py": LARGE["app/pages.py"]}
    assert kept(merge_all(project, tree)) == ("app/slugs.py", "slug")


def test_no_module_is_added_to_a_folder_of_plugins(project):
    loader = "import pkgutil\n\n\ndef plugins():\n    return pkgutil.iter_modules(__path__)\n"
    cause, reason = refusal(project, {"app/__init__.py": loader, **LARGE})
    assert cause == "home" and "--into" in reason


@pytest.mark.parametrize(
    "beside, home",
    [
        ({}, "src/slugOf.js"),
        ({"src/utils/short-date.js": "export const day = 1;\n"}, "src/utils/slug-of.js"),
    ],
)
def test_a_file_of_components_exports_no_helper(project, beside, home):
    page = js.function("slugOf") + "\nexport const Page = () => <p>{slugOf(1)}</p>;\n"
    tree = {**js.MODULES, "src/Cart.jsx": page, "src/Shop.jsx": page, **beside}
    assert kept(merge_all(project, tree)) == (home, "slugOf")
    assert project.read(home) == f"export {js.function('slugOf')}"


def test_no_file_is_added_where_a_bundler_takes_all(project):
    loader = 'export const pages = import.meta.glob("./pages/*.js");\n'
    copies = dict.fromkeys(("src/pages/a.js", "src/pages/b.js"), f"{JS_BULK}\n{js.COPY}")
    assert refusal(project, {**js.MODULES, "src/main.js": loader, **copies})[0] == "home"


@pytest.mark.parametrize("runner, is_merged", [("vitest", True), ("jest", False), ("ava", False)])
def test_tests_get_a_file_of_helpers_unless_it_would_be_run(project, runner, is_merged):
    manifest = f'{{"type": "module", "devDependencies": {{"{runner}": "1"}}}}'
    case = f'{js.SLUG}\ntest("a", () => slug("x"));\n'
    tree = dict.fromkeys(("src/__tests__/a.test.js", "src/__tests__/b.test.js"), case)
    merge_all(project, {"package.json": manifest, **tree})
    assert (project.root / "src/__tests__/helpers.js").exists() == is_merged


def go_tree(**more):
    uses = go.caller("slug") + "\n\nvar _ = ledger.Limit1"
    return go.GO_MOD | {
        "internal/ledger/a.go": go.source("ledger", "strings", GO_BULK, go.function("slug")),
        "internal/web/b.go": go.source(
            "web", "strings | ./internal/ledger", go.function("slug"), uses
        ),
        **more,
    }


def test_a_large_go_package_exports_no_stranger(project):
    assert refusal(project, go_tree())[0] == "home"


def test_a_go_file_is_named_for_the_subject_of_its_copies(project):
    copy = (go.function("slug"), go.caller("slug"), GO_BULK)
    tree = {f"internal/{name}/wecom.go": go.source(name, "strings", *copy) for name in "ab"}
    tree["internal/util/other.go"] = go.source("util", "", go.OTHER)
    assert kept(merge_all(project, go.GO_MOD | tree)) == ("internal/util/wecom.go", "Slug")


def test_a_name_that_callers_give_to_its_result_gets_a_verb(project):
    case = py.function("_slug") + '\n\n\ndef test_it():\n    slug = _slug("a")\n    assert slug\n'
    tree = dict.fromkeys(("tests/test_a.py", "tests/test_b.py"), case)
    result = merge_all(project, {"tests/__init__.py": "", **tree})
    assert kept(result) == ("tests/helpers.py", "get_slug")
    assert 'slug = get_slug("a")' in project.read("tests/test_a.py")


def test_a_module_exports_a_word_of_its_own_to_a_file_that_imports_it(project):
    home = python("_frontmatter_slug", f"{PYTHON_BULK}frontmatter_end = 2\n")
    user = "from app.loader import LIMIT_1\n\nSIZE = LIMIT_1\n" + home.replace("LIMIT", "MOST")
    tree = {"app/__init__.py": "", "app/loader.py": home, "app/pages.py": user}
    assert kept(merge_all(project, tree)) == ("app/loader.py", "frontmatter_slug")


def test_a_function_follows_the_helper_that_held_it_back(project):
    def page(name):
        cell = "function cellOf(row) {\n  const name = slug(row.title);\n"
        cell += "  const size = row.cells.filter((cell) => cell.width > 3).length;\n"
        cell += "  return { name, size, isWide: size > 2, label: `${name} (${size})` };\n}\n"
        use = f"export const {name} = (row) => <p>{{cellOf(row).label}}{{slug(row.id)}}</p>;\n"
        return f"{js.SLUG}\n{cell}\n{use}"

    tree = {**js.MODULES, "src/Cart.jsx": page("Cart"), "src/Shop.jsx": page("Shop")}
    merged = merge_all(project, tree)["merged"]
    assert {one["kept"]["path"] for one in merged} == {"src/slug.js", "src/cellOf.js"}


def test_the_sections_of_the_imports_stay_apart(project):
    function = py.function("_slug").replace("parts = []", "parts = [mock.ANY, yaml.SAFE]")
    imports = "import os\nfrom unittest import mock\n\nimport yaml\n\nfrom tests import data\n"
    function = function.replace("yaml.SAFE", "yaml.SAFE, data.ONE")
    case = f"{imports}\n\n{function}\n\n\ndef test_it():\n    assert _slug(os.sep)\n"
    tree = dict.fromkeys(("tests/test_a.py", "tests/test_b.py"), case)
    merge_all(project, {"tests/__init__.py": "", "tests/data.py": "ONE = 1\n", **tree})
    assert project.read("tests/test_a.py").startswith(
        "import os\n\nfrom tests.helpers import slug\n"
    )
