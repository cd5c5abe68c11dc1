"""Sources that 0.1.0 lost, misread or choked on, through the `fn` program."""

import sys

import pytest

from tests.support import FN, card


def listed(project, files, *options):
    return {each["symbol"]: each for each in project.write(files).fn_json("list", *options)}


def test_a_control_character_is_neither_written_nor_printed(project):
    files = {
        "a.py": 'def split_at_nul():\n    """Splits at \\0, in \\x1b[31mred."""\n',
        "a.ts": "/** In \x1b[31mred. */\nexport function paint(c = '\x1b[0m') {}\n",
        "functions/a.md": card(description='"Rings \\a and \\e[2J clears."', tags='["\\e"]'),
    }
    project.write(files).commit()
    printed = project.fn("init").stdout + project.fn("list").stdout
    printed += "".join(project.fn("show", name).stdout for name in ("paint", "slugify_title"))
    written = b"".join(data for path, data in project.files().items() if path not in files)
    assert b"Splits at" in written
    assert not {"\0", "\a", "\x1b"} & {*printed, *written.decode()}


def test_a_file_that_is_one_large_table_fits_in_memory(project):
    rows = "".join(f"({n % 10},1,2,3,4,5,6,7),\n" for n in range(100_000))
    project.write({"table.py": f"TABLE = [\n{rows}]\ndef look_up(key): ...\n"})
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(project.run(sys.executable, "-c", measure, FN, "index").stdout.split()[-1])
    assert peak / (1024**2 if sys.platform == "darwin" else 1024) < 300
    assert "table.py: note: skipped" in project.fn("index", "--rebuild").stderr


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.go", "package a\nfunc A() {}\nfunc B(x int) *int { return new(x + 1) }\nfunc C() {}\n"),
        (
            "a.h",
            "int A() {}\nstatic void printflike(1, 2)\nB(char *a, ...)\n{\n}\n"
            "static nonnull(1) char *C(char *a) {}\n",
        ),
        (
            "a.kt",
            "fun A() {}\nfun B(a: Any): Int {\n  return when (a) {\n    is X.Y if a.b > 0 -> {\n"
            "      1\n    }\n"
            "    else -> 2\n  }\n}\nfun C(a: String) {\n"
            '  if (a.contains($$"A$B") == true) {\n    b()\n  }\n}\n',
        ),
        ("a.py", "def A(): ...\ndef B[T](x: T): ...\ntype X = int\ndef C(): ...\n"),
        (
            "a.ts",
            'export function A() {}\nexport { d } from "./d.json" with { type: "json" }\n'
            "export function B() {}\nexport function C() {}\n",
        ),
        (
            "a.tsx",
            "export function A() {}\nexport function B() {\n  return <p>\n    Q & A\n  </p>\n"
            "}\nexport function C() {}\n",
        ),
    ],
)
def test_valid_syntax_that_a_parser_lacks_loses_nothing(project, path, text):
    assert sorted(listed(project, {path: text})) == ["A", "B", "C"]
    assert path not in project.fn("index", "--rebuild").stderr


def test_wrapped_functions_classes_and_an_objects_methods_are_found(project):
    source = (
        "export const Input = React.forwardRef<A, B>((props, ref) => <input />)\n"
        "export const save = debounce(async function (doc) {}, 10)\n"
        "function RowBase(p) {}\nexport const Row = memo(RowBase)\n"
        "export class Cart {\n  /** Sums it. */\n  total() {}\n}\n"
        "export const api = { get(url) {} }\n"
        "export const names = users.map((user) => user.name)\n"
    )
    found = listed(project, {"a.tsx": source})
    assert sorted(found) == ["Cart", "Cart.total", "Input", "Row", "api.get", "save"]
    assert found["api.get"]["usage"] == 'import { api } from "./a"'


def test_a_scripts_metadata_is_no_description_and_its_coding_is_heeded(project):
    block = "# /// script\n# dependencies = []\n# ///\n"
    guard = "if __name__ == '__main__':\n    print()\n"
    files = {
        "a.py": f'{block}"""Ships it."""\n{guard}',
        "b.py": f"{block}# Packs it.\n{guard}",
        "c.py": '# coding: latin-1\ndef sign():\n    """Firma el año."""\n'.encode("latin-1"),
    }
    descriptions = sorted(each["description"] for each in listed(project, files).values())
    assert descriptions == ["Firma el año.", "Packs it.", "Ships it."]


@pytest.mark.parametrize(
    ("files", "usage"),
    [
        (
            {"acme/core/__init__.py": "", "acme/core/util.py": "def slug(): ...\n"},
            "from acme.core.util import slug",
        ),
        (
            {
                "packages/text/package.json": '{"name": "@shop/text", "main": "dist/index.js"}',
                "packages/text/src/index.ts": "export * from './slug'\n",
                "packages/text/src/slug.ts": "export function slug() {}\n",
            },
            'import { slug } from "@shop/text"',
        ),
        (
            {
                "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
                "src/lib/utils.ts": "export function slug() {}\n",
            },
            'import { slug } from "@/lib/utils"',
        ),
        (
            {
                "package.json": '{"type": "module"}',
                "a.ts": "import { b } from './b'\nexport function slug() {}\n",
            },
            'import { slug } from "./a"',
        ),
    ],
)
def test_the_import_is_the_repositorys_own(project, files, usage):
    assert listed(project, files)["slug"]["usage"] == usage


def test_go_that_does_not_build_is_not_listed(project):
    files = {
        "go.mod": "module m\n",
        "a/a.go": "package a\nfunc Kept() {}\n",
        "a/_old.go": "package a\nfunc Old() {}\n",
        "a/tools.go": "//go:build tools\n\npackage a\nfunc Tool() {}\n",
    }
    assert list(listed(project, files)) == ["Kept"]
