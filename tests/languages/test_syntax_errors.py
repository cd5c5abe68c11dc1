"""A syntax error costs the definition that it is in, and no other."""

import pytest

from fn_registry import languages

AROUND = {
    "a.py": ("def before(): ...\n\n", "\ndef after(): ...\n"),
    "a.go": ("package a\n\nfunc before() {}\n\n", "\nfunc after() {}\n"),
    "a.tsx": ("export function before() {}\n\n", "\nexport function after() {}\n"),
    "a.sh": ("before() { :; }\n\n", "\nafter() { :; }\n"),
}


@pytest.mark.parametrize(
    ("path", "middle"),
    [
        ("a.py", "def f(:\n"),
        ("a.py", "def f():\n    x = [1,\n"),
        ("a.py", "def f():\n    return 'a\n"),
        ("a.go", "func f( {\n"),
        ("a.go", "func f() {\n\tif a {\n}\n"),
        ("a.tsx", "export function f( {\n"),
        ("a.tsx", "export function f() {\n  if (a) {\n}\n"),
        ("a.tsx", "export const f = () => {\n  return <a><b></a>\n}\n"),
        ("a.sh", "f() {\n  echo 'a\n}\n"),
    ],
)
def test_the_definitions_around_an_error_are_found(path, middle):
    before, after = AROUND[path]
    found = {
        each.symbol: each for each in languages.parse(path, before + middle + after).definitions
    }
    assert found["after"].visibility == found["before"].visibility != "local"
    assert found["after"].line == (before + middle + after).count("\n")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "a.py",
            "class A:\n    def a(s): ...\n\n    def f(s, (:\n        1\n\n    def b(s): ...\n",
        ),
        ("a.ts", "class A {\n  a() {}\n\n  f() {\n    if (a) {\n  }\n\n  b() {}\n}\n"),
    ],
)
def test_so_are_the_methods_around_one(path, text):
    assert {"A.a", "A.b"} <= {each.symbol for each in languages.parse(path, text).definitions}


def test_a_half_written_function_keeps_its_entry_and_the_rest_is_current(project):
    project.write({"m.py": "def kept(a): ...\n\ndef gone(): ...\n"}).refresh()
    project.write({"m.py": "def kept(a, (:\n\ndef added(): ...\n"})
    signatures = {each.signature for each in project.functions().values()}
    assert signatures == {"def kept(a)", "def added()"}
