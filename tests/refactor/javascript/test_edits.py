"""The exact text that a merge leaves."""

import pytest

from tests.refactor.javascript.trees import (
    BODY,
    COMMON,
    COMMON_KEEPER,
    COMMON_USE,
    COPY,
    IMPORT,
    KEEPER,
    MODULES,
    PRETTIER,
    REQUIRE,
    SLUG,
    TO_SLUG,
    TYPED,
    USE,
    USE_OTHER,
    arrow,
    function,
)
from tests.refactor.merging import merge_all, merge_change

ONE = "export const one = 1;\n"
OTHERS = dict.fromkeys(("0.js", "c.js"), ONE)
LONG = "aRatherLongNameForWhatIsOnlyASmallThing"

# The text of b.js before and after, where a.js exports `slug`.
CALLERS = {
    "plain": (COPY, f"{IMPORT}\n{USE}"),
    "arrow": (f"{arrow()}\n{USE}", f"{IMPORT}\n{USE}"),
    "renamed": (f"{TO_SLUG}\n{USE_OTHER}", f"{IMPORT}\n{USE}"),
    "unused": (f"{ONE}\n{SLUG}", ONE),
    "name is taken": (
        f"{TO_SLUG}\nexport const link = (slug) => toSlug(slug);\n",
        'import { slug as toSlug } from "./a.js";\n\nexport const link = (slug) => toSlug(slug);\n',
    ),
    "an inner namesake stays": (
        f"{TO_SLUG}\n{USE_OTHER}export const f = ({{ toSlug }}) => toSlug();\n",
        f"{IMPORT}\n{USE}export const f = ({{ toSlug }}) => toSlug();\n",
    ),
    "comment goes, heading stays": (
        f"{USE}\n// --- Helpers ---\n// A copy of a.js.\n{SLUG}\n{ONE}",
        f"{IMPORT}\n{USE}\n// --- Helpers ---\n\n{ONE}",
    ),
    "licence and directive": (
        f'// Copyright Someone\n\n"use client";\n\n{COPY}',
        f'// Copyright Someone\n\n"use client";\n\n{IMPORT}\n{USE}',
    ),
    "pragma": (f"// @ts-check\n{COPY}", f"// @ts-check\n\n{IMPORT}\n{USE}"),
    "joins an import": (
        f'import {{ one, two }} from "./a.js";\n\n{COPY}',
        f'import {{ one, slug, two }} from "./a.js";\n\n{USE}',
    ),
    "joins a broken import": (
        f'import {{\n  one, // why\n  two,\n}} from "./a.js";\n\n{COPY}',
        f'import {{\n  one, // why\n  slug,\n  two,\n}} from "./a.js";\n\n{USE}',
    ),
    "through the whole module": (
        f'import * as a from "./a.js";\n\n{COPY}',
        f'import * as a from "./a.js";\n\n{USE.replace("slug", "a.slug")}',
    ),
    "joins a default import": (
        f'import a from "./a.js";\n\n{COPY}',
        f'import a, {{ slug }} from "./a.js";\n\n{USE}',
    ),
    "sorted, in its quotes": (
        f"import x from './0.js'\nimport y from './c.js'\n\n{SLUG}\n{USE[:-2]}\n".replace(";", ""),
        "import x from './0.js'\nimport { slug } from './a.js'\nimport y from './c.js'\n\n"
        f"{USE[:-2]}\n",
    ),
    "a group of its own": (
        f'import fs from "node:fs";\n\nimport x from "x";\n\n{COPY}',
        f'import fs from "node:fs";\n\nimport x from "x";\n\n{IMPORT}\n{USE}',
    ),
    "exported": (
        f"{ONE}\nexport {TO_SLUG}",
        f'{ONE}\nexport {{ slug as toSlug }} from "./a.js";\n',
    ),
    "exported and used": (f"export {COPY}", f"{IMPORT}\nexport {{ slug }};\n\n{USE}"),
    "in an export list": (
        f"{TO_SLUG}\nexport {{ toSlug }};\n",
        'import { slug as toSlug } from "./a.js";\n\nexport { toSlug };\n',
    ),
    "default": (
        f"{ONE}\nexport default {TO_SLUG}",
        f'{ONE}\nexport {{ slug as default }} from "./a.js";\n',
    ),
    "the file's name": (
        f"// src/b.js\n// Makes links.\n{COPY}",
        f"// src/b.js\n// Makes links.\n\n{IMPORT}\n{USE}",
    ),
    "how to run it": (
        f"// Makes links.\n// Usage: node b.js\n{COPY}",
        f"// Makes links.\n// Usage: node b.js\n\n{IMPORT}\n{USE}",
    ),
    "after what sets things up": (
        f'import "./c.js";\n\n{COPY}',
        f'import "./c.js";\n{IMPORT}\n{USE}',
    ),
    "renamed shorthand": (
        f"{TO_SLUG}\nexport const all = {{ toSlug }};\n",
        f"{IMPORT}\nexport const all = {{ toSlug: slug }};\n",
    ),
    "shorthand": (
        f"{SLUG}\nexport const all = {{ slug }};\n",
        f"{IMPORT}\nexport const all = {{ slug }};\n",
    ),
}


