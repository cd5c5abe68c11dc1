import pytest

from tests.refactor.merging import merge_all, merge_change, refusal
from tests.refactor.python.trees import COPY, KEEPER, LIBRARY, USE, filled, function

TEXT, PAGES, TEST = "app/text.py", "app/pages.py", "tests/test_pages.py"
OLD = COPY[PAGES]


def both(above, change=lambda text: text):
    kept, copy = (change(function(name)) for name in ("slug", "_slug"))
    return {TEXT: f"{above}{kept}\n", PAGES: above + copy + USE.format("_slug")}


def moved(path, above=""):
    return {PAGES: "", path: above + OLD}


CLOCK = both("from time import time\n", lambda text: text.replace("word.upper()", "time()"))
QUOTING = both(
    "import urllib.parse\n", lambda text: text.replace("word.upper()", "urllib.parse.quote(word)")
)

# Each has its cause, a part of its reason, and the files beside KEEPER and COPY.
CASES = {
    "a cache": ("state", "pages.py:3", both("from functools import cache\n@cache\n")),
    "a decorator": ("reflection", "`route`", both("from web import route\n@route\n")),
    "a changeable default": (
        "state",
        "lasts between calls",
        both("", lambda text: text.replace("=3", "=[]")),
    ),
    "an attribute": ("state", "pages.py:13", {PAGES: OLD + "_slug.calls = 0\n"}),
    "the keeper's attribute": ("state", "text.py:9", {TEXT: "<slug>\nslug.calls = 0\n"}),
    "its name": ("reflection", "pages.py:13", {PAGES: OLD + "N = _slug.__name__\n"}),
    "its identity": ("reflection", "as a value", {PAGES: OLD + "N = {_slug: 1}\n"}),
    "pickled elsewhere": (
        "reflection",
        "app/jobs.py:2",
        {"app/jobs.py": "from app.pages import _slug\ndumps(_slug)\n"},
    ),
    "a print": ("acts on import", "text.py:1", {TEXT: "print(1)\n<slug>\n"}),
    "a registration": ("acts on import", "text.py:2", {TEXT: "import a\na.B['c'] = 1\n<slug>\n"}),
    "a setting": ("acts on import", "text.py:2", {TEXT: "import os\nA = os.getenv('A')\n<slug>\n"}),
    "an argument": ("acts on import", "text.py:2", {TEXT: "import sys\nA = sys.argv[1]\n<slug>\n"}),
    "one system's module": ("dependency", "`winreg`", {TEXT: "import winreg\n<slug>\n"}),
    "run from inside its package": ("out of reach", "main.py", {"app/main.py": "import pages\n"}),
    "imported in two ways": (
        "out of reach",
        "nothing shows",
        {
            **moved("web/lib/a.py"),
            TEXT: "",
            "web/lib/b.py": "<slug>\n",
            "web/main.py": "from lib import a\n",
            "run.py": "from web.lib import a\n",
        },
    ),
    "a name of the package": ("name", "replace `text`", {"app/__init__.py": "text = 1\n"}),
    "a submodule that the keeper lacks": (
        "dependency",
        "`urllib.parse`",
        {**QUOTING, TEXT: QUOTING[TEXT].replace("import urllib.parse", "import urllib")},
    ),
    "a package that acts": (
        "acts on import",
        "sub/__init__.py:1",
        {TEXT: "", "app/sub/__init__.py": "connect()\n", "app/sub/text.py": "<slug>\n"},
    ),
    "another order": (
        "acts on import",
        "just then",
        {
            TEXT: "print(1)\n<slug>\n",
            "app/zeta.py": "import app.alpha\nimport app.text\n",
            "app/alpha.py": "print(2)\n",
            PAGES: "from app.zeta import app\n" + OLD,
        },
    ),
    "a new subclass": (
        "acts on import",
        "`Plugin`",
        {
            TEXT: "from app.base import Plugin\nclass Text(Plugin): ...\n<slug>\n",
            "app/base.py": "class Plugin:\n    def __init_subclass__(cls): ...\n",
        },
    ),
    "a library": ("dependency", "`numpy`", {TEXT: "import numpy\n<slug>\n"}),
    "another project": (
        "dependency",
        "lacks",
        {**LIBRARY, "web/pyproject.toml": '[project]\nname = "web"\n', **moved("web/web/a.py")},
    ),
    "a cycle": (
        "cycle",
        "loads app/pages.py",
        {TEXT: "from app import mid\n<slug>\n", "app/mid.py": "from .pages import title\n"},
    ),
    "a cycle that is there": (
        "cycle",
        "loads app/pages.py",
        {TEXT: "import app.pages\n<slug>\n", PAGES: "import app.text\n" + OLD},
    ),
    "a cycle through a package": (
        "cycle",
        "loads app/pages.py",
        {TEXT: "", "app/sub/__init__.py": "import app.pages\n", "app/sub/text.py": "<slug>\n"},
    ),
    "patched": ("reflection", TEST, {TEST: 'patch("app.pages._slug")\n'}),
    "set": ("reflection", TEST, {TEST: 'from app import pages\nm.setattr(pages, "_slug", f)\n'}),
    "assigned": ("reflection", TEST, {TEST: "import app.pages\napp.pages._slug = f\n"}),
    "the keeper patched": ("reflection", TEST, {TEST: 'patch("app.text.slug")\n'}),
    "its global patched": ("reflection", "`time`", {**CLOCK, TEST: 'patch("app.pages.time")\n'}),
    "the keeper's global patched": (
        "reflection",
        "`time`",
        {**CLOCK, TEST: 'M = "app.text"\npatch(f"{M}.time")\n'},
    ),
    "globals()": ("reflection", "pages.py:13", {PAGES: OLD + "F = globals()[N]\n"}),
    "getattr": ("reflection", TEST, {TEST: "from app import pages\ngetattr(pages, name)\n"}),
    "an entry point": ("reflection", "jobs.yaml", {"jobs.yaml": "run: app.pages:_slug\n"}),
    "bound twice": ("name", "pages.py:13", {PAGES: OLD + "_slug = wrap(_slug)\n"}),
    "a star": ("name", "import *", {PAGES: "from os.path import *\n" + OLD}),
    "too early": ("order", "text.py:9", {TEXT: "<_slug>\nA = _slug('')\n<slug>\n", PAGES: ""}),
    "a script": ("script", "run.py", moved("run.py", "#!/usr/bin/env python\n")),
    "a keeper that is a script": (
        "script",
        TEXT,
        {TEXT: "<slug>\nif __name__ == '__main__':\n    slug('')\n"},
    ),
    "a script without a guard": ("script", PAGES, {PAGES: OLD + "print(title('a'))\n"}),
    "rules for imports": ("dependency", "tach.toml", {"tach.toml": ""}),
    "a stub": ("build", "pages.pyi", {"app/pages.pyi": ""}),
}


