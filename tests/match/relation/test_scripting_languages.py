"""What is and is not the same in Python, JavaScript, TypeScript, Ruby, PHP and the shell."""

import pytest

from tests.match.relation.pairs import cases, related

PYTHON = r'''
py same: def «f¦g»(«a¦b»):
    «"""Doc."""¦# note»
    return «(a + 1, 'it\'s',)¦(b + 1), "it's"»
py same: def «f¦g»(n): return n and «f¦g»(n - 1)
py similar: def f(a, b): return «a - b¦b - a»
py similar: def f(a, b): return a «<¦>» b
py similar: def f(a, b): return «(a + b) * 2¦a + b * 2»
py similar: «async ¦»def f(a): return a
py similar: «@cache
¦»def f(a): return a
py variant: def f(a=«1¦2»): return a
py variant: def f(a«: int¦»): return a
py variant: def f(a): return «1¦2» + a * «1¦2» + «1¦2» + «1¦2»
py similar: def f(a): return [«1, 2, 3, 4¦5, 6, 7, 8»]
py variant: def f(«a¦b»): return dict(«a=a¦b=b»)
py variant: def f(*, «a¦b»): return «a¦b»
py variant: def f(«a¦b»): return f"{«a¦b»=}"
py same: def f(«a¦b»): return f"<{«a¦b»!r:>4}>"
py variant: def f(a): return f"{a:«>4¦>5»}"
py variant: def f(«a¦b»): return locals()
py variant: def f(): return «r¦»"\n"
py variant: def f(): return «b¦»"x"
py similar: def f(a): return a[1«,¦»]
py similar: def f(a): return a[«1:¦:1»]
py variant: def f(): return [«x for x in x¦y for y in y»]
py variant: def f(a): return [«x for x¦y for y» in a], «x¦y»
py variant: def f(): return lambda «x=x: x¦y=y: y»
py similar: def f(«len¦a»): return len
py variant: def f():
    global «a¦b»
    «a¦b» = 1
py same: def f(«a¦b»):
    def inner():
        nonlocal «a¦b»
        «a¦b» += 1
    return inner
py variant: def f():
    def inner(«a, b¦b, a»): return «a - b¦b - a»
    return inner(a=1, b=2)
py same: def f(a):
    match a:
        case P(«x¦y», k=[*«r¦s»]): return «x, r¦y, s»
py same: «import os.path¦from os.path import join as j»
def f(a): return «os.path.join¦j»(a)
py variant: from «json¦pickle» import loads
def f(a): return loads(a)
py variant: def f(a):
    from «json¦pickle» import loads
    return loads(a)
py same: «from .two import h¦def h(): return []»
def f(): return h()
py same: import re
«P¦Q» = re.compile("a[b]")
def f(a): return «P¦Q».match(a)
py variant: N = «1¦2»
def f(): return N
py variant: SEEN = []
def f(a): SEEN.append(a)
py variant: N = 0
def bump():
    global N
    N += 1
def f(): return N
py variant: import logging
log = logging.getLogger(__name__)
def f(): log.info("x")
py variant: def f(): return __file__
py same: def h(«a¦b»): return «a¦b» + 1
def f(): return h(1)
py variant: def h(a): return a + «1¦2»
def f(): return h(1)
py variant: from functools import cache
@cache
def h(): return object()
def f(): return h()
py variant: from «a¦b» import *
def f(): return h()
py same: from «a¦b» import *
def f(x): return len(x)
py variant: class A:
    def f(self): return self.x
py same: «class A:
    def f(self, a): return a + 1¦def g(b): return b + 1»
py variant: class A(B):
    def f(self): return super().f()
py variant: def outer(n):
    def f(): return n
py variant: def f(a«¦, n»): return a[:«10¦n»]
py similar: def f(a):
    if a:
        print(1)
    «    ¦»print(2)
'''