@pytest.mark.parametrize(("before", "after"), CALLERS.values(), ids=CALLERS)
def test_callers(project, before, after):
    merge_all(project, {**MODULES, **OTHERS, "a.js": KEEPER, "b.js": before})
    assert (project.read("a.js"), project.read("b.js")) == (KEEPER, after)


def _with(code, old="text.trim()"):
    return SLUG.replace(old, code)


WITH_HELPERS = (
    'import { basename } from "node:path";\n\nconst LIMIT = 40;\n\n'
    "const bare = (name) => basename(name);\n\n"
)
HELPED = _with("bare(text)").replace("40", "LIMIT")
TYPED_SLUG = function(parameters="text: Title")
TITLE = 'import type { Title } from "@/types";\n'
DOC = "/**\n * Makes a name for an address out of any title.\n * @param {} the title\n */\n"
FROM_UTILS = ' from "../../text-utils.js";\n\n'
WIDE = f"text, {LONG}, somethingElse12"

# A tree, and the files that differ afterwards.
TREES = {
    "exports in place": (
        {**MODULES, "a.js": COPY, "b.js": COPY},
        {"a.js": f"export {COPY}", "b.js": f"{IMPORT}\n{USE}"},
    ),
    "no first alias where Node runs the output": (
        {**MODULES, "src/a.ts": KEEPER, "src/x/y/b.ts": COPY}
        | {
            "tsconfig.json": TYPED["tsconfig.json"].replace(
                '"paths', '"module": "NodeNext", "paths'
            )
        },
        {"src/x/y/b.ts": f"{IMPORT.replace('./', '../../')}\n{USE}"},
    ),
    "a module that can also be run": (
        {**COMMON, "a.js": f"{COMMON_KEEPER}if (require.main === module) main();\n"}
        | {"b.js": f"{SLUG}\n{COMMON_USE}"},
        {"b.js": f"{REQUIRE}\n{COMMON_USE}"},
    ),
    "require in a comment": (
        {**MODULES, "a.js": KEEPER, "b.js": f"{SLUG}\nslug(); // no require() here\n"},
        {"b.js": f"{IMPORT}\nslug(); // no require() here\n"},
    ),
    "exports in the list": (
        {**MODULES, "a.js": f"{SLUG}\nconst one = 1;\n\nexport {{ one }};\n", "b.js": COPY},
        {
            "a.js": f"{SLUG}\nconst one = 1;\n\nexport {{ one, slug }};\n",
            "b.js": f"{IMPORT}\n{USE}",
        },
    ),
    "wraps the header": (
        {
            **MODULES,
            **PRETTIER,
            **dict.fromkeys(("a.js", "b.js"), f"{function('slug', WIDE)}\n{USE}"),
        },
        {
            "a.js": f"export function slug(\n  text,\n  {LONG},\n  somethingElse12,\n)"
            f" {BODY}\n\n{USE}",
            "b.js": f"{IMPORT}\n{USE}",
        },
    ),
    "wraps the import": (
        {**MODULES, **PRETTIER, "a.js": KEEPER}
        | {"b.js": f'import {{ {LONG}, {"z" * 12} }} from "./a.js";\n\n{COPY}'},
        {"b.js": f'import {{\n  {LONG},\n  slug,\n  {"z" * 12},\n}} from "./a.js";\n\n{USE}'},
    ),
    "keeps a name that fits the line": (
        {**MODULES, **PRETTIER, "a.js": f"export {function(LONG + 'Too')}", "b.js": COPY},
        {"b.js": f'import {{ {LONG}Too as slug }} from "./a.js";\n\n{USE}'},
    ),
    "drops what only the copy used": (
        {
            **MODULES,
            "a.js": f"{WITH_HELPERS}export {HELPED}",
            "b.js": f"{WITH_HELPERS}{HELPED}\n{USE}",
        },
        {"b.js": f"{IMPORT}\n{USE}"},
    ),
    "alias and types": (
        {**TYPED, "src/types.ts": "export type Title = string;\n"}
        | {"src/lib/a.ts": f"{TITLE}\nexport {TYPED_SLUG}"}
        | {"src/web/b.ts": f"{TITLE}\n{TYPED_SLUG}\n{USE}"},
        {"src/web/b.ts": f'import {{ slug }} from "@/lib/a";\n\n{USE}'},
    ),
    "a cycle of types is none": (
        {**TYPED, "a.ts": f'import type {{ B }} from "./b";\n\n{KEEPER}', "b.ts": COPY},
        {"b.ts": f'import {{ slug }} from "./a";\n\n{USE}'},
    ),
    "the better comment": (
        {**MODULES, "a.js": f"// Slug.\n{KEEPER}"}
        | {"b.js": f"{USE}\n{DOC.format('title')}{SLUG.replace('text', 'title')}"},
        {"a.js": DOC.format("text") + KEEPER, "b.js": f"{IMPORT}\n{USE}"},
    ),
    "one file": (
        {**MODULES, "a.js": f"{KEEPER}\n{TO_SLUG}\n{USE_OTHER}"},
        {"a.js": f"{KEEPER}\n{USE}"},
    ),
    "CommonJS": (
        {**COMMON, "a.js": COMMON_KEEPER, "b.js": f"{SLUG}\n{COMMON_USE}"},
        {"b.js": f"{REQUIRE}\n{COMMON_USE}"},
    ),
    "CommonJS list": (
        {
            **COMMON,
            "a.js": f"{SLUG}\nmodule.exports = {{\n  ONE: 1\n}};\n",
            "b.js": f"{SLUG}\n{COMMON_USE}",
        },
        {
            "a.js": f"{SLUG}\nmodule.exports = {{\n  ONE: 1,\n  slug\n}};\n",
            "b.js": f"{REQUIRE}\n{COMMON_USE}",
        },
    ),
    "CommonJS names": (
        {**COMMON, **dict.fromkeys(("a.js", "b.js"), f"{SLUG}\n{COMMON_USE}")},
        {"a.js": f"{SLUG}\n{COMMON_USE}exports.slug = slug;\n", "b.js": f"{REQUIRE}\n{COMMON_USE}"},
    ),
    "CommonJS assignments": (
        {**COMMON, **dict.fromkeys(("a.js", "b.js"), f"exports.slug = (text) => {BODY};\n")},
        {"b.js": f"{REQUIRE}\nexports.slug = slug;\n"},
    ),
    "CommonJS default, with var": (
        {**COMMON, "a.js": f"{SLUG}\nmodule.exports = slug;\n"}
        | {"b.js": f"var fs = require('fs');\n\n{SLUG}\n{COMMON_USE}"},
        {"b.js": f"var fs = require('fs');\nvar slug = require('./a.js');\n\n{COMMON_USE}"},
    ),
    "required before a hoisted use": (
        {**COMMON, "a.js": COMMON_KEEPER}
        | {"b.js": f'console.log(slug("x"));\nconst a = require("./a.js");\n\n{SLUG}'},
        {"b.js": f'{REQUIRE}\nconsole.log(slug("x"));\nconst a = require("./a.js");\n'},
    ),
    "helpers for a topic, where routes cannot export": (
        {**MODULES, "text-utils.js": ONE}
        | dict.fromkeys(
            ("app/a/route.js", "app/b/route.js"), f"import {{ one }}{FROM_UTILS}{COPY}"
        ),
        {"text-utils.js": f"{ONE}\n{KEEPER}"}
        | dict.fromkeys(
            ("app/a/route.js", "app/b/route.js"), f"import {{ one, slug }}{FROM_UTILS}{USE}"
        ),
    ),
    "helpers among tests": (
        {**MODULES, "test/helpers.js": ONE}
        | dict.fromkeys(
            ("test/a.test.js", "test/b.test.js"), f'{SLUG}\ntest("a", () => slug("x"));\n'
        ),
        {"test/helpers.js": f"{ONE}\n{KEEPER}"}
        | dict.fromkeys(
            ("test/a.test.js", "test/b.test.js"),
            'import { slug } from "./helpers.js";\n\ntest("a", () => slug("x"));\n',
        ),
    ),
    "another package's entry": (
        {
            "lib/package.json": '{"name": "lib", "type": "module", "exports": "./a.js"}',
            "lib/a.js": KEEPER,
        }
        | {"web/package.json": '{"name": "web", "type": "module", "dependencies": {"lib": "*"}}'}
        | {"web/b.js": COPY},
        {"web/b.js": f'import {{ slug }} from "lib";\n\n{USE}'},
    ),
}


