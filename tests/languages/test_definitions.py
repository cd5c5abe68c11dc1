"""`languages.parse`: every definition of a text, with no file read."""

import subprocess
import sys

import pytest

from fn_registry import languages
from fn_registry.core.tree import Tree
from fn_registry.sources import discovery

PYTHON = """\
class Cart(Base):
    def total(self):
        def add(a, b): ...
        # A comment after the code.
    def _price(self): ...
    def save(self): super().save()
@deprecated("Use `Cart.total` instead")
def _old(): ...
"""
TYPESCRIPT = """\
export class Cart implements Basket {
  total() { const add = (a, b) => a + b; return items.map((x) => x) }
  private price = () => 1
  static empty() {}
}
/** @deprecated */
function old() { const n = items.reduce((a, b) => a + b) }
export const api = { get() {}, put: async () => {} }
"""
GO = """\
package cart
func (c *Cart[T]) Total() { add := func() {}; go func() {}() }
func (c Cart) String() string { return "" }
// Deprecated: no.
func old() {}
"""


def flags(path, text, **options):
    names = ("overrides", "deprecated", "is_test_case", "is_test_helper")
    return {
        each.symbol: " ".join([each.kind, each.visibility, *(n for n in names if getattr(each, n))])
        for each in languages.parse(path, text, **options).definitions
    }


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "a.py",
            PYTHON,
            {
                "Cart": "class public",
                "Cart.total": "method public",
                "Cart.total.add": "function local",
                "Cart._price": "method private",
                "Cart.save": "method public overrides",
                "_old": "function private deprecated",
            },
        ),
        (
            "a.ts",
            TYPESCRIPT,
            {
                "Cart": "class public",
                "Cart.total": "method public overrides",
                "Cart.total.add": "function local",
                "Cart.price": "method private",
                "Cart.empty": "method public",
                "old": "function private deprecated",
                "api.get": "method public",
                "api.put": "method public",
            },
        ),
        (
            "a.go",
            GO,
            {
                "Cart.Total": "method public",
                "Cart.Total.add": "function local",
                "Cart.String": "method public overrides",
                "old": "function package deprecated",
            },
        ),
        ("bin/ship", "#!/bin/sh\npack() { tar c .; }\npack\n", {"pack": "function private"}),
        (
            "tests/a.py",
            "class TestA:\n  def test_a(self):\n    def fake(): ...\n  def make(self): ...\n",
            {
                "TestA": "class public is_test_case",
                "TestA.test_a": "method public is_test_case",
                "TestA.test_a.fake": "function local is_test_case",
                "TestA.make": "method public is_test_helper",
            },
        ),
        (
            "a.test.ts",
            "describe('a', () => {\n function make() {}\n it.each([])('b', () => {})\n})",
            {"make": "function local is_test_helper", "test": "function local is_test_case"},
        ),
        (
            "a_test.go",
            "package a\nfunc TestA(t *testing.T) {}\nfunc build() {}\n",
            {"TestA": "function public is_test_case", "build": "function package is_test_helper"},
        ),
    ],
)
def test_every_definition(path, text, expected):
    assert flags(path, text) == expected


def test_lines_and_text():
    _, total, *_, old = languages.parse("a.py", PYTHON).definitions
    assert total.text == "def total(self):\n    def add(a, b): ..."
    assert (total.end_line, old.first_line, old.line, old.body.type) == (3, 7, 8, "block")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "        return 1\n\n    def size(self):\n        return 2\n"),
        ("a.ts", "\n\n  private size(a: A): number {\n    return 2 }\n"),
        ("a.js", "\n\n  size: (a) => {\n    return 2 },\n  n: 1,\n"),
        ("a.go", "\treturn 1\n}\nfunc size() int {\n\treturn 2 }\n"),
    ],
)
def test_a_fragment(path, text):
    [found] = languages.parse(path, text, fragment=True).definitions
    assert (found.symbol, found.line, found.end_line) == ("size", 3, 4)


def test_the_query_for_long_files_finds_what_the_walk_finds():
    once = [each.symbol for each in languages.parse("a.ts", TYPESCRIPT).definitions]
    assert [each.symbol for each in languages.parse("a.ts", TYPESCRIPT * 200).definitions] == (
        once * 200
    )


def loaded_by(code):
    script = f"import sys\nfrom fn_registry import languages\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_mapping_a_suffix_loads_no_language():
    loaded = loaded_by("assert languages.family(languages.of_path('a.tsx')) == 'js'")
    assert not [name for name in loaded if "languages." in name or "tree_sitter" in name]


def test_parsing_loads_one_grammar_and_nothing_heavy():
    loaded = loaded_by("assert languages.parse('a.go', 'func f() {}').definitions")
    assert {name for name in loaded if "tree_sitter" in name} == {
        "tree_sitter._binding",
        "tree_sitter_go._binding",
    }
    assert loaded.isdisjoint(
        ("typing", "dataclasses", "pathlib", "fn_registry.languages.python.language")
    )


def test_a_repository_loads_only_the_grammars_that_it_needs(project):
    files = {
        "A.java": "class A { void a() {} }",
        "b.rb": "def b; end\n",
        "vendor/c.go": "func C() {}",
    }
    code = f"from fn_registry import api\napi.Registry({str(project.write(files).root)!r}).check()"
    grammars = {name.partition(".")[0] for name in loaded_by(code) if "tree_sitter_" in name}
    assert grammars == {"tree_sitter_java", "tree_sitter_ruby"}


@pytest.mark.parametrize("extension", ["lambda package: object()", "lambda package: 1 / 0"])
def test_the_public_packages_stand_in_for_a_changed_extension(extension):
    code = f"from fn_registry.languages.shared import grammars\ngrammars._extension = {extension}\n"
    loaded = loaded_by(code + "assert languages.parse('a.go', 'func f() {}').definitions")
    assert {"tree_sitter", "tree_sitter_go"} <= loaded


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "tests/a.py",
            'def test_a(\n  b,\n):\n  c = """\nd\n"""\ndef test_e(): f\ndef make(): ...\n',
        ),
        (
            "a_test.go",
            "package a\nfunc TestA() {\n\tb := `{\n}`\n}\nfunc TestC() {\n}\nfunc make() {}",
        ),
        (
            "a.test.js",
            "it('a', () => {\n  b(`\n})`)\n})\nit('c', () => {\n  d\n})\nfunction make() {}",
        ),
    ],
)
def test_of_a_test_file_the_index_gets_the_helpers_unlisted(project, path, text):
    tree = Tree(project.write({path: text}).repo, [path])
    [found] = discovery.read(tree, path, [], unlisted=True)
    assert (found.symbol, found.line, found.listed, found.is_test_helper) == (
        "make",
        8,
        False,
        True,
    )
