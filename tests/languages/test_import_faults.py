"""An import line is one that the real tool takes, or it is not printed."""

import json
import posixpath
import sys

import pytest

from tests.agent import Agent
from tests.languages.copies import NO_LINE, OUT_OF_REACH, Case
from tests.languages.workspaces import BUNDLER, NODE, OFFLINE_GO, RUSTUP, package, tsconfig
from tests.support import card

ESM = "export @@"
CJS = "@@module.exports = { slug };\n"
MODULE = {"package.json": package("shop", type="module")}
PLAIN = {"package.json": package("shop")}
ALIASED = {"tsconfig.json": tsconfig(**BUNDLER, allowJs=True, paths={"@/*": ["./src/*"]})}


def workspace(caller, expected, source="src/a.js", has_it=True, more=None, **fields):
    """`web` and the package `text`, which has the function."""
    files = {
        "package.json": package("shop", private=True, workspaces=["*"]),
        "text/package.json": package("text", **{"type": "module", **fields}),
        f"text/{source}": ESM,
        "web/package.json": package(
            "web", type="module", dependencies={"text": "*"} if has_it else {}
        ),
        "web/tsconfig.json": tsconfig(**NODE),
    }
    return Case(
        files | (more or {}), f"web/{caller}", expected, links={"node_modules/text": "text"}
    )


def imported(specifier):
    return f'import {{ slug }} from "{specifier}"'


def required(specifier):
    return f'const {{ slug }} = require("{specifier}")'


JAVASCRIPT = {
    "commonjs into mjs": Case({"a.cjs": CJS}, "b.mjs", imported("./a.cjs")),
    "commonjs into a module": Case({**MODULE, "a.cjs": CJS}, "b.js", imported("./a.cjs")),
    "commonjs into commonjs": Case({**PLAIN, "a.js": CJS}, "b.js", required("./a.js")),
    "commonjs into import syntax": Case(
        {"a.cjs": CJS, "b.js": 'import "node:fs";\n'}, "b.js", imported("./a.cjs")
    ),
    "a name that node cannot see": Case(
        {"a.cjs": "@@module.exports = { limit: 3, slug };\n"}, "b.mjs", NO_LINE
    ),
    "a module into cjs": Case({"a.mjs": ESM}, "b.cjs", NO_LINE),
    "a module into require syntax": Case(
        {**PLAIN, "a.mjs": ESM, "b.js": 'require("fs");\n'}, "b.js", NO_LINE
    ),
    "typescript into mjs": Case({"a.ts": ESM}, "b.mjs", OUT_OF_REACH),
    "mjs beside a bare require": Case(
        {"a.js": CJS, "c.js": 'const { slug } = require("./a");\n'}, "b.mjs", imported("./a.js")
    ),
    "mts": Case(
        {**PLAIN, "tsconfig.json": tsconfig(**NODE), "a.ts": ESM, "c.ts": imported("./a")},
        "b.mts",
        imported("./a.js"),
    ),
    "from mts": Case(
        {**PLAIN, "tsconfig.json": tsconfig(**NODE), "a.mts": ESM}, "b.mts", imported("./a.mjs")
    ),
    "cts": Case(
        {**MODULE, "tsconfig.json": tsconfig(**NODE), "a.cts": ESM}, "b.cts", imported("./a.cjs")
    ),
    "a module into cts under node16": Case(
        {**MODULE, "tsconfig.json": tsconfig(module="node16"), "a.ts": ESM}, "b.cts", NO_LINE
    ),
    "commonjs into typescript": Case({**ALIASED, "a.js": CJS}, "b.ts", imported("./a.js")),
    "untyped into strict typescript": Case(
        {"tsconfig.json": tsconfig(**BUNDLER), "a.js": ESM}, "b.ts", NO_LINE
    ),
    "outside rootDir": Case(
        {"web/tsconfig.json": tsconfig(**BUNDLER, rootDir="."), "a.ts": ESM}, "web/b.ts", NO_LINE
    ),
    "an alias in mjs": Case(
        {**MODULE, **ALIASED, "src/a.js": ESM, "src/c.ts": imported("@/a")},
        "scripts/b.mjs",
        imported("../src/a.js"),
    ),
    "an alias in a js script": Case(
        {**MODULE, **ALIASED, "src/a.js": ESM}, "scripts/b.js", imported("../src/a.js")
    ),
    "an alias in typescript": Case(
        {**MODULE, **ALIASED, "src/a.ts": ESM}, "scripts/b.ts", imported("@/a")
    ),
    "an alias of a folder": Case(
        {**MODULE, "tsconfig.json": tsconfig(**NODE, paths={"a": ["./a"]}), "a/index.ts": ESM},
        "web/b.ts",
        imported("../a/index.js"),
    ),
    "a shadowed alias": Case(
        {
            "tsconfig.json": tsconfig(**BUNDLER, paths={"@/*": ["./src/*"], "@/x/*": ["./x/*"]}),
            "src/x/a.ts": ESM,
        },
        "web/b.ts",
        imported("../src/x/a"),
    ),
    "subpath imports in mjs": Case(
        {"package.json": package("shop", imports={"#src/*": "./src/*"}), "src/a.mjs": ESM},
        "scripts/b.mjs",
        imported("#src/a.mjs"),
    ),
    "exported": workspace("b.js", imported("text/a"), exports={"./*": "./src/*.js", "./c": None}),
    "exported whole": workspace(
        "b.ts", imported("text/a.js"), "src/a.ts", exports={"./*": "./src/*"}
    ),
    "a null export": workspace("b.js", OUT_OF_REACH, exports={"./*": "./src/*.js", "./a": None}),
    "a null pattern": workspace(
        "b.ts", OUT_OF_REACH, "src/own/a.ts", exports={"./*": "./src/*.ts", "./own/*": None}
    ),
    "a null condition": workspace(
        "b.js", OUT_OF_REACH, exports={"node": None, "default": "./src/a.js"}
    ),
    "exported only to import": workspace("b.cjs", OUT_OF_REACH, exports={"import": "./src/a.js"}),
    "no entry point": workspace("b.js", imported("text/src/index.js"), "src/index.js"),
    "a library to add": workspace(
        "b.js",
        imported("text") + " // first add text to web/package.json",
        has_it=False,
        main="src/a.js",
    ),
    "a cycle": workspace(
        "b.js",
        OUT_OF_REACH,
        has_it=False,
        more={"ui/package.json": package("ui", dependencies={"web": "*"})},
        main="src/a.js",
        dependencies={"ui": "*"},
    ),
    "an app": workspace("b.js", OUT_OF_REACH, has_it=False, scripts={"start": "node src/a.js"}),
    "a suite": Case({"a.test.mjs": ESM}, "b.test.mjs", OUT_OF_REACH),
    "a suite by its content": Case(
        {"test/a.mjs": ESM + 'it("works", () => slug());\n'}, "test/b.mjs", OUT_OF_REACH
    ),
    "test support": Case({"test/kit.mjs": ESM}, "test/b.test.mjs", imported("./kit.mjs")),
}