@pytest.mark.parametrize(("tree", "changed"), TREES.values(), ids=TREES)
def test_trees(project, tree, changed):
    merge_all(project, tree)
    assert {path: project.read(path) for path in tree} == tree | changed


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("  ", "\t"),
    "no final newline": lambda text: text.rstrip("\n"),
    "not ASCII": lambda text: text.replace("untitled", "größe").replace("link", "länk"),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_every_other_byte_stays(project, saved):
    before = f'import {{\n  one,\n}} from "./a.js";\n\n{COPY}'
    merge_all(project, {**MODULES, "a.js": saved(COPY).encode(), "b.js": saved(before).encode()})
    assert project.read("a.js") == saved(f"export {COPY}")
    assert project.read("b.js") == saved(f'import {{\n  one,\n  slug,\n}} from "./a.js";\n\n{USE}')


def test_into_a_new_file(project):
    copy = f"{WITH_HELPERS}{HELPED}\n{USE}"
    merge_all(
        project, {**MODULES, "a.js": copy, "b.js": copy}, into=str(project.root / "lib/text.js")
    )
    assert project.read("lib/text.js") == f"{WITH_HELPERS}export {HELPED}"
    for path in ("a.js", "b.js"):
        assert project.read(path) == f'import {{ slug }} from "./lib/text.js";\n\n{USE}'


