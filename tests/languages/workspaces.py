"""Small repositories, and the line that a new file in each needs to call a function.

`test_import_lines` checks the spelling. `test_real_tools` has the real compilers take each line.
"""

import json
import os

from fn_registry.languages.shared import invocation, reach

# The scratch HOME would hide rustup's toolchains.
RUSTUP = {"RUSTUP_HOME": os.environ.get("RUSTUP_HOME") or os.path.expanduser("~/.rustup")}
OFFLINE_GO = {"GOPROXY": "off", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}


def package(name, **fields):
    return json.dumps({"name": name, "version": "1.0.0", **fields})


def tsconfig(**options):
    options = {"strict": True, "noEmit": True, "types": [], **options}
    return (
        f'// Comments and trailing commas are usual.\n{{"compilerOptions": {json.dumps(options)},}}'
    )


def exported(name):
    return f"export function {name}() {{}}\n"


NODE = {"module": "nodenext"}
BUNDLER = {"module": "esnext", "moduleResolution": "bundler"}

TYPESCRIPT = {
    "package.json": package("shop", private=True, workspaces=["packages/*", "apps/*"]),
    "packages/text/package.json": package(
        "@shop/text", type="module", exports={".": "./src/index.ts", "./case/*": "./src/case/*.ts"}
    ),
    "packages/text/tsconfig.json": tsconfig(**NODE),
    "packages/text/src/index.ts": (
        'export { slug } from "./slug.js"\nexport * from "./pad/index.js"\n'
    ),
    "packages/text/src/slug.ts": exported("slug") + exported("hidden"),
    "packages/text/src/pad/index.ts": 'export * from "./left.js"\n',
    "packages/text/src/pad/left.ts": exported("padLeft"),
    "packages/text/src/case/upper.ts": exported("upper"),
    "apps/web/package.json": package("web", type="module", dependencies={"@shop/text": "*"}),
    "apps/web/tsconfig.json": tsconfig(**BUNDLER, paths={"@/*": ["./src/*"]}),
    "apps/web/src/lib/utils.ts": exported("cn"),
    "apps/web/src/lib/dates.ts": exported("day"),
    "apps/web/src/pages/home.ts": 'import { cn } from "@/lib/utils"\nimport { nav } from "./nav"\n',
    "apps/web/src/pages/nav.ts": exported("nav") + exported("crumbs"),
    "apps/api/package.json": package("api", type="module"),
    "apps/api/tsconfig.json": tsconfig(**NODE, allowImportingTsExtensions=True),
    "apps/api/src/db.ts": exported("query"),
    "apps/api/src/log.ts": exported("log"),
    "apps/api/src/routes/a.ts": 'import { query } from "../db.ts"\n',
}
GO = {
    "go.work": "go 1.21\n\nuse (\n\t./app\n\t./lib // shared\n)\n",
    "lib/go.mod": "module x.example/lib\n\ngo 1.21\n",
    "lib/v2/a.go": "package wire\n\nfunc Send() {}\n",
    "app/go.mod": "module x.example/app\n\ngo 1.21\n",
    "app/base/a.go": "package base\n\nfunc Base() {}\n",
    "app/base/b_test.go": "package base_test\n",
    "app/middle/a.go": 'package middle\n\nimport "x.example/app/base"\n\nvar X = base.Base\n',
    "app/top/a.go": 'package top\n\nimport _ "x.example/app/middle"\n\nfunc Top() {}\n',
    "app/top/tools.go": "//go:build tools && (linux || darwin)\n\npackage top\n\nfunc Tool() {}\n",
    "app/top/_old.go": "package top\n\nfunc Old() {}\n",
    "app/cmd/serve/main.go": 'package main\n\nfunc main() { println("serve") }\n',
    "app/gen.go": (
        '//go:build ignore\n\npackage main\n\nimport _ "x.example/app/base"\n\n'
        'func main() { println("gen") }\n'
    ),
    "alone/go.mod": "module x.example/alone\n\ngo 1.21\n",
    "alone/main.go": 'package main\n\nfunc main() { println("alone") }\n',
}
RUST = {
    "Cargo.toml": '[workspace]\nresolver = "2"\nmembers = ["text", "app"]\n',
    "text/Cargo.toml": '[package]\nname = "shop-text"\nedition = "2021"\n',
    "text/src/lib.rs": "pub mod open;\nmod inner;\npub use inner::{shown};\n",
    "text/src/open/mod.rs": "mod deep;\npub fn slug() {}\npub mod near { pub fn pad() {} }\n",
    "text/src/open/deep.rs": "pub fn sunk() {}\n",
    "text/src/inner.rs": "pub fn shown() {}\npub(crate) fn kept() {}\n",
    "app/Cargo.toml": (
        '[package]\nname = "app"\nedition = "2021"\n[dependencies]\nshop-text.path = "../text"\n'
    ),
    "app/src/main.rs": "fn main() {}\n",
}
JAVA = {
    "src/main/java/com/example/text/Slugs.java": (
        "package com.example.text;\npublic class Slugs {\n  public static void slug() {}\n"
        "  public static class Inner { public static void pad() {} }\n  static void kept() {}\n}\n"
    ),
}
PYTHON = {
    "acme/core/__init__.py": "from acme.core.util import shown\n",
    "acme/core/util.py": "def slug(): ...\ndef shown(): ...\n",
    "acme/web/__init__.py": "",
    "acme/web/views.py": "from acme.core import shown\n",
    "backend/app/__init__.py": "",
    "backend/app/db.py": "def query(): ...\n",
    "my-tools/load.py": "def load(): ...\n",
}
C = {
    "include/shop/text.h": "int slug(void);\n",
    "src/text.c": "#include <shop/text.h>\nint slug(void) { return 0; }\n",
    "src/util/pad.h": "static inline int pad(void) { return 0; }\n",
}