def go_mod(name, rest=""):
    return f"module x.example/{name}\n\ngo 1.21\n{rest}"


def go(expected, files, caller="web/b.go", start=""):
    clause = f"{start}package {posixpath.basename(posixpath.dirname(caller))}\n\n"
    return Case({"go.mod": go_mod("m"), caller: clause, **files}, caller, expected, "Slug")


TEXT = "package text\n\n@@"
TEXT_TWIN = "package text\n\nfunc Slug(text string) string { return text }\n"
IMPORT_TEXT = 'import "x.example/m/text"'
SAME_PACKAGE = "// same package: call Slug, with no import"
GO = {
    "windows only": go(OUT_OF_REACH, {"text/a_windows.go": TEXT}),
    "windows only, beside": go(OUT_OF_REACH, {"text/a_windows.go": TEXT}, "text/b.go"),
    "one processor": go(OUT_OF_REACH, {"text/a_linux_arm64.go": TEXT}, "web/b_linux.go"),
    "by a constraint": go(OUT_OF_REACH, {"text/a.go": f"//go:build !windows\n\n{TEXT}"}),
    "the same platform": go(IMPORT_TEXT, {"text/a_linux.go": TEXT}, "web/b_linux.go"),
    "a narrower platform": go(
        IMPORT_TEXT, {"text/a.go": f"//go:build unix\n\n{TEXT}"}, start="//go:build linux\n\n"
    ),
    "twins": go(
        IMPORT_TEXT, {"text/a_windows.go": TEXT, "text/a.go": f"//go:build !windows\n\n{TEXT_TWIN}"}
    ),
    "named like a platform": go(IMPORT_TEXT, {"text/windows.go": TEXT}),
    "internal in the module's name": go(
        OUT_OF_REACH,
        {
            "go.work": "go 1.21\nuse .\nuse ./text\n",
            "text/go.mod": go_mod("other/internal/text"),
            "text/a.go": TEXT,
        },
    ),
    "internal only in the folder": go(
        'import "x.example/text"',
        {
            "go.work": "go 1.21\nuse .\nuse ./a/internal/text\n",
            "a/internal/text/go.mod": go_mod("text"),
            "a/internal/text/a.go": TEXT,
        },
    ),
    "internal to another module": go(
        OUT_OF_REACH,
        {
            "go.work": "go 1.21\nuse .\nuse ./web\n",
            "web/go.mod": go_mod("web"),
            "internal/text/a.go": TEXT,
        },
    ),
    "a generator beside": go(
        IMPORT_TEXT,
        {"text/a.go": TEXT, "text/gen.go": "//go:build ignore\n\npackage main\n\n"},
        "text/gen.go",
    ),
    "no module": Case(
        {"text/a.go": TEXT, "web/b.go": "package web\n"}, "web/b.go", NO_LINE, "Slug"
    ),
    "a module to require": go(
        'import "x.example/text" // first require x.example/text in go.mod',
        {"text/go.mod": go_mod("text"), "text/a.go": TEXT},
    ),
    "a cycle of modules": go(
        OUT_OF_REACH,
        {"text/go.mod": go_mod("text", "require x.example/m v0.0.0\n"), "text/a.go": TEXT},
    ),
    "a cycle through the workspace": go(
        OUT_OF_REACH,
        {
            "go.work": "go 1.21\nuse .\nuse ./ui\n",
            "ui/go.mod": go_mod("ui"),
            "ui/a.go": 'package ui\n\nimport _ "x.example/m/web"\n',
            "text/a.go": 'package text\n\nimport _ "x.example/ui"\n\n@@',
        },
    ),
    "an app": go(
        OUT_OF_REACH,
        {"cli/go.mod": go_mod("cli"), "cli/main.go": "package main\n", "cli/text/a.go": TEXT},
    ),
    "a test file": go(OUT_OF_REACH, {"text/a_test.go": TEXT}, "web/b_test.go"),
    "a test file beside": go(SAME_PACKAGE, {"text/a_test.go": TEXT}, "text/b_test.go"),
    "test support": go(
        'import "x.example/m/testutil"', {"testutil/a.go": "package testutil\n@@"}, "web/b_test.go"
    ),
}