JAVASCRIPT = r"""
js same: «function f(a) { return a + 'x'; }¦export const g = b => (b + "x")»
js similar: «function f() { return arguments }¦const f = () => { return arguments }»
js similar: function«*¦» f(a) { h(a) }
js same: function f(a) { «if (a) h(a);¦if (a) { h(a,) }» }
js same: function f(«a¦b») { return «{ a }¦{ a: b }» }
js variant: function f(«a¦b») { return «{ a }¦{ b }» }
js variant: function f(«{ a }¦{ b }») { return «a¦b» }
js same: function f(«{ a }¦{ a: b }») { return «a¦b» }
js variant: function f() { { let «a¦b» = 1 } return «a¦b» }
js same: function f() { { var «a¦b» = 1 } return «a¦b» }
js variant: function f(x) { for («a¦b» of x) h(«a¦b») }
js similar: function f(x) { const [«,¦»a] = x; return a }
js similar: function f(a) { for («a;;¦;a;») h() }
js similar: function f(a) { return «(a?.b).c¦a?.b.c» }
js same: function f(«a¦b») { return `<${«a¦b»}>` }
js variant: function f(«a¦b») { return <«a¦b» /> }
js variant: let n = 0; function f() { return n }
js variant: const seen = new Map(); function f() { return seen }
js same: const R = /[a(]/g; function f(s) { return s.replace(R, "") }
js variant: const R = /a/g; function f(s) { return R.test(s) }
js variant: function f() { return import.meta.url }
js variant: function f() { return __dirname }
js same: «import { join } from "node:path"¦const path = require("path")»
function f(a) { return «join¦path.join»(a) }
js same: «import { h } from "./two.js"¦export function h() { return [] }»
function f() { return h() }
js variant: function outer() { const n = 1;
  function f() { return n }
}
js same: function outer() { function other(n) {}
  function «f¦g»(a) { return a && «f¦g»(n) }
}
js variant: class A { f() { return this.a } }
js variant: class A { static f(a) { return a.#n } }
js similar: const o = {
  f: () => «¦(»{ a: 1 }),
}
js similar: const f = «memo(¦(»(a) => a + 1)
ts same: function f<«T¦U»>(«a: T¦b: U»): «T¦U» { return «a¦b» }
ts variant: function f(a: «string¦number»): «string¦number» { return a }
ts same: interface P { a: string }
function f(p: P) { return p.a }
ts variant: interface P { a: «string¦number» }
function f(p: P) { return p.a }
ts similar: function f(a«?¦»: string) { return a }
ts similar: class A { «@memo ¦»f(a) { return a } }
tsx same: function f(«a¦b»: string) { return <p>«
   hi
¦hi»{«a¦b»}</p> }
vue same: <script setup lang="ts">
function f(«a¦b»: number) { return «a¦b» * 2 }
</script>
"""

RUBY = r"""
rb same: def «f(a)¦g b»
  «return a.map { |x| x + 1 }¦b.map do |y| y + 1 end»
end
rb same: def f(«a¦b») = Foo.h(«a:¦a: b»)
rb variant: def f(«a¦b») = Foo.h(«a:¦b:»)
rb variant: def f(«a¦b»:) = «a¦b»
rb variant: def f = «'a\n'¦"a\n"»
rb same: def f(«a¦b») = "<#{«a¦b»}>"
rb variant: def f(x)
  x.each { «a¦b» = 1 }
  «a¦b»
end
rb similar: def f(x)
  a = 0
  x.each { «a¦b» = 1 }
  a
end
rb variant: class A
  def f = @a
end
rb variant: class «A¦B»
  def f = name
end
rb same: class «A¦B»
  N = %w[a b].freeze
  def «self.¦»f(a) = N.include?(a)
end
rb variant: def f = __dir__
rb variant: def f(«a¦b») = binding
"""

PHP = r"""
php same: function «f($a)¦g($b)» { return «"<$a>" . 'x'¦"<$b>" . "x"»; }
php variant: function f($«a¦b») { return compact('a'); }
php variant: function f($«a¦b», $n) { return $$n; }
php variant: function f($x) { extract($x); return $«a¦b»; }
php variant: function f() { global $«a¦b»; return $«a¦b»; }
php variant: function f() { static $n = 0; return $n++; }
php variant: function f($«a¦b») { return h(«a: $a¦b: $b»); }
php variant: function f($«a¦b») { return A::$«a¦b»; }
php same: function f($«a¦b») { return function ($«x¦y») use ($«a¦b») { return $«x + $a¦y + $b»; }; }
php variant: namespace «A¦B»; function f() { return new Item(); }
php same: namespace «A; use B\Item¦B»; function f() { return new Item(); }
php variant: class A { function f() { return $this->a; } }
php same: class «A¦B» { const N = 1; «private static¦public» function f() { return self::N; } }
php variant: class «A¦B» { function f() { return static::h(); } }
php variant: function f() { return __DIR__; }
"""

SHELL = r"""
sh same: «f()¦function g» { local «a¦b»="$1"; echo "«$a¦${b}»" «'x'¦"x"»; }
sh similar: f() { echo «"$1"¦$1»; }
sh variant: f() { echo "$«1¦2»"; }
sh variant: f() { «a¦b»=1; }
sh same: f() { local «a¦b»; read -r «a¦b»; echo $((«a¦b» + 1)); }
sh variant: f() { local «a¦b»=1; eval "$1"; }
sh variant: h() { echo "$a"; }
f() { local «a¦b»=1; h; }
sh similar: f() { if true; «ls; then¦then ls;» pwd; fi; }
sh variant: N=«1¦2»
f() { echo "$N"; }
sh variant: f() { dirname "$0"; }
sh variant: source «a¦b».sh
f() { log hi; }
sh variant: f() { cat <<END
«a¦b» $1
END
}
"""


@pytest.mark.parametrize(
    ("suffix", "name", "text"), cases(PYTHON + JAVASCRIPT + RUBY + PHP + SHELL)
)
def test_the_relation(suffix, name, text):
    assert related(suffix, text).name == name