@pytest.mark.parametrize("case", CASES)
def test_the_copy_stays(project, case):
    """As a change, so that the keeper is the one that stood."""
    cause, place, tree = CASES[case]
    tree = filled({**KEEPER, **COPY, **tree})
    copy = function("_slug") + "\n"
    before = {
        path: text.replace(copy, "") if "def slug" in text else text
        for path, text in tree.items()
        if "def slug" in text or not any(f"def {name}(" in text for name in ("_slug", "cut"))
    }
    result = merge_change(project, before, tree)
    assert not result["merged"]
    assert {path: project.read(path) for path in tree} == tree
    (left,) = result["left"]
    assert left["cause"] == cause and place in left["reason"]


@pytest.mark.parametrize(
    ("paths", "above", "cause"),
    [
        (("tests/test_a.py", "tests/test_b.py"), "import pytest\n@pytest.fixture\n", "tests"),
        (("tests/roots/a/conf_a.py", "tests/roots/b/conf_b.py"), "", "tests"),
        (("docs/first.py", "docs/second.py"), "", "script"),
    ],
    ids=["fixtures", "the input of tests", "documentation"],
)
def test_copies_that_stand_stay(project, paths, above, cause):
    result = merge_all(project, filled(dict.fromkeys(paths, above + OLD)))
    assert not result["merged"]
    assert {left["cause"] for left in result["left"]} == {cause}


def test_unittest_does_not_find_a_module_beside_its_tests(project):
    case = "import unittest\n" + OLD + "class T(unittest.TestCase):\n    def test_a(self): ...\n"
    tree = filled(dict.fromkeys(("tests/test_a.py", "tests/test_b.py"), case))
    assert not merge_all(project, tree)["merged"]


def test_a_new_module_hides_no_library(project):
    tree = filled({"a.py": OLD, "b.py": OLD, "main.py": "import a, b, yaml\n"})
    cause, reason = refusal(project, tree, into="yaml.py")
    assert cause == "name" and "main.py" in reason
    project.write({"main.py": 'import a, b\n\nSAMPLE = """\nimport yaml\n"""\n'})
    assert project.fn_json("merge", "--all", "--into", "yaml.py")["merged"]