def test_into_a_new_file_of_commonjs(project):
    copy = f'"use strict";\n\n{SLUG}\n{COMMON_USE}'
    merge_all(project, {"b.js": copy, "c.js": copy}, into=str(project.root / "a.js"))
    assert project.read("a.js") == f'"use strict";\n\n{COMMON_KEEPER}'
    assert project.read("b.js") == f'"use strict";\n\n{REQUIRE}\n{COMMON_USE}'


@pytest.mark.parametrize("end", [";", ""])
def test_a_block_becomes_a_call(project, end):
    steps = (f"  track(id, seen.get({n}), Date.now() - started[{n}]);\n" for n in range(12))
    start = "export function page(text, id) {\n" + "".join(steps)
    added = {"b.js": f"{start}{BODY[2:]}\n".replace(";", end)}
    merge_change(project, {**MODULES, "a.js": KEEPER}, added)
    assert project.read("b.js") == f"{IMPORT}\n{start}  return slug(text);\n}}\n".replace(";", end)


def test_a_long_call_is_wrapped(project):
    steps = (f"  track(id, seen.get({n}), Date.now() - started[{n}]);\n" for n in range(12))
    start = f"export function page({LONG}, id) {{\n" + "".join(steps)
    added = {"b.js": f"{start}{BODY[2:].replace('text', LONG)}\n"}
    merge_change(
        project, {**MODULES, **PRETTIER, "a.js": f"export {function(LONG + 'Too')}"}, added
    )
    assert project.read("b.js").endswith(f"  return {LONG}Too(\n    {LONG},\n  );\n}}\n")
