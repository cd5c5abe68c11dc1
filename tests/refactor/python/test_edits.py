import pytest

from fn_registry.api import Registry
from tests.refactor.merging import merge_all, merge_change
from tests.refactor.python.trees import COPY, KEEPER, LIBRARY, MERGED, USE, filled, function

PAGES = "app/pages.py"
OLD, NEW = "<_slug>" + USE.format("_slug"), USE.format("slug")
OTHERS = {f"app/{name}.py": "X = 1\n" for name in ("alpha", "zeta")}
ALIASED = "from app.text import slug as _slug\n"
LONG = "x" * 59


def header(before, after, **more):
    """The top of the copy's file."""
    return {**OTHERS, **more, PAGES: f"{before}\n\n\n{OLD}"}, {PAGES: after + NEW}


def with_regex(name, constant="_WORD"):
    lines = function(name).replace("text.split()", f"{constant}.findall(text)")
    return f'{constant} = re.compile(r"\\w+")\n\n\n{lines}'


def with_remarks(name):
    lines = function(name, doc=f">>> {name}('a b') == 'A-B'")
    return lines.replace("    parts = []", "    # Order counts.\n    parts = []  # of words")


# Each has the files beside KEEPER and COPY, and all the files that the merge changes.
CASES = {
    "no imports yet": ({}, {PAGES: MERGED}),
    "after a docstring": header('"""Pages."""', '"""Pages."""\n\nfrom app.text import slug'),
    "after a licence": header("# Copyright us", "# Copyright us\n\nfrom app.text import slug"),
    "after the future": header(
        "from __future__ import annotations",
        "from __future__ import annotations\n\nfrom app.text import slug",
    ),
    "in a section of its own": header(
        "import os\n\nimport yaml", "import os\n\nimport yaml\n\nfrom app.text import slug"
    ),
    "in order": header(
        "from app.alpha import X\nfrom app.zeta import X as Y",
        "from app.alpha import X\nfrom app.text import slug\nfrom app.zeta import X as Y",
    ),
    "relative": header("from .alpha import X", "from .alpha import X\nfrom .text import slug"),
    "joined": header("from .text import B, zip_up", "from .text import B, slug, zip_up"),
    "joined and wrapped": header(
        f"from app.text import {LONG}_name",
        f"from app.text import (\n    slug,\n    {LONG}_name,\n)",
    ),
    "joined to a comment": header(
        "from app.text import a  # why", "from app.text import (\n    a,  # why\n    slug,\n)"
    ),
    "joined above an alias": header(
        "from app.text import t as u\nfrom app.text import z",
        "from app.text import slug, z\nfrom app.text import t as u",
    ),
    "after the path is set": header(
        'import sys\n\nsys.path.insert(0, ".")\n\nfrom app.alpha import X  # noqa: E402',
        'import sys\n\nsys.path.insert(0, ".")\n\nfrom app.alpha import X  # noqa: E402\n'
        "from app.text import slug  # noqa: E402",
    ),
    "its comment goes and a heading stays": (
        {PAGES: "import os\n\n# ---- Text ----\n# Makes a slug.\n" + OLD},
        {
            PAGES: "import os\n\nfrom app.text import slug\n\n# ---- Text ----" + NEW,
            "app/text.py": "# Makes a slug.\n<slug>\n",
        },
    ),
    "the better docstring": (
        {PAGES: "<_slug text limit Shortens each word.>" + USE.format("_slug")},
        {PAGES: MERGED, "app/text.py": "<slug text limit Shortens each word.>\n"},
    ),
    "keywords": (
        {PAGES: "<_slug value most>\n\n\nTITLE = _slug(most=2, value='a')\n"},
        {PAGES: "from app.text import slug\n\nTITLE = slug(limit=2, text='a')\n"},
    ),
    "the name is shadowed": (
        {PAGES: "<_slug>\n\n\ndef title(slug):\n    return _slug(slug)\n"},
        {PAGES: ALIASED + "\n\ndef title(slug):\n    return _slug(slug)\n"},
    ),
    "a line would be joined": (
        {PAGES: f"<_slug>\n\n\nTITLE = _slug(\n    'long{LONG}long_name'\n)\n"},
        {PAGES: f"{ALIASED}\nTITLE = _slug(\n    'long{LONG}long_name'\n)\n"},
    ),
    "exported in place": (
        {"app/text.py": OLD, PAGES: "from app.text import title\n\n\n<_cut>\n\n\nA = _cut('')\n"},
        {
            "app/text.py": "<slug>" + NEW,
            PAGES: "from app.text import slug, title\n\nA = slug('')\n",
        },
    ),
    "what only it used goes": (
        {
            "app/text.py": f"import re\n\n{with_regex('slug')}\n",
            PAGES: f"import os\nimport re\n\n{with_regex('_slug')}" + USE.format("_slug"),
        },
        {PAGES: "import os\n\n" + MERGED},
    ),
    "an import that a test reaches stays": (
        {
            "app/text.py": f"import re\n\n{with_regex('slug')}\n",
            PAGES: f"import re\n\n{with_regex('_slug')}" + USE.format("_slug"),
            "tests/test_pages.py": 'patch("app.pages.re.compile")\n',
        },
        {PAGES: "import re  # noqa: F401\n\n" + MERGED},
    ),
    "an import for types goes": (
        {
            path: "from typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n    from a import T\n\n\n"
            + text.replace("(text,", '(text: "T",')
            for path, text in (
                ("app/text.py", function() + "\n"),
                (PAGES, function("_slug") + USE.format("_slug")),
            )
        },
        {PAGES: MERGED},
    ),
    "an importer is pointed at the keeper": (
        {"app/zeta.py": "from app.pages import _slug, title\n\nA = title(_slug('a'))\n"},
        {
            PAGES: MERGED,
            "app/zeta.py": "from app.pages import title\nfrom app.text import slug\n\n"
            "A = title(slug('a'))\n",
        },
    ),
    "an import in a function is too": (
        {"app/zeta.py": "def f():\n    from app.pages import _slug\n\n    return _slug('a')\n"},
        {
            PAGES: MERGED,
            "app/zeta.py": "def f():\n    from app.text import slug as _slug\n\n"
            "    return _slug('a')\n",
        },
    ),
    "an attribute still works": (
        {"app/zeta.py": "from app import pages\n\nA = pages._slug('a')\n"},
        {PAGES: "from app.text import slug as _slug" + USE.format("_slug")},
    ),
    "a library keeps a public name": (
        {**LIBRARY, "app/utils.py": "<slug>\n", "app/text.py": "", PAGES: "<slug>\n"},
        {PAGES: "from app.utils import slug as slug\n"},
    ),
    "a listed name stays": (
        {PAGES: '__all__ = ["_slug"]\n\n\n<_slug>\n'},
        {PAGES: 'from app.text import slug as _slug\n\n__all__ = ["_slug"]\n'},
    ),
    "loose modules": (
        {"app/text.py": "", PAGES: "", "text.py": "<slug>\n", "pages.py": OLD},
        {"pages.py": "from text import slug" + NEW},
    ),
    "isort is told what is the project's": (
        {
            "app/text.py": "",
            PAGES: "",
            "pyproject.toml": '[tool.isort]\nknown_first_party = ["core"]\n',
            "backend/core/__init__.py": "",
            "backend/web/__init__.py": "",
            "backend/web/text.py": "<slug>\n",
            "backend/web/pages.py": "import core\n\n\n" + OLD,
        },
        {"backend/web/pages.py": "from web.text import slug\n\nimport core" + NEW},
    ),
    "as the main.py above it imports it": (
        {
            **dict.fromkeys(("app/text.py", PAGES), ""),
            "web/main.py": "from lib import pages\n",
            "web/lib/text.py": "<slug>\n",
            "web/lib/pages.py": OLD,
        },
        {"web/lib/pages.py": "from lib.text import slug" + NEW},
    ),
    "a main.py that is imported": (
        {
            **dict.fromkeys(("app/text.py", PAGES), ""),
            "run.py": "import web.main\n",
            "web/text.py": "<slug>\n",
            "web/main.py": OLD,
        },
        {"web/main.py": "from web.text import slug" + NEW},
    ),
    "a module beside the package": (
        {"app/text.py": "", "text.py": "<slug>\n", "main.py": "import app.pages, text\n"},
        {PAGES: "from text import slug" + NEW},
    ),
    "a package beside the module": (
        {PAGES: "", "pages.py": OLD, "main.py": "import pages\n"},
        {"pages.py": MERGED},
    ),
    "a plugin keeps its name": (
        {
            "app/text.py": "<slug text limit Shortens each word.>\n",
            PAGES: "<tidy>" + USE.format("tidy"),
            "main.py": "import app.text\n\napp.text.slug(import_module(NAME).tidy(''))\n",
        },
        {PAGES: "from app.text import slug as tidy" + USE.format("tidy")},
    ),
    "the comments in its body": (
        {PAGES: with_remarks("_slug") + USE.format("_slug")},
        {PAGES: MERGED, "app/text.py": with_remarks("slug") + "\n"},
    ),
    "in one file": (
        {"app/text.py": "<slug>\n\n\n" + OLD, PAGES: ""},
        {"app/text.py": "<slug>" + NEW},
    ),
    "a module of helpers": (
        {"app/text.py": OLD, "app/utils.py": "X = 1\n"},
        {
            "app/utils.py": "X = 1\n\n\n<slug>\n",
            **dict.fromkeys(("app/text.py", PAGES), "from app.utils import slug" + NEW),
        },
    ),
    "tests get a module of helpers": (
        {
            **dict.fromkeys(("app/text.py", PAGES, "tests/__init__.py"), ""),
            **dict.fromkeys(("tests/test_a.py", "tests/test_b.py"), OLD),
        },
        {
            "tests/helpers.py": '"""Helpers that several tests share."""\n\n\n<slug>\n',
            "tests/test_a.py": "from tests.helpers import slug" + NEW,
            "tests/test_b.py": "from tests.helpers import slug" + NEW,
        },
    ),
}


