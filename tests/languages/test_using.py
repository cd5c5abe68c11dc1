"""Following imports, reach, and spelling, on an index's own entries."""

import pytest

from fn_registry.languages.shared import invocation, reach, uses_in_code
from fn_registry.store.reader import Index

MAIN = "package main\nfunc main() {}\n"
FILES = {
    "go/go.mod": "module x.example/m\n",
    "go/text/a.go": "package text\nfunc Slug() {}\n",
    "go/v2/a.go": "package wire\nfunc Send() {}\n",
    "go/db/internal/pool/a.go": "package pool\nfunc Open() {}\n",
    "go/cmd/serve/main.go": MAIN,
    "go/once.go": f"//go:build ignore\n\n{MAIN}",
    "web/src/lib/dates.ts": "export function parse() {}\nexport default function fmtDay() {}\n",
    "web/old.js": "exports.pad = () => 1\n",
    "my-tools/m.py": "def load(): ...\n",
    "a b.py": "def odd(): ...\n",
    "lib/net.sh": "wait_port() { :; }\n",
}


def build(project):
    project.write(FILES).commit()


@pytest.fixture
def index(prebuilt):
    project = prebuilt(build)
    project.refresh()
    with Index.of(project.repo) as index:
        yield index


@pytest.mark.parametrize(
    ("path", "code", "used"),
    [
        ("go/b.go", 'import "x.example/m/text"\ntext.Slug()', ["Slug"]),
        ("go/b.go", 'import (\n\tt "x.example/m/text"\n)\nt.Slug()', ["Slug"]),
        ("go/b.go", 'import "x.example/m/v2"\nwire.Send()', ["Send"]),
        ("go/b.go", 'import "other.example/text"\ntext.Slug()', []),
        ("go/b.go", "// text.Slug()\nSlug()", []),
        ("go/text/b.go", "Slug()", ["Slug"]),
        ("web/src/a.ts", 'import { parse as p } from "./lib/dates.js"', ["parse"]),
        ("web/src/a.ts", 'import * as d from "@/lib/dates"\nd.parse()', ["parse"]),
        ("web/src/a.ts", 'import { parse } from "yaml"\nparse()', []),
        ("web/a.js", 'const { pad } = require("./old")', ["pad"]),
        ("web/a.ts", "fmtDay(1)", ["fmtDay"]),
        ("web/a.ts", "class A {\n  fmtDay(a) {\n  }\n}", []),
        ("my-tools/b.py", "from m import load", ["load"]),
    ],
)
def test_imports_are_followed(index, path, code, used):
    found = uses_in_code.find(index, code, path, reach.family_of(path))
    assert [entry.symbol for entry in found] == used


@pytest.mark.parametrize(
    ("name", "path", "allowed"),
    [
        ("open", "go/db/a.go", True),
        ("open", "go/db/x/a.go", True),
        ("open", "go/web/a.go", False),
        ("slug", "go/web/a.go", True),
        ("slug", "web/a.ts", False),
        ("serve", "go/web/a.go", False),
        ("serve", "run.sh", True),
        ("pad", "web/a.tsx", True),
    ],
)
def test_reach(index, name, path, allowed):
    assert reach.can_use(index.by_name([name])[0], path) is allowed


@pytest.mark.parametrize(
    ("name", "folder", "line"),
    [
        ("serve", "", "go run -C go ./cmd/serve"),
        ("serve", "go/text", "go run ../cmd/serve"),
        ("serve", "web", "go run -C ../go ./cmd/serve"),
        ("once", "web", "go run ../go/once.go"),
        ("send", "web", 'import wire "x.example/m/v2"'),
        ("fmt_day", "web/src", 'import fmtDay from "./lib/dates"'),
        ("pad", "go", 'const { pad } = require("../web/old.js")'),
        ("load", "go", "import sys; sys.path.append('../my-tools'); from m import load"),
        ("odd", "go", "import runpy; odd = runpy.run_path('../a b.py')['odd']"),
        ("wait_port", "lib", "source ./net.sh && wait_port"),
    ],
)
def test_a_line_works_from_any_folder(index, name, folder, line):
    assert invocation.from_folder(index.by_name([name])[0], folder) == line


def test_a_go_file_beside_the_function_imports_nothing(index):
    [slug] = index.by_name(["slug"])
    assert invocation.in_file(slug, "go/text/b.go") == "// same package: call Slug, with no import"