# The repository, the function, the new file, and its line: None where it cannot reach it.
CASES = {
    "ts": (
        TYPESCRIPT,
        [
            ("slug", "apps/web/src/a.ts", 'import { slug } from "@shop/text"'),
            ("padLeft", "apps/web/src/b.ts", 'import { padLeft } from "@shop/text"'),
            ("upper", "apps/web/src/c.ts", 'import { upper } from "@shop/text/case/upper"'),
            ("hidden", "apps/web/src/d.ts", None),
            ("hidden", "packages/text/src/pad/a.ts", 'import { hidden } from "../slug.js"'),
            ("cn", "apps/web/src/pages/deep/a.ts", 'import { cn } from "@/lib/utils"'),
            ("day", "apps/web/src/pages/b.ts", 'import { day } from "@/lib/dates"'),
            ("crumbs", "apps/web/src/pages/c.ts", 'import { crumbs } from "./nav"'),
            ("log", "apps/api/src/routes/b.ts", 'import { log } from "../log.ts"'),
            (
                "slug",
                "apps/api/src/a.ts",
                'import { slug } from "@shop/text"'
                " // first add @shop/text to apps/api/package.json",
            ),
        ],
    ),
    "go": (
        GO,
        [
            ("Send", "app/top/b.go", 'import wire "x.example/lib/v2"'),
            ("Base", "app/top/c.go", 'import "x.example/app/base"'),
            ("Base", "app/base/c.go", "// same package: call Base, with no import"),
            ("Base", "app/base/b_test.go", 'import "x.example/app/base"'),
            ("Top", "app/base/d.go", None),  # top imports middle, which imports base
            ("Tool", "app/top/d.go", None),
            (
                "Send",
                "alone/a.go",
                'import wire "x.example/lib/v2" // first require x.example/lib in alone/go.mod',
            ),
        ],
    ),
    "rust": (
        RUST,
        [
            ("slug", "app/src/main.rs", "use shop_text::open::slug;"),
            ("pad", "app/src/main.rs", "use shop_text::open::near::pad;"),
            ("shown", "app/src/main.rs", "use shop_text::shown;"),
            ("kept", "text/src/open/deep.rs", "use crate::inner::kept;"),
            ("sunk", "text/src/open/mod.rs", "use crate::open::deep::sunk;"),
            ("sunk", "text/src/inner.rs", None),
        ],
    ),
    "java": (
        JAVA,
        [
            (
                "Slugs.slug",
                "src/main/java/com/example/web/A.java",
                "import com.example.text.Slugs;",
            ),
            ("Slugs.Inner.pad", "src/main/java/app/B.java", "import com.example.text.Slugs;"),
            (
                "Slugs.kept",
                "src/test/java/com/example/text/C.java",
                "// same package: call Slugs.kept, with no import",
            ),
            ("Slugs.kept", "src/main/java/com/example/web/D.java", None),
        ],
    ),
    "py": (
        PYTHON,
        [
            ("slug", "acme/web/a.py", "from acme.core.util import slug"),
            ("shown", "acme/web/b.py", "from acme.core import shown"),
            ("query", "backend/app/c.py", "from app.db import query"),
            ("load", "d.py", "import sys; sys.path.append('my-tools'); from load import load"),
        ],
    ),
    "c": (
        C,
        [
            ("slug", "src/a.c", "#include <shop/text.h>"),
            ("pad", "src/net/b.c", '#include "../util/pad.h"'),
        ],
    ),
}


def printed_lines(project, lang):
    """Each case, with the line that fn gives in place of the expected one."""
    files, cases = CASES[lang]
    project.write(files).refresh()
    with project.workspace.index() as index:
        entries = index.by_symbol([symbol for symbol, *_ in cases], unlisted=True)
    by_symbol, repo = {entry.symbol: entry for entry in entries}, project.repo

    def line(entry, path):
        return invocation.in_file(entry, path, repo) if reach.can_use(entry, path, repo) else None

    return [(symbol, path, line(by_symbol[symbol], path)) for symbol, path, _ in cases]