def changed(project):
    listed = project.git("status", "--porcelain", "-uall").splitlines()
    return {path: project.read(path) for path in (line.split()[-1] for line in listed)}


@pytest.mark.parametrize("case", CASES)
def test_the_text_afterwards(project, case):
    tree, expected = CASES[case]
    result = merge_all(project, filled({**KEEPER, **COPY, **tree}))
    assert not result["left"]
    assert changed(project) == filled(expected)
    assert not Registry(project.root).merge(all=True).as_json()["merged"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"# coding: latin-1\n# Andr\xe9\n\n{text}# \xe9\n".encode("latin-1"),
        lambda text: text.replace("    ", "\t").encode(),
        lambda text: text.rstrip().encode(),
    ],
    ids=["CRLF", "BOM", "latin-1", "tabs", "no final newline"],
)
def test_every_other_byte_stays(project, saved):
    tree = filled({**KEEPER, **COPY})
    merge_all(project, {**tree, PAGES: saved(tree[PAGES])})
    assert (project.root / PAGES).read_bytes() == saved(MERGED)


def test_into_a_new_package(project):
    source = f"import re\n\n{with_regex('_slug')}" + USE.format("_slug")
    tree = {"app/__init__.py": "", "app/text.py": source, PAGES: source}
    merge_all(project, tree, into="app/shared/words.py")
    assert changed(project) == {
        "app/shared/__init__.py": "",
        "app/shared/words.py": f"import re\n\n{with_regex('slug')}\n",
        **dict.fromkeys(("app/text.py", PAGES), "from app.shared.words import slug" + NEW),
    }


def test_a_helper_goes_with_the_copy_that_called_it(project):
    caller = function("{}").replace("word.upper()", "_slug(word) + str(len(parts) * 2)")
    caller = caller.replace('"-".join(parts)', "sorted(set(parts))")
    tree = {
        "app/text.py": f"<_slug>\n\n\n{caller.format('words')}\n",
        PAGES: f"<_slug>\n\n\n{caller.format('_words')}" + USE.format("_words"),
    }
    merge_all(project, filled({**KEEPER, **tree}))
    assert changed(project) == {PAGES: "from app.text import words" + USE.format("words")}


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("name", "slug(name, size)"),
        ("n" * 70, f"slug(\n        {'n' * 70}, size\n    )"),
    ],
    ids=["short", "wrapped"],
)
def test_a_block_becomes_a_call(project, name, call):
    checks = (f"    if size == {n}:\n        report_{n}(size, {n} * size)\n" for n in range(6))
    start = f"def title({name}, size):\n{''.join(checks)}"
    block = function(text=name, limit="size").partition("\n")[2]
    merge_change(project, filled(KEEPER), {PAGES: f"{start}{block}\n"})
    assert project.read(PAGES) == f"from app.text import slug\n\n\n{start}    return {call}\n"
