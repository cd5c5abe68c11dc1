"""What could change behaviour stays, and the reason names the place."""

import pytest

from tests.refactor.javascript.trees import (
    COMMON,
    COMMON_KEEPER,
    COMMON_USE,
    COPY,
    KEEPER,
    MODULES,
    SLUG,
    TO_SLUG,
    arrow,
    function,
)
from tests.refactor.merging import refusal

RUN = f'{SLUG}\nconsole.log(slug("x"));\n'  # it exports nothing, so it is never the keeper
LISTED = '{"name": "lib", "type": "module", "exports": "./index.js"}'
TEST = f'{SLUG}\ntest("a", () => slug("x"));\n'


def pair(keeper=KEEPER, copy=RUN, a="a.js", b="b.js"):
    return {**MODULES, a: keeper, b: copy}


def using(line):
    return pair(copy=f"{RUN}{line}\n")


CASES = {
    "prints": (pair(f'console.log("a");\n{KEEPER}'), "acts on import", "a.js:1"),
    "reads the environment": (
        pair(f"export const port = process.env.PORT;\n{KEEPER}"),
        "acts on import",
        "a.js:1",
    ),
    "loads what acts": (
        pair(f'export * from "./c.js";\n{KEEPER}') | {"c.js": "export const db = connect();\n"},
        "acts on import",
        "c.js:1",
    ),
    "styles": (pair(f'import "./a.css";\n{KEEPER}') | {"a.css": ""}, "acts on import", "a.css"),
    "builtin": (pair(f'import fs from "node:fs";\n{KEEPER}'), "build", "Node's own modules"),
    "package": (pair(f'import "server-only";\n{KEEPER}'), "build", "`server-only`"),
    "client": (pair(f'"use client";\n{KEEPER}'), "build", "'use client'"),
    "server": (pair(f'"use server";\n{KEEPER}'), "out of reach", "a.js"),
    "route": (pair(a="app/x/route.js"), "out of reach", "app/x/route.js"),
    "server code": (pair(a="server/a.js", b="web/b.js"), "build", "server/"),
    "cycle": (
        pair(f'import "./c.js";\n{KEEPER}') | {"c.js": 'export * from "./b.js";\n'},
        "cycle",
        "a.js imports b.js",
    ),
    "called early in a cycle": (
        pair(copy=f'import "./c.js";\n{RUN}') | {"c.js": 'import "./b.js";\nstart();\n'},
        "cycle",
        "c.js",
    ),
    "property": (using("slug.cache = {};"), "state", "b.js:9"),
    "set again": (using("slug = null;"), "state", "b.js:9"),
    "name": (using("console.log(slug.name);"), "reflection", "b.js:9"),
    "source": (using("page.evaluate(slug);"), "reflection", "b.js:9"),
    "identity": (using("console.log(other === slug);"), "reflection", "b.js:9"),
    "eval": (using('eval("slug");'), "reflection", "b.js:9"),
    "handed on under its name": (pair(copy=f"{TO_SLUG}\nadd(toSlug);\n"), "reflection", "its name"),
    "its name is read elsewhere": (
        pair(copy=f"{TO_SLUG}\nexport const all = [toSlug];\nstart();\n")
        | {"c.js": 'import { all } from "./b.js";\nshow(all[0].name);\n'}
        | {"a.js": f"{KEEPER}export const own = [slug];\n"},
        "reflection",
        "its name",
    ),
    "in a mock": (
        pair(
            copy=f'{SLUG}\nvi.mock("x", () => ({{ a: slug("x") }}));\n',
            a="test/a.js",
            b="b.test.js",
        ),
        "order",
        "b.test.js:8",
    ),
    "both handed on": (
        pair(f"{KEEPER}export const all = [slug];\n", f"{SLUG}\nadd(slug);\n"),
        "reflection",
        "its identity",
    ),
    "mocked": (
        pair() | {"b.test.js": 'import "./b.js";\nvi.mock("./a.js");\n'},
        "reflection",
        "b.test.js mocks a.js",
    ),
    "spied on": (pair() | {"a.test.js": 'vi.spyOn(a, "slug");\n'}, "reflection", "a.test.js"),
    "overloads": (
        pair(KEEPER, f"export {{}};\nfunction slug(text: string);\n{RUN}", "a.ts", "b.ts"),
        "name",
        "overloads",
    ),
    "declaration file": (pair(COPY) | {"a.d.ts": ""}, "build", "a.d.ts"),
    "barrel has the name": (
        pair(COPY)
        | {"index.js": 'export * from "./a.js";\nexport * from "./c.js";\n'}
        | {"c.js": "export const slug = 1;\n"},
        "name",
        "index.js",
    ),
    "public entry": (
        pair(COPY) | {"package.json": LISTED, "index.js": 'export * from "./a.js";\n'},
        "out of reach",
        "index.js",
    ),
    "exports are listed": (
        pair(COPY) | {"c.js": 'import * as all from "./a.js";\nrun(Object.values(all));\n'},
        "reflection",
        "c.js",
    ),
    "strict": (
        pair(f'"use strict";\n{COMMON_KEEPER}', SLUG + COMMON_USE) | COMMON,
        "build",
        "strict mode",
    ),
    "exports that are a thing": (
        pair(*[f"{SLUG}\nmodule.exports = {{ meta: {{}}, create: () => slug() }};\n"] * 2) | COMMON,
        "layout",
        "a.js:8",
    ),
    "module systems": (pair(KEEPER, SLUG + COMMON_USE, b="b.cjs"), "build", "ES module"),
    "TypeScript": (pair(a="a.ts"), "build", "TypeScript"),
    "another project": (
        pair(KEEPER, COPY, "x/a.ts", "y/b.ts")
        | dict.fromkeys(("x/tsconfig.json", "y/tsconfig.json"), "{}"),
        "build",
        "tsconfig",
    ),
    "another package": (
        pair(a="lib/a.js") | {"lib/package.json": LISTED},
        "dependency",
        "lib/a.js",
    ),
    "the inside of another package": (
        pair(a="lib/a.js")
        | {"lib/package.json": '{"name": "lib", "type": "module"}'}
        | {"package.json": '{"name": "app", "type": "module", "dependencies": {"lib": "*"}}'},
        "out of reach",
        "lib/a.js",
    ),
    "classic script": (pair() | {"package.json": "{}"}, "script", "b.js"),
    "stand-alone": (pair(copy=f"#!/usr/bin/env node\n{RUN}"), "script", "b.js"),
    "entry points": (pair(RUN), "script", "a.js"),
    "test cases": (pair(TEST, TEST, "a.test.js", "b.test.js"), "tests", "a.test.js"),
    "dead zone": (
        {**MODULES, "a.js": f'{TO_SLUG}toSlug("x");\nf((toSlug) => slug());\nexport {arrow()}'},
        "order",
        "a.js",
    ),
    "shadowed in one file": (
        {**MODULES, "a.js": f"{KEEPER}{TO_SLUG}f((slug) => toSlug(), (toSlug) => slug());\n"},
        "name",
        "a.js",
    ),
    "no semicolon before a bracket": (
        pair(copy=f'const all = []\n{SLUG}(() => slug("x"))()\n'.replace(";", "")),
        "layout",
        "semicolon",
    ),
    "exported whole, with properties": (
        pair(*[f"{SLUG}\nmodule.exports = slug;\nmodule.exports.version = 1;\n"] * 2) | COMMON,
        "state",
        "gives it properties",
    ),
    "in a script tag": (
        pair() | {"index.html": '<script defer src="./b.js"></script>\n'},
        "script",
        "b.js is a classic script",
    ),
    "compiled to two module systems": (
        pair(KEEPER, f"export {{}};\n{RUN}", "a.mts", "b.ts") | COMMON,
        "build",
        "ES module",
    ),
    "only one has properties": (
        pair(*[f"{SLUG}\nmodule.exports = slug;\n{more}" for more in ("module.exports.v = 1;", "")])
        | COMMON,
        "state",
        "gives it properties",
    ),
    "spread into its exports": (
        pair(*[f"{SLUG}\nmodule.exports = {{ ...base, link: () => slug() }};\n"] * 2) | COMMON,
        "name",
        "spreads",
    ),
    "two ideas": (
        {**MODULES, "a.js": f"export {function('viewKey')}\nexport {function('editKey')}"},
        "name",
        "on purpose",
    ),
}


@pytest.mark.parametrize(("tree", "cause", "said"), CASES.values(), ids=CASES)
def test_refusal(project, tree, cause, said):
    found, reason = refusal(project, tree)
    assert (found, said in reason) == (cause, True), reason
