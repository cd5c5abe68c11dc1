import pytest


@pytest.mark.parametrize(
    ("source", "signature", "binding"),
    [
        (
            "export async function f<T>(a: T): Promise<T> {}",
            "async function f<T>(a: T): Promise<T>",
            "{ f }",
        ),
        ("export const f = a => a", "function f(a)", "{ f }"),
        ("export const n = 1, f = ((a) => a) as F", "function f(a)", "{ f }"),
        ("export function f(\n  a: A, // why\n  b = 1,\n) {}", "function f(a: A, b = 1)", "{ f }"),
        ("export function f(a: 1): 1\nexport function f(a) {}", "function f(a)", "{ f }"),
        ("export default function f() {}", "function f()", "f"),
        ("const f = () => 1\nexport default f", "function f()", "f"),
        ("export default () => 1", "function myUtil()", "myUtil"),
    ],
)
def test_each_way_to_export(read, source, signature, binding):
    [found] = read("lib/my-util.ts", source).values()
    assert (found.signature, found.native) == (signature, f'import {binding} from "./lib/my-util"')


@pytest.mark.parametrize(
    ("source", "binding"),
    [
        ("function f() {}\nmodule.exports = { f }", "{ f }"),
        ("module.exports = { f() {}, n: 1 }", "{ f }"),
        ("module.exports = function f() {}", "f"),
    ],
)
def test_common_js(read, source, binding):
    assert read("a.js", source)["f"].native == f'const {binding} = require("./a.js")'


def test_what_is_not_an_exported_function(read):
    source = (
        "function f() {}\nexport { f as g } from './b'\nexport const n = 1\nexport function _p() {}"
    )
    assert read("a.ts", source) == {}


@pytest.mark.parametrize(
    ("path", "beside", "specifier"),
    [
        ("a.ts", {"package.json": '{"type": "module"}'}, "./a.js"),
        ("a.ts", {"deno.json": "{}"}, "./a.ts"),
        ("a.mts", {}, "./a.mjs"),
    ],
)
def test_the_specifier_suits_the_module_system(read, path, beside, specifier):
    assert read(path, "export function f() {}", beside)["f"].native.endswith(f'"{specifier}"')


@pytest.mark.parametrize("path", ["a.tsx", "a.jsx", "a.js"])
def test_a_component_with_its_doc_comment_and_imports(read, path):
    source = (
        "import { used, unused } from 'x'\n/**\n * Draws it.\n * @param p its props\n */\n"
        "export const Box = (p) => <b>{used(p)}</b>\n"
    )
    box = read(path, source)["Box"]
    assert (box.name, box.description, box.line) == ("box", "Draws it.", 6)
    assert "import { used } from 'x'" in box.body and "unused" not in box.body