def cargo(name, rest=""):
    return f'[package]\nname = "{name}"\nedition = "2021"\n{rest}'


def crate(expected, root, files, caller="src/web.rs", manifest="", **options):
    start = {
        "Cargo.toml": cargo("shop", manifest),
        "src/lib.rs": f"mod web;\n{root}",
        "src/web.rs": "",
    }
    return Case(start | files, caller, expected, **options)


def crates(expected, web, files=None, text="", caller="web/src/lib.rs"):
    start = {
        "Cargo.toml": (
            '[workspace]\nresolver = "2"\nmembers = ["text", "web"]\n'
            '[workspace.dependencies]\nwords = { package = "text", path = "text" }\n'
        ),
        "text/Cargo.toml": cargo("text", text),
        "text/src/lib.rs": PUB,
        "web/Cargo.toml": cargo("web", web),
        "web/src/lib.rs": "",
    }
    return Case(start | (files or {}), caller, expected)


PUB = "pub @@"
NEEDS_TEXT = '[dependencies]\ntext.path = "../text"\n'
TESTS_NEED_TEXT = '[dev-dependencies]\ntext.path = "../text"\n'
GATED = {"text/src/lib.rs": '#[cfg(feature = "x")]\npub mod a;\n', "text/src/a.rs": PUB}
NARROW = {
    "src/a/mod.rs": "pub mod b;\nmod c;\n",
    "src/a/b.rs": "pub(in crate::a) @@",
    "src/a/c.rs": "",
}
RUST = {
    "path": crate("use crate::a::slug;", '#[path = "x/y.rs"]\nmod a;\n', {"src/x/y.rs": PUB}),
    "below a path": crate(
        "use crate::a::b::slug;",
        '#[path = "../x/y.rs"] mod a;\n',
        {"x/y.rs": "pub mod b;\n", "x/b.rs": PUB},
    ),
    "a path deep down": crate(
        "use crate::a::b::slug;",
        "mod a;\n",
        {"src/a.rs": '#[path = "y.rs"]\npub mod b;\n', "src/y.rs": PUB},
    ),
    "in a block": crate("use crate::a::b::slug;", "mod a { pub mod b; }\n", {"src/a/b.rs": PUB}),
    "not declared": crate(NO_LINE, "// mod a;\n", {"src/a.rs": PUB}),
    "lib path": crates(
        "use text::a::slug;",
        NEEDS_TEXT,
        {"text/src/lib.rs": "", "text/code/root.rs": "pub mod a;\n", "text/code/a.rs": PUB},
        '[lib]\npath = "code/root.rs"\n',
    ),
    "bin path": crate(
        "use shop::a::slug;",
        "pub mod a;\n",
        {"src/a.rs": PUB, "src/cli.rs": "fn main() {}\n"},
        "src/cli.rs",
        '[[bin]]\nname = "cli"\npath = "src/cli.rs"\n',
    ),
    "a build script": crate(
        OUT_OF_REACH, "pub mod a;\n", {"src/a.rs": PUB}, "make.rs", 'build = "make.rs"'
    ),
    "outside pub in": crate(OUT_OF_REACH, "mod a;\n", NARROW),
    "inside pub in": crate("use crate::a::b::slug;", "mod a;\n", NARROW, "src/a/c.rs"),
    "a raw module": crate("use crate::r#type::slug;", "mod r#type;\n", {"src/type.rs": PUB}),
    "a raw function": crate(
        "use crate::a::r#match;", "mod a;\n", {"src/a.rs": PUB}, name="r#match"
    ),
    "a namesake's re-export": crates(
        OUT_OF_REACH,
        NEEDS_TEXT,
        {
            "text/src/lib.rs": "mod a;\npub use a::{b::slug};\n",
            "text/src/a.rs": PUB + "pub mod b { pub fn slug() {} }\n",
        },
    ),
    "renamed": crates(
        "use words::slug;", '[dependencies.words]\npackage = "text"\npath = "../text"\n'
    ),
    "renamed by the workspace": crates(
        "use words::slug;", "[dependencies]\nwords.workspace = true\n"
    ),
    "a dev-dependency": crates(
        "use text::slug; // first add text to [dependencies] in web/Cargo.toml", TESTS_NEED_TEXT
    ),
    "a dev-dependency in a bench": crates(
        "use text::slug;",
        TESTS_NEED_TEXT + '[[bench]]\nname = "b"\npath = "speed/b.rs"\n',
        caller="web/speed/b.rs",
    ),
    "optional": crates(NO_LINE, NEEDS_TEXT + "text.optional = true\n"),
    "a published release": crates(NO_LINE, '[dependencies]\ntext = "1"\n'),
    "edition 2015": crates(
        "use text::slug; // first add `extern crate text;` to web/src/lib.rs",
        "",
        {"web/Cargo.toml": f'[package]\nname = "web"\n{NEEDS_TEXT}'},
    ),
    "a cfg module": crate(OUT_OF_REACH, "#[cfg(windows)]\nmod a;\n", {"src/a.rs": PUB}),
    "a cfg function": crate(OUT_OF_REACH, "mod a;\n", {"src/a.rs": f"#[cfg(windows)]\n{PUB}"}),
    "a cfg file": crate(OUT_OF_REACH, "mod a;\n", {"src/a.rs": f"#![cfg(windows)]\n{PUB}"}),
    "cfg twins": crate(
        "use crate::a::slug;",
        "mod a;\n",
        {"src/a.rs": f"#[cfg(windows)]\n{PUB}#[cfg(not(windows))]\npub fn slug() {{}}\n"},
    ),
    "the same cfg": crate(
        "use crate::a::slug;",
        "#[cfg(unix)]\nmod a;\n#[cfg(unix)]\nmod b;\n",
        {"src/a.rs": PUB},
        "src/b.rs",
    ),
    "a feature that is off": crates(OUT_OF_REACH, NEEDS_TEXT, GATED, "[features]\nx = []\n"),
    "a default feature": crates(
        "use text::a::slug;", NEEDS_TEXT, GATED, '[features]\ndefault = ["x"]\nx = []\n'
    ),
    "a chosen feature": crates(
        "use text::a::slug;", NEEDS_TEXT + 'text.features = ["x"]\n', GATED, "[features]\nx = []\n"
    ),
    "no linkable library": crates(
        OUT_OF_REACH, NEEDS_TEXT, text='[lib]\ncrate-type = ["cdylib"]\n'
    ),
    "a library to add": crates("use text::slug; // first add text to web/Cargo.toml", ""),
    "a cycle": crates(OUT_OF_REACH, "", text='[dependencies]\nweb.path = "../web"\n'),
    "a test file": crate(OUT_OF_REACH, "", {"tests/a.rs": PUB}, "tests/b.rs"),
    "test support": crate(
        "use crate::common::slug;",
        "",
        {"tests/common/mod.rs": PUB, "tests/b.rs": "mod common;\n"},
        "tests/b.rs",
    ),
}


