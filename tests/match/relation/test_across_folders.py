"""Copies in `a/one` and `b/two`, and what their outside names mean there."""

# ruff: noqa: E501

import pytest

from fn_registry.languages.shared.neighbours import Neighbours
from fn_registry.match.code.relation import relate
from tests.match.relation.pairs import cases, related, whole

PYTHON = r'''
py same: import «os, re¦json, os»
def «f(path, n=1)¦g(p, k = 1)»:
    «"""Doc."""¦# note»
    try:
        with open(«path¦p», «"rb"¦'rb'») as «fh¦src»:
            return [«x¦y».strip() for «x¦y» in «fh¦src»][:«n¦k»]
    except OSError as «e¦err»:
        raise ValueError(f"bad {os.fspath(«path¦p»)}") from «e¦err»
py same: def f(a): return a * «1_000 + 0xFF¦1000 + 0xff»
py same: def f(a): return «u¦»"x" + «R¦r»"\d" + «F¦f»"{a}"
py same: def f(a):
    return «"""x"""¦"x"», «"{}"¦'{}'».format(a)
py same: from __future__ import annotations
from typing import «Any, List¦Any»
def f(«a¦b»: dict[str, Any], *«args¦rest», **«kw¦opts») -> list[str]:
    «def key(x): return x[0]¦def by(y): return y[0]»
    return sorted({«k: v for k, v in a¦p: q for p, q in b».items()}, key=«key¦by», **«kw¦opts»)
py same: def f(«a¦b»=[]): return len(«a¦b»)
py variant: from .util import h
def f(): return h()
py variant: import util
def f(): return util.h()
-- a/util.py
-- b/util.py
py variant: N = 1
«if X: N = 2¦»
def f(): return N
py variant: N = 1
«N += 1¦»
def f(): return N
py variant: «try:
    import ujson as json
except ImportError:
    import json¦import json»
def f(a): return json.loads(a)
py variant: N = 1
«if (N := load()): pass¦»
def f(): return N
py variant: N = 1
«class A:
    def set(self):
        global N
        N = 2¦»
def f(): return N
py variant: N = 1
«from .local import *¦»
def f(): return N
py variant: «from gzip import open¦»
def f(p): return open(p)
py variant: «from numpy import *¦»
def f(p): return sum(p)
py variant: «type T = int¦type T = str»
def f(p): return T
py variant: «with x() as (a, N): pass¦with y() as (a, N): pass»
def f(): return N
py variant: class «A¦B»:
    @staticmethod
    def f(o): return o.__n
py variant: «class A:
    @staticmethod
    def f(o): return o.__n¦def f(o): return o.__n»
py same: class «A¦B»:
    @staticmethod
    def f(o): return o.__name__
py variant: class A:
    max = «1¦2»
    def f(self, n=max): return n
py variant: N = 1
class A:
    N = «2¦3»
    def f(self, n=N): return n
py variant: def h(seen=[]):
    seen.append(1)
    return seen
def f(): return h()
py variant: def h(): return 1
h.calls = 0
def f(): return h.calls
py variant: def f():
    class «A¦B»: pass
    return «A¦B»
py variant: def f():
    class A:
        «x¦y» = 1
    return A
py variant: def f(a): return «"a\\n"¦"a\n"»
py variant: def f(a): return «1¦1.0»
py similar: def f(a): return («a,¦a»)
py similar: def f(a): return «a,¦a»
py similar: def f(a):
    «x,¦x» = a
    return x
py similar: def f(a):
    for x in a:
        if x: break
    «    ¦»else: print(1)
py similar: def f(a, b): return «(a < b) < 1¦a < b < 1»
py similar: def f(a, b): return «(yield a), b¦(yield a, b)»
py similar: def f(a, b): return h(«(a, b)¦a, b»)
py similar: def f(a, b): return {«a: b¦a, b»}
py similar: def f(a, b):
    assert «(a, b)¦a, b»
py similar: def f(a):
    x«: ¦ = »a
    return x
py variant: def f(a):
    «x¦y» = 1
    return a.query("n > @x")
'''

