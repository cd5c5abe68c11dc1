"""Only a mark on a function, or on what holds it, deprecates it."""

import pytest

WARNS = 'import warnings\nwarnings.warn("shop.old is going", DeprecationWarning)\n'


def documented(doc):
    lines = "".join(f"    {line}\n" for line in doc.split("\n"))
    return {"a.py": f'def live(rows, axis):\n    """Sums rows.\n\n{lines}    """\n'}


def above(comment, path="a.js", code="export function live(rows, axis) {}"):
    lines = "".join(f" * {line}\n" for line in comment.split("\n"))
    return {path: f"/**\n * Sums rows.\n{lines} */\n{code}\n"}


# Each function whose name starts with "old" is deprecated, and no other.
CASES = {
    "google": documented("Args:\n    axis:\n        Deprecated. It is ignored."),
    "google section": documented("Deprecated:\n    axis: give `along`."),
    "numpydoc": documented("Parameters\n----------\naxis : int\n    Deprecated."),
    "numpydoc directive": documented(
        "Parameters\n----------\naxis : int\n    Which way.\n\n    .. deprecated:: 2.0"
    ),
    "sphinx": documented(":param axis: Which way.\nDeprecated, and ignored."),
    "sphinx directive": documented(".. deprecated:: 2.0\n   The *axis* argument is ignored."),
    "jsdoc": above("@param {number} axis - @deprecated, and ignored"),
    "jsdoc wrapped": above("@param {number} axis Which way.\n    @deprecated since 2"),
    "jsdoc prose": above("It replaces the @deprecated total()."),
    "java parameter": {
        "A.java": "public class A {\n public static int live(@Deprecated int a) {}\n}"
    },
    "javadoc": {
        "A.java": "class A {\n /**\n  * @param a now {@code @deprecated}\n  */\n"
        " void live(int a) {}\n}"
    },
    "kotlin parameter": {"A.kt": 'fun live(@Deprecated("no") a: Int) = a\n'},
    "c# parameter": {"A.cs": "class A {\n void Live(int a, [Obsolete] int b) {}\n}"},
    "php parameter": {"a.php": "<?php\nfunction live(#[Deprecated] $a) {}\n"},
    "c comment": above("@param axis DEPRECATED, pass 0", "a.c", "int live(int axis) { return 0; }"),
    "c parameter": {
        "a.h": "int live(int a __attribute__((deprecated)));\nint live_DEPRECATED_count(void);\n"
        "int old_a(int a) __attribute__((deprecated));\n"
        "SHOP_DEPRECATED_FOR(live) int old_b(int);\n",
        "a.c": "int live(int a) {}\nint live_DEPRECATED_count(void) {}\n"
        "int old_a(int a) {}\nint old_b(int a) {}\n",
    },
    "yard": {"a.rb": "# @option all [Integer] :axis\n#   Deprecated.\ndef live(all)\nend\n"},
    "go list": {
        "a.go": "package a\n\n// Live takes:\n//   - axis\n//     Deprecated: no.\nfunc Live() {}\n"
    },
    "shell": {
        "a.sh": "# Arguments:\n#   $2\n#     Deprecated.\nlive() { :; }\n"
        "# Deprecated: no\nold() { :; }\n"
    },
    "ts overload": {
        "a.ts": "/** @deprecated */\nexport function live(a: string): void;\n"
        "export function live(a: number): void;\nexport function live(a: any) {}\n"
        "/** @deprecated */\nexport function old(a: string): void;\n"
        "/** @deprecated */\nexport function old(a: number): void;\n"
        "export function old(a: any) {}\n"
    },
    "own marks": {
        "a.py": 'def old_a(rows):\n    """Deprecated: use live with the axis argument."""\n'
        'def old_b(rows):\n    """Sums.\n\n    Args:\n        rows: All.\n\n'
        '    .. deprecated:: 2\n    """\n'
        '@deprecated(\n    "no"\n)\ndef old_c(): ...\n@deprecated_keyword("a")\ndef live(): ...\n',
        "a.js": "/**\n * @param a One.\n * @deprecated\n */\nexport function oldA(a) {}\n"
        "/** Sums. @deprecated */\nexport const oldB = () => 1\nexport function live() {}\n",
    },
    "python class": {
        "a.py": '@deprecated("no")\nclass Old:\n    def old_a(self): ...\n'
        "class Older:\n    def __init__(self):\n        warn('no', DeprecationWarning)\n"
        "    def old_b(self): ...\nclass Live:\n    def live(self): ...\n"
    },
    "python module": {
        "a.py": '"""Sums.\n\n.. deprecated:: 2.0\n"""\ndef old_a(): ...\n',
        "b.py": f"{WARNS}def old_b(): ...\n",
        "c.py": '"""Deprecated names are mapped here."""\ndef live(): ...\n',
    },
    "python package": {
        "shop/old/__init__.py": WARNS,
        "shop/old/deep/a.py": "def old(): ...\n",
        "shop/a.py": "def live(): ...\n",
    },
    "java class and package": {
        "a/Old.java": "package a;\n@Deprecated\npublic class Old {\n static void old() {}\n}\n",
        "a/Live.java": "package a;\nclass Live {\n void live() {}\n}\n",
        "b/package-info.java": "@Deprecated\npackage b;\n",
        "b/Older.java": "package b;\nclass Older {\n void old() {}\n}\n",
    },
    "kotlin object": {
        "A.kt": 'package a\n@Deprecated("no")\nobject Old {\n  fun old() = 1\n}\nfun live() = 1\n'
    },
    "c# class": {"A.cs": '[Obsolete("no")]\nclass Old {\n void OldA() {}\n}\nclass Live {}\n'},
    "go type and package": {
        "a/a.go": "package a\n\n// Deprecated: no.\ntype T struct{}\n\nfunc (t *T) Old() {}\n\n"
        "type U struct{ t T }\n\nfunc (u U) Live() {}\n",
        "b/doc.go": "// Package b sums.\n//\n// Deprecated: no.\npackage b\n",
        "b/sum.go": "package b\n\nfunc Old() {}\n",
    },
    "rust": {
        "src/lib.rs": '#[deprecated]\npub mod a;\npub mod b;\n#[deprecated(\n  note = "no"\n)]\n'
        "pub struct T;\nimpl T {\n  pub fn old_a() {}\n}\n#[deprecated]\nmod c {\n"
        "  fn old_b() {}\n}\n"
        "#[allow(deprecated)]\npub fn live() {}\n",
        "src/a.rs": "pub fn old_c() {}\n",
        "src/b.rs": "pub fn live_too() {}\n",
        "src/d.rs": "#![deprecated]\npub fn old_d() {}\n",
    },
    "ts class, namespace and module": {
        "a.ts": "/** @deprecated */\nexport class Old {\n  oldA() {}\n}\n"
        "/** @deprecated */\nexport namespace N {\n  export function oldB() {}\n}\n"
        "export function live() {}\n",
        "b.ts": "/**\n * @deprecated\n * @module\n */\nexport function oldC() {}\n"
        "export function oldD() {}\n",
        "c.ts": "/** @deprecated */\n\nexport const A = 1\nexport function liveToo() {}\n",
    },
    "ruby module": {"a.rb": "# @deprecated\nmodule A\n  def self.old\n  end\nend\ndef live\nend\n"},
    "php class": {
        "a.php": "<?php\n/** @deprecated */\nclass Old {\n function oldA() {}\n}\n"
        "function live() {}\n"
    },
    "c++ class": {
        "a.h": "class [[deprecated]] Old {\n public:\n  void old();\n};\nint live();\n",
        "a.cc": "void Old::old() {}\nint live() { return 1; }\n"
        "namespace [[deprecated]] n {\nint old_b() { return 1; }\n}\n",
    },
}