def pyproject(name, *needs, rest=""):
    return f'[project]\nname = "{name}"\ndependencies = {json.dumps(needs)}\n{rest}'


def projects(expected, text, web=(), more=None):
    files = {
        "text/pyproject.toml": text,
        "text/src/text/a.py": "@@",
        "web/pyproject.toml": pyproject("web", *web, rest='description = "shop-text for a site"\n'),
    }
    return Case(files | (more or {}), "web/src/web/b.py", expected)


FROM_TEXT = "from text.a import slug"
PYTHON = {
    "a dependency": projects(FROM_TEXT, pyproject("shop-text"), ["Shop_Text>=1"]),
    "a library to add": projects(
        f"{FROM_TEXT}  # first add shop-text to web/pyproject.toml", pyproject("shop-text")
    ),
    "a cycle": projects(
        OUT_OF_REACH,
        pyproject("shop-text", "ui"),
        more={"ui/pyproject.toml": pyproject("ui", "web")},
    ),
    "an app": projects(OUT_OF_REACH, pyproject("shop-text", rest="[tool.uv]\npackage = false\n")),
    "a test project": Case(
        {
            "e2e/pyproject.toml": pyproject("e2e"),
            "e2e/kit.py": "@@",
            "web/pyproject.toml": pyproject("web"),
        },
        "web/tests/test_b.py",
        OUT_OF_REACH,
    ),
    "a cycle of modules": Case(
        {
            "shop/__init__.py": "",
            "shop/a.py": "from .c import LIMIT\n@@",
            "shop/c.py": "from shop.b import LIMIT\n",
            "shop/b.py": "LIMIT = 3\n",
        },
        "shop/b.py",
        OUT_OF_REACH,
    ),
    "a module named setup": Case(
        {
            "pyproject.toml": pyproject("shop"),
            **dict.fromkeys(("shop/__init__.py", "shop/web/__init__.py", "shop/web/setup.py"), ""),
            "shop/a.py": "@@",
        },
        "shop/web/b.py",
        "from shop.a import slug",
    ),
    "an import for types": Case(
        {"shop/__init__.py": "", "shop/a.py": "if False:\n    from shop import b\n@@"},
        "shop/b.py",
        "from shop.a import slug",
    ),
    "a suite": Case({"tests/test_a.py": "@@"}, "tests/test_b.py", OUT_OF_REACH),
    "conftest": Case({"tests/conftest.py": "@@"}, "tests/test_b.py", OUT_OF_REACH),
    "test support": Case({"tests/kit.py": "@@"}, "tests/test_b.py", "from tests.kit import slug"),
}
CASES = {
    f"{lang}: {name}": case
    for lang, cases in {"js": JAVASCRIPT, "go": GO, "rust": RUST, "py": PYTHON}.items()
    for name, case in cases.items()
}


