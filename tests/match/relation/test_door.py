"""Names across folders, fragments, what is reported, and what cannot be compared."""

import subprocess
import sys

import pytest

from fn_registry.match.code.relation import MEASURES, Piece, relate
from tests.match.relation.pairs import Files, related, whole

ALIASES = {"tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./*"]}}}'}
GO_MOD = {"go.mod": "module x.io/m\n"}
CRATE = {"Cargo.toml": '[package]\nname = "k"', "src/lib.rs": "mod a; mod b; mod c;"}
USES_H = "\nfunction f() { return h() }"


@pytest.mark.parametrize(
    ("suffix", "text", "others", "name"),
    [
        ("ts", 'import { h } from "./h"' + USES_H, {}, "variant"),
        ("ts", 'import { h } from "«./h¦../a/h.js»"' + USES_H, {}, "same"),
        ("ts", 'import { h } from "«./h¦@/a/h»"' + USES_H, ALIASES, "same"),
        ("js", 'function f() { return require("./h") }', {}, "variant"),
        ("py", "from .h import h\ndef f(): return h()", {}, "variant"),
        ("py", "from «.¦a.»h import h\ndef f(): return h()", {"a/__init__.py": ""}, "same"),
        ("py", "import h\ndef f(): return h.x", {"a/h.py": "", "b/h.py": ""}, "variant"),
        ("go", "func f() { h() }", GO_MOD, "variant"),
        ("go", '«¦import "x.io/m/a"»\nfunc f() { «¦a.»H() }', GO_MOD, "same"),
        (
            "go",
            'import "regexp"\nvar r = regexp.MustCompile(`a`)\nfunc f() any { return r }',
            {},
            "same",
        ),
        (
            "c",
            '#include "h.h"\nint f() { return N; }',
            {"a/h.h": "#define N 1", "b/h.h": "#define N 2"},
            "variant",
        ),
    ],
)
def test_names_seen_from_two_folders(suffix, text, others, name):
    assert related(suffix, text, "a/one", "b/two", others).name == name


def test_rust_paths_start_at_the_crate():
    text = "use «super¦crate»::c::h; fn f() { h(); }"
    assert related("rs", text, "src/a", "src/b", CRATE).name == "same"


def test_javascript_aligns_with_typescript():
    ours = whole("a.js", "function f(a, b = 1) { return a + b }")
    plain = whole("b.ts", "const g = (x, y = 1) => x + y")
    typed = whole("b.ts", "const g = (x: number, y = 1): number => x + y")
    assert relate(ours, plain, Files({})).name == "same"
    (found,) = relate(ours, typed, Files({})).differences
    assert (found.ours, found.theirs, found.kind) == ("", "number", "type")


@pytest.mark.parametrize(
    ("real", "name"), [("", "variant"), ("import re\n", "same"), ("import regex as re", "variant")]
)
def test_a_fragment_has_the_imports_of_its_file(real, name):
    code = "def f(s):\n    return len(re.split(' ', s))\n"
    found = relate(
        whole("a.py", code, True), whole("b.py", f"import re\n{code}"), Files({"a.py": real})
    )
    assert found.name == name


def test_two_methods_of_one_class_share_their_fields():
    text = "class A {\n int n;\n int f() { return n + this.n; }\n}"
    ours = whole("A.java", "int g() { return n + this.n; }", True)
    assert relate(ours, whole("A.java", text), Files({"A.java": text})).name == "same"


def test_a_constant_is_shown_with_its_values():
    found = related("js", "const P = /«bd version¦claude»/\nfunction f(s) {\n  return P.test(s)\n}")
    (shown,) = found.differences
    assert (shown.line, shown.ours, shown.theirs) == (3, "P = /bd version/", "P = /claude/")
    assert found.measures["names resolved apart"] == 1


def test_a_near_copy_shows_its_lines_and_is_measured():
    text = """def f(a, b):
    if a «<¦>» b:
        «print¦repr»("«x¦y»")
    «del b.z¦»
    for c in a:
        b.add(c)
    return b"""
    found = related("py", text)
    shown = [(d.line, d.kind, d.ours, d.theirs) for d in found.differences]
    assert (2, "operator", "if a < b:", "if a > b:") in shown
    assert (4, "line", "del b.z", "") in shown
    counts = {key: value for key, value in found.measures.items() if value >= 1}
    assert counts == {
        "tokens aligned": 14,
        "statements aligned": 3,
        "branches aligned": 2,
        "strings swapped": 1,
        "callees swapped": 1,
        "operators swapped": 1,
        "statements only ours": 1,
    }
    assert found.shared_lines == 5


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (("a.py", "def f(a):\n    return a +* 1\n"),) * 2,
        (("a.py", "def f(a):\n    return " + "[" * 900 + "]" * 900),) * 2,
        (("a.py", "def f(a):\n" + "    a.b(1)\n" * 5000),) * 2,
        (("a.py", "def f(a): return a"), ("a.rb", "def f(a) = a")),
    ],
    ids=["broken", "deep", "huge", "two languages"],
)
def test_what_cannot_be_compared_is_similar(ours, theirs):
    found = relate(whole(*ours), whole(*theirs), Files({}))
    assert (found.name, tuple(found.measures)) == ("similar", MEASURES)


def test_lines_that_are_no_definition_are_similar():
    theirs = whole("a.py", "def f(a): return a")
    assert relate(Piece(theirs.file, 7, 9, True), theirs, Files({})).name == "similar"


def test_two_functions_on_one_line_prove_nothing():
    ours, theirs = (whole("a.js", f"const o = {{ h: () => 1, f: () => {n} }}") for n in "12")
    assert relate(ours, theirs, Files({})).name == "similar"


def test_only_one_language_and_nothing_heavy_is_loaded():
    code = """import sys
from fn_registry import languages
from fn_registry.languages.shared.neighbours import Neighbours
from fn_registry.match.code.relation import Piece, relate
piece = Piece(languages.parse("a.sh", "f() { ls; }"), 1, 1, True)
before = set(sys.modules)
assert relate(piece, piece, Neighbours()).name == "same"
print(*set(sys.modules) - before)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {
        name.split(".")[2] for name in loaded if name.count(".") == 3 and name.endswith(".syntax")
    } == {"shell", "shared"}
    assert not {"typing", "dataclasses", "pathlib"}.intersection(loaded)