def shown(project):
    return project.fn_json("list", "--all")


@pytest.mark.parametrize("files", CASES.values(), ids=CASES)
def test_what_a_mark_deprecates(project, files):
    found = [f for f in shown(project.write(files)) if f["kind"] != "script"]
    names = [(f["symbol"].rpartition(".")[2].lower(), f["deprecated"]) for f in found]
    named = [(name, mark) for name, mark in names if name.startswith(("old", "live"))]
    assert named and named == [(name, name.startswith("old")) for name, _ in named]


@pytest.mark.parametrize(
    "files",
    [
        {
            "A.java": "public class A {\n @Deprecated\n public static int sum(int a) {}\n"
            " public static int sum(long a) {}\n}\n"
        },
        {
            "a.h": "[[deprecated]] int sum(int a);\nint sum(long a);\n",
            "a.cc": "int sum(int a) { return 1; }\nint sum(long a) { return 2; }\n",
        },
    ],
    ids=["java", "c++"],
)
def test_the_overload_that_is_listed_is_a_live_one(project, files):
    (listed,) = (f for f in project.write(files).fn_json("list") if "sum" in f["name"])
    assert "long" in listed["signature"] and not listed["deprecated"]


def test_a_mark_that_is_added_to_a_package_reaches_its_modules(project):
    project.write({"shop/__init__.py": "", "shop/a.py": "def total(): ...\n"})
    assert [f["deprecated"] for f in shown(project)] == [False]
    assert [f["deprecated"] for f in shown(project.write({"shop/__init__.py": WARNS}))] == [True]