@pytest.mark.parametrize("name", CASES)
def test_the_line_that_a_copy_is_told(project, name):
    assert CASES[name].outcome(project) == CASES[name].expected


def ready(cases):
    return [name for name, case in cases.items() if case.is_ready]


@pytest.mark.tools
@pytest.mark.parametrize("name", ready(JAVASCRIPT))
def test_node_or_tsc_takes_it(project, name):
    case = JAVASCRIPT[name]
    line = case.outcome(project)
    project.write({case.caller: f"{line}\nslug();\n"})
    for link, target in case.links.items():
        (project.root / link).parent.mkdir()
        (project.root / link).symlink_to(project.root / target)
    if case.caller.endswith("ts"):
        project.run("tsc", "--project", "web" if "web/tsconfig.json" in case.files else ".")
    else:
        project.run("node", case.caller)


@pytest.fixture(scope="session")
def go_cache(tmp_path_factory):
    return str(tmp_path_factory.mktemp("go"))


@pytest.mark.tools
@pytest.mark.parametrize("name", ready(GO))
def test_go_takes_it(project, name, go_cache):
    case = GO[name]
    line = case.outcome(project)
    owner = "" if line == SAME_PACKAGE else line.rstrip('"').rpartition("/")[2] + "."
    project.write({case.caller: f"{case.files[case.caller]}{line}\n\nvar _ = {owner}Slug\n"})
    target = case.caller if "ignore" in case.files[case.caller] else "./..."
    project.run("go", "vet", target, env={**OFFLINE_GO, "GOOS": "linux", "GOCACHE": go_cache})


