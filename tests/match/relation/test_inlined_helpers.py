"""Longer blocks, each the body of `g` with its parameters bound."""

# ruff: noqa: E501

import pytest

from tests.match.relation.test_blocks import block

TWICE = "def g(s):\n    t = s.strip()\n    print(t)\n    print(s)\n"
GO_READ = 'package p\nimport "os"\nfunc g(p string) (int, error) {\n\tb, err := os.ReadFile(p)\n\tif err != nil {\n\t\treturn 0, err\n\t}\n\treturn len(b), nil\n}'

CALLS = [
    ("py", "class A:\n  def f(self):\n    x = self.name.strip() @\n    print(x) @\n    print(self.name) @\n    done()\n", TWICE, "g(self.name)"),
    ("py", "def f(o):\n    o.reset() @\n    print(o.n) @\n    done()\n", "def g(a, n):\n    a.reset()\n    print(n)\n", ""),
    ("py", "def f(o, k):\n    if k in o: @\n        print(o[k]) @\n    done()\n", "def g(a, key, v):\n    if key in a:\n        print(v)\n", ""),
    ("py", "def f(o):\n    if o: @\n        print(o.n) @\n    done()\n", "def g(a, n):\n    if a:\n        print(n)\n", ""),
    ("py", "def f(l):\n    l.pop() @\n    print(l[0]) @\n    done()\n", "def g(a, n):\n    a.pop()\n    print(n)\n", ""),
    ("py", "def f(o):\n    x = o.a() - o.b() @\n    print(x) @\n", "def g(b, a):\n    y = a - b\n    print(y)\n", ""),
    ("py", "def f(o):\n    try:\n        x = o.a() @\n        print(x) @\n    except E:\n        print(x)\n", "def g(a):\n    y = a.a()\n    print(y)\n", ""),
    ("py", "def f(o):\n    try: @\n        print(o.load()) @\n    except OSError: @\n        pass @\n", "def g(a):\n    try:\n        print(a)\n    except OSError:\n        pass\n", ""),
    ("py", "def f(o, g):\n    x = o.strip() @\n    print(x) @\n    print(o) @\n", TWICE, ""),
    ("py", "def f(o):\n    for a in o:\n        if not a: @\n            return @\n        print(a) @\n", "def g(a):\n    if not a:\n        return\n    print(a)\n", ""),
    ("py", "def f(o):\n    a = o.x @\n    b = o.y @\n    print(a, b)\n", "def g(p):\n    x = p.x\n    y = p.y\n    return x, y\n", ""),
    ("py", "def f(o):\n    t = 0 @\n    for i in o: @\n        t += i @\n    return t\n", "def g(p):\n    n = 0\n    for i in p:\n        n += i\n    return n\n", "return g(o)"),
    ("py", "def f(o):\n    t = o.a @\n    t += 1 @\n    print(t)\n", "class K:\n    @staticmethod\n    def g(p):\n        n = p.a\n        n += 1\n        return n\n", "t = K.g(o)"),
    ("ts", "class A { f() {\n  let t = 0; @\n  for (const r of this.rows) { @\n    t += r.n * 2; @\n  } @\n  use(t);\n} }", "export function g(l: Row[], k: number): number { let s = 0; for (const x of l) { s += x.n * k; } return s; }", "let t = g(this.rows, 2);"),
    ("ts", "function f(a) {\n  let t; @\n  if (a) t = 1; @\n  else t = 2; @\n  t++;\n}", "function g(b) { let s; if (b) s = 1; else s = 2; return s; }", "let t = g(a);"),
    ("js", "async function f(u) {\n  const r = await fetch(u.href); @\n  if (!r.ok) throw new Error('x'); @\n  const j = await r.json(); @\n  use(j);\n}", "async function g(url) { const res = await fetch(url); if (!res.ok) throw new Error('x'); return await res.json(); }", "const j = await g(u.href);"),
    ("js", "function f(o) {\n  const t = o.m(1); @\n  use(t); @\n}", "function g(cb) { const x = cb(1); use(x); }", ""),
    ("js", "function f(a) {\n  setTimeout(() => use(a)); @\n  use(1); @\n  a = 2;\n}", "function g(b) { setTimeout(() => use(b)); use(1); }", ""),
    ("js", "function f(a) {\n  use(a); @\n  use(arguments); @\n}", "function g(b) { use(b); use(arguments); }", ""),
    ("go", 'package p\nimport "os"\nfunc f(c C) (int, error) {\n\tuse(c)\n\td, e := os.ReadFile(c.Path) @\n\tif e != nil { @\n\t\treturn 0, e @\n\t} @\n\treturn len(d), nil @\n}', GO_READ, "return g(c.Path)"),
    ("go", "package p\nfunc f(m M) {\n\tm.Lock() @\n\tdefer m.Unlock() @\n\tuse(m)\n}", "package p\nfunc g(m M) {\n\tm.Lock()\n\tdefer m.Unlock()\n}", ""),
    ("go", "package p\nfunc f(c C) {\n\tt := 0 @\n\tfor _, v := range c.L { @\n\t\tt += v * 2 @\n\t} @\n\tuse(t)\n}", "package p\nfunc g(l []int, k int) int {\n\tn := 0\n\tfor _, x := range l {\n\t\tn += x * k\n\t}\n\treturn n\n}", "t := g(c.L, 2)"),
    ("go", "package p\nfunc f(a float64) {\n\tt := 1 / 2 @\n\tuse(t) @\n}", "package p\nfunc g(k float64) {\n\tn := k / 2\n\tuse(n)\n}", ""),
    ("rs", "fn f(c: &C) {\n    let mut t = 0; @\n    for v in c.l.iter() { @\n        t += v * 2; @\n    } @\n    h(t);\n}", "fn g(l: &[u8], k: u8) -> u8 { let mut n = 0; for x in l.iter() { n += x * k; } n }", "let mut t = g(&c.l, 2);"),
    ("rs", "fn f(a: String) {\n    let t = a.trim(); @\n    let n = t.len() + 1; @\n    h(n);\n}", "fn g(s: &str) -> usize { let x = s.trim(); x.len() + 1 }", "let n = g(&a);"),
    ("java", "class A { int[] rows; void f() {\n int t = 0; @\n for (int r : this.rows) { @\n t += r * 2; @\n } @\n use(t);\n} }", "class B { static int g(int[] l, int k) { int s = 0; for (int x : l) { s += x * k; } return s; } }", "int t = B.g(this.rows, 2);"),
    ("cs", "class A { void F(O o) {\n var t = 0; @\n foreach (var r in o.Rows) { @\n t += r * 2; @\n } @\n Use(t);\n} }", "class B { static int G(int[] l, int k) { var s = 0; foreach (var x in l) { s += x * k; } return s; } }", "var t = B.G(o.Rows, 2);"),
    ("cs", "class A { void F(O o) {\n using var t = o.Open(); @\n t.Send(); @\n o.Next();\n} }", "class B { static void G(O p) { using var s = p.Open(); s.Send(); } }", ""),
    ("kt", "fun f(o: O) {\n  var t = 0 @\n  for (r in o.rows) { @\n    t += r * 2 @\n  } @\n  use(t)\n}", "fun g(l: List<Int>, k: Int): Int {\n  var s = 0\n  for (x in l) {\n    s += x * k\n  }\n  return s\n}", "var t = g(o.rows, 2)"),
    ("c", "void f(struct o *o) {\n  int t = 0; @\n  for (int i = 0; i < o->n; i++) @\n    t += o->l[i]; @\n  use(t);\n}", "int g(const int *l, int n) { int s = 0; for (int j = 0; j < n; j++) s += l[j]; return s; }", "int t = g(o->l, o->n);"),
    ("c", "void f(void) {\n  char b[9];\n  memset(b, 0, sizeof(b)); @\n  puts(b); @\n}", "void g(char *p) { memset(p, 0, sizeof(p)); puts(p); }", ""),
    ("cpp", "void f(O &o) {\n  std::lock_guard<std::mutex> l(o.m); @\n  o.a(); @\n  o.b();\n}", "void g(O &p) { std::lock_guard<std::mutex> k(p.m); p.a(); }", ""),
    ("rb", "def f(o)\n  t = 0 @\n  o.rows.each { |r| t += r * 2 } @\n  t = t.round @\n  puts t\nend", "def g(l, k)\n  s = 0\n  l.each { |x| s += x * k }\n  s = s.round\n  s\nend", "t = g(o.rows, 2)"),
    ("php", "<?php class A { function f() {\n $t = 0; @\n foreach ($this->rows as $r) { @\n $t += $r * 2; @\n } @\n use_it($t);\n} }", "<?php class B { static function g(array $l, int $k): int { $s = 0; foreach ($l as $x) { $s += $x * $k; } return $s; } }", "$t = B::g($this->rows, 2);"),
    ("php", "<?php function f($a) {\n sort($a); @\n echo $a[0]; @\n return $a;\n}", "<?php function g($l) { sort($l); echo $l[0]; }", ""),
    ("py", "def f(o):\n    x = o.strip() @\n    print(x) @\n", "class K:\n    def g(self, s):\n        t = s.strip()\n        print(t)\n", ""),
    ("go", "package p\nfunc f() {\n\tvar b Buffer\n\tb.Reset() @\n\tb.Grow(1) @\n\tuse(b)\n}", "package p\nfunc g(p *Buffer) {\n\tp.Reset()\n\tp.Grow(1)\n}", "g(&b)"),
    ("go", "package p\nfunc (s *S) f() {\n\ts.a() @\n\ts.b(1) @\n\tuse(s)\n}", "package p\nfunc (r *S) g(n int) {\n\tr.a()\n\tr.b(n)\n}", "s.g(1)"),
    ("rb", "def f(o)\n  t = o.strip @\n  puts t @\nend", "module M\n  def self.g(s)\n    x = s.strip\n    puts x\n  end\nend", "M.g(o)"),
    ("kt", "fun f(a: String) {\n  val t = a.trim() @\n  println(t) @\n}", "object M {\n  fun g(s: String) {\n    val x = s.trim()\n    println(x)\n  }\n}", "M.g(a)"),
]  # fmt: skip


@pytest.mark.parametrize(("suffix", "ours", "theirs", "call"), CALLS)
def test_the_call_or_else_no_proof(suffix, ours, theirs, call):
    found = block(suffix, ours, theirs)
    assert (found.name == "same", found.call) == (bool(call), call)