JAVASCRIPT = r"""
ts same: import { «a, readFile¦readFile, b» } from «"fs"¦'node:fs'»;
«/** Doc. */
export async function f(p: string): Promise<string[]> {¦async function g(path: string): Promise<string[]> { // note»
  try { const «t¦text» = await readFile(«p¦path», «"utf8"¦'utf8'»)«;¦»
    return «t¦text».split(«"\n"¦'\n'»).map(«(l) => l¦line => line».trim())
  } catch («e¦err») { throw new Error(`bad ${«e¦err»}`) }
}
ts same: function f(a: «{ x: string; y: 1 }¦{ x: string, y: 1, }») { return a }
ts same: function f(cb: («a¦b»: string) => void) { cb("") }
js same: function f(a) { return «1_000 * 0xFF¦1000 * 0xff» }
js same: function f(«a¦b», { n«¦: k» } = {}) { for (const [«x, y¦p, q»] of Object.entries(«a¦b»)) console.log(«x, y, n¦p, q, k») }
js same: const fs = require(«"fs"¦'node:fs'»)
function f(«a¦b») { return fs.existsSync(«a¦b») && require("os").EOL }
ts same: function f(«a¦b»: unknown): «a¦b» is string { return typeof «a¦b» === "string" }
ts same: function f<«A¦B» extends unknown[]>(«fn¦cb»: (...«a: A¦r: B») => void) { let «t¦h»: ReturnType<typeof setTimeout>; return (...«a: A¦r: B») => { «t¦h» = setTimeout(() => «fn(...a)¦cb(...r)») } }
js same: function f(a) { return «`x`¦"x"» }
js same: function f(a) { «outer¦outer»: for (const «x¦y» of a) { if («x¦y») continue outer } }
js variant: import { h } from "./util"; function f() { return h() }
js same: import { h } from "«../b¦.»/util"; function f() { return h() }
js variant: import { «a¦b» as h } from "x"; function f() { return h() }
js variant: function f() { return require("./util") }
js variant: function f() { return import("./util") }
js variant: function f(n) { return require(n) }
js variant: async function f(n) { return import(`./${n}.js`) }
js variant: «import fetch from "ky";¦» function f() { return fetch("x") }
js variant: if (x) { var N = «1¦2» } function f() { return N }
js variant: let h = require("x"); «function set(v) { h = v }¦»
function f() { return h() }
js variant: function h() { return 1 } «if (x) { h = wrap(h) }¦»
function f() { return h() }
js variant: function h() { return 1 }
function f() { return h.cache }
js variant: function f() { return f.cache }
js variant: const { a: { N } } = require("«x¦y»"); function f() { return N }
js variant: const { N = «1¦2» } = require("x"); function f() { return N }
js variant: const K = Symbol(); function f(o) { return o[K] }
ts variant: enum E { A = «1¦2» } function f() { return E.A }
ts variant: declare const N: «1¦2»; import h = require("«x¦y»"); function f() { return h() }
ts variant: namespace N { const k = «1¦2»;
  export function f() { return k }
}
js variant: function f(a) { return String.raw`«\"¦"»` }
js similar: function f(a) { return«
¦ »a }
js similar: function f(a, b) { a«;¦»
(b)() }
js similar: function f(a) { return «(new a()).b¦new (a().b)» }
js similar: function f(a) { return «new (a())¦new a()» }
js similar: function f(a) { return a «==¦===» 1 }
js similar: function f(a) { for («let¦var» i of a) h(() => i) }
js similar: function f(a) { return a.map(x => «({ x })¦{ x }») }
js similar: function f(a) { return «await ¦»a }
js similar: function f(a) { if (a)«;¦» h() }
js variant: function f(«a¦b») { return eval("a") }
js variant: const o = { f() { return this.a } }
"""

GO = r"""
go same: package «a¦b»
import («"os"; "fmt"; "strings"¦"fmt"; "strings"»)
«// F joins.
func F(xs []string, n int) (out string, err error)¦func g(l []string, k int) (s string, e error)» {
	for «i, x¦j, y» := range «xs¦l» { «// note¦»
		if «i > n¦j > k» { return "", fmt.Errorf(«"bad %q", x¦`bad %q`, y») }
		«out += strings.ToLower(x)¦s += strings.ToLower(y)»
	}
	return
}
go same: func f(a int) int { return a * «1_000¦1000» }
go same: import «u ¦»"net/url"
func f(s string) string { return «u¦url».QueryEscape(s) }
go same: type S struct{ name string }
func f(«name¦n» string) any { return []struct{ name string }{{name: «name¦n»}} }
go same: import "net/http"
func f(«a¦b» string) any { return &http.Server{Addr: «a¦b»} }
go same: import "sort"
func f[«T¦E» any](«a¦b» []«T¦E») { sort.Slice(«a¦b», func(«i, j¦x, y» int) bool { return «i < j¦x < y» }) }
go variant: func f() int { return limit }
go variant: package main
func f() int { return h() }
go variant: func f() Item { return Item{} }
go variant: func f() int { return limit }
-- a/c.go package p
const limit = 1
-- b/c.go package p
const limit = 2
go variant: func f(a, b int) int { return min(a, b) }
-- a/c.go package p
func min(a, b int) int { return 0 }
go variant: import "x/c"
func f(«A, B¦B, A» string) any { return c.M{A: 1} }
go similar: «//go:noinline
¦»func f() int { return 1 }
go same: «//nolint:all
¦»func f() int { return 1 }
go variant: /* «#define N 1¦#define N 2» */
import "C"
func f() int { return C.N }
go variant: import "«gopkg.in/yaml.v2¦gopkg.in/yaml.v3»"
func f() any { return yaml.Marshal }
go variant: import "errors"
var errNo = errors.New("no")
func f() error { return errNo }
go variant: func f() string { return «"a\n"¦`a\n`» }
go variant: func f() any { return «'a'¦"a"» }
go variant: func f() int { return «010¦10» }
go similar: func f(a []int) []int { return a[«1:¦:1»] }
go similar: func f(a []int) { h(a«...¦») }
go similar: func f(a int) { «defer ¦go »h(a) }
go similar: func f(«a, b¦b, a» int) int { return a - b }
"""


@pytest.mark.parametrize(("suffix", "name", "text"), cases(PYTHON + JAVASCRIPT + GO))
def test_the_relation_across_folders(suffix, name, text):
    assert related(suffix, text, "a/one", "b/two").name == name


@pytest.mark.parametrize(
    ("declared", "name"), [("map[int]int", "variant"), ("struct{ a int }", "same")]
)
def test_the_keys_of_a_go_type_from_another_file(declared, name):
    text = f"func f(«a, b¦b, a» int) any {{ return M{{a: 1}} }}\n-- app/m.go package p\ntype M {declared}"
    assert related("go", text).name == name


@pytest.mark.parametrize(
    ("declared", "name"), [("", "variant"), ("type M struct{ a int }", "same")]
)
def test_a_go_type_is_in_doubt_where_the_package_cannot_be_listed(declared, name):
    ours, theirs = (
        whole(
            f"{local}.go",
            f"package p\n{declared * (local == 'a')}\nfunc f({local} int) any {{ return M{{a: {local}}} }}",
        )
        for local in "ab"
    )
    assert relate(ours, theirs, Neighbours()).name == name