@pytest.mark.tools
@pytest.mark.parametrize("name", ready(RUST))
def test_cargo_takes_it(project, name):
    case = RUST[name]
    line = case.outcome(project)
    project.write({case.caller: f"{case.files.get(case.caller, '')}{line}\n"})
    project.run("cargo", "check", "--offline", "--quiet", "--all-targets", env=RUSTUP)


@pytest.mark.tools
@pytest.mark.parametrize("name", ready(PYTHON))
def test_python_takes_it(project, name):
    case = PYTHON[name]
    project.write({case.caller: f"{case.outcome(project)}\nslug('')\n"})
    project.run(sys.executable, case.caller, env={"PYTHONPATH": ".:text/src"})


@pytest.mark.parametrize(
    "name",
    [
        *("js: a suite", "js: a suite by its content", "go: windows only", "go: no module"),
        *("go: a test file", "rust: a cfg module", "rust: not declared", "py: a suite"),
    ],
)
def test_show_has_no_line_that_may_fail(project, name):
    CASES[name].write(project)
    [listed] = project.fn_json("list", "--all")
    assert project.fn_json("show", listed["id"])["usage"] in ("", f"fn show {listed['id']}")


@pytest.mark.parametrize(
    ("name", "usage"),
    [
        ("js: a null export", imported("./text/src/a.js")),
        ("go: twins", IMPORT_TEXT),
        ("rust: path", "use crate::a::slug;"),
        ("rust: a default feature", "use text::a::slug;"),
    ],
)
def test_the_line_in_a_listing(project, name, usage):
    CASES[name].write(project)
    assert {listed["usage"] for listed in project.fn_json("list")} == {usage}


@pytest.mark.tools
def test_a_helper_for_inline_tests_is_used_only_by_them(project):
    tests = "#[cfg(test)]\nmod tests {\n%s}\n"
    case = crate("", "#[cfg(test)]\nmod kit;\n", {"src/kit.rs": PUB})
    case.write(project).commit()
    project.write({case.caller: tests % case.function("tidy")})
    [finding] = project.fn_json("check", status=None)["findings"]
    line = finding["existing"][0]["usage"]
    assert line == "#[cfg(test)] use crate::kit::slug;"
    project.write({case.caller: f"{line}\n"})
    project.run("cargo", "check", "--offline", "--quiet", "--all-targets", env=RUSTUP)


@pytest.mark.parametrize(
    "case",
    [
        crates("", "", text='[dependencies]\nfar.path = "/no/such/crate"\n'),
        crates("", "dependencies = 3\n[target]\nx = 1\n[[bin]]\npath = 1\n", text="[lib"),
        go("", {"go.work": "use /no/such/module\n", "text/a.go": f"// +build (\n\n{TEXT}"}),
        workspace(
            "b.ts", "", more={"web/tsconfig.json": '{"extends": 1, "include": {}}'}, exports=[1]
        ),
        projects("", '[project]\nname = "text"\ndependencies = [1, {}]\n[tool]\nuv = 1\n'),
    ],
)
def test_an_odd_manifest_costs_no_finding(project, case):
    assert case.finding(project)["advice"]


def test_a_card_keeps_the_line_of_a_function_named_like_a_test(project):
    source = {"functions/net/test_port.py": "def test_port():\n    return 'open'\n"}
    project.write({**source, "functions/net/test_port.md": card("test_port", domain="net")})
    assert "open" in project.fn("run", "test_port_py_net").stdout


def test_a_hint_has_no_line_that_would_fail(project):
    case = JAVASCRIPT["a module into cjs"]
    case.finding(project)
    copy = project.read(case.caller)
    (project.root / case.caller).unlink()
    project.fn("init")
    hint = Agent(project).write(case.caller, copy)
    assert "Call `slug` instead." in hint and "Import:" not in hint


def test_the_first_step_is_told_where_nothing_is_imported(project):
    files = {
        "a/src/main/kotlin/x/A.kt": "package x\n@@",
        "b/src/main/kotlin/x/B.kt": "package x\n",
        "a/build.gradle.kts": "",
        "b/build.gradle.kts": "",
    }
    advice = Case(files, "b/src/main/kotlin/x/B.kt", "").finding(project)["advice"]
    assert advice == "Call `slug` instead, but first add a to b/build.gradle.kts."
