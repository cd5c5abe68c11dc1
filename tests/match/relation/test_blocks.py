"""A block against the function `g`. The lines that end in `@` are the rough ones."""

# ruff: noqa: E501

import pytest

from fn_registry import languages
from fn_registry.match.code.relation import Piece
from fn_registry.match.code.trees.comparison import compare
from tests.match.relation.pairs import Files, whole

SUM = """def g(items, tax):
    total = 0
    for item in items:
        total += item.price * tax
    return total
"""
LOOP = "    t = 0 @\n    for i in {}: @\n        t += i.price * {} @\n"
SLUG = 'def g(s):\n    low = s.lower()\n    return low.replace(" ", "-")\n'
LOW = "def f(title):\n    x = title.lower() @\n"
FIND = (
    "def g(items):\n    for i in items:\n        if i.ok:\n            return i\n    return None\n"
)
SEARCH = "def f(rows):\n    for r in rows: @\n        if r.ok: @\n            return r @\n"


def block(suffix, ours, theirs, is_fragment=False, real=None):
    marked = [n for n, line in enumerate(ours.split("\n"), 1) if line.endswith("@")]
    file = languages.parse(f"a/one.{suffix}", ours.replace(" @\n", "\n"), is_fragment)
    piece = Piece(file, marked[0], marked[-1], False, is_fragment)
    files = Files({f"a/one.{suffix}": real} if real else {})
    return compare(piece, whole(f"a/two.{suffix}", theirs), files)


def summing(items="order.items", tax="0.2", after="    print(t)\n"):
    return "def f(order):\n    print(1)\n" + LOOP.format(items, tax) + after


CALLS = [
    ("py", summing(), SUM, "t = g(order.items, 0.2)"),
    ("py", summing(after="    return t\n"), SUM, "return g(order.items, 0.2)"),
    ("py", summing(items="order.load()"), SUM, "t = g(order.load(), 0.2)"),
    ("py", summing(tax="order.tax()"), SUM, ""),
    ("py", summing(tax="i"), SUM, ""),
    ("py", summing(tax="t"), SUM, ""),
    ("py", summing(after="    print(t, i)\n"), SUM, ""),
    ("py", LOW + '    return x.replace(" ", "-")\n', SLUG, "return g(title)"),
    ("py", LOW + '    y = x.replace(" ", "-")\n', SLUG, "y = g(title)"),
    ("py", LOW + '    save(x.replace(" ", "-"))\n', SLUG, "save(g(title))"),
    ("py", LOW + '    save(first(), x.replace(" ", "-"))\n', SLUG, ""),
    ("py", LOW + '    y = title and x.replace(" ", "-")\n', SLUG, ""),
    ("py", LOW + '    save(x.replace(" ", "-"), x)\n', SLUG, ""),
    ("py", SEARCH + "    return None\n", FIND, "return g(rows)"),
    ("py", SEARCH + "    y = None\n", FIND, ""),
    ("py", "def f(a):\n    a = a.strip() @\n    print(a) @\n    return a\n", "def g(s):\n    s = s.strip()\n    print(s)\n", ""),
    ("py", "def f(a):\n    while a:\n        print(x)\n        x = a.pop() @\n        save(x) @\n", "def g(s):\n    x = s.pop()\n    save(x)\n", ""),
    ("py", "def f(a):\n    a.n += 1 @\n    print(a.n) @\n", "def g(o, n):\n    o.n += 1\n    print(n)\n", ""),
    ("py", "def f(a):\n    print(a) @\n    yield a @\n", "def g(s):\n    print(s)\n    yield s\n", ""),
    ("py", "def f(a):\n    if a.x * a.x > 2: @\n        pass\n", "def g(n):\n    return n * n > 2\n", "if g(a.x):"),
    ("py", "def f(a):\n    return a.x * a.y > 2 @\n", "def g(n):\n    return n * n > 2\n", ""),
    ("py", "async def f(a):\n    b = await a.get(1) @\n", "async def g(c, *, n):\n    return await c.get(n)\n", "b = await g(a, n=1)"),
    ("py", 'import sys\nx = sys.argv[1].lower() @\nprint(x.replace(" ", "-")) @\n', SLUG, "print(g(sys.argv[1]))"),
    ("py", "def f(a):\n    with a.x as a: @\n        print(a) @\n", "def g(s):\n    with s.x as s:\n        print(s)\n", ""),
    ("ts", "function f(o) {\n  const p = o.name.trim(); @\n  const q = p + p; @\n  use(q);\n}", "const g = (s: string) => { const t = s.trim(); return t + t }", "const q = g(o.name);"),
    ("go", "package p\nfunc f(o O) {\n\tvar out []int @\n\tfor _, v := range o.L { @\n\t\tout = append(out, v) @\n\t}\n\tuse(out)\n}", "package p\nfunc g(l []int) []int {\n\tvar r []int\n\tfor _, x := range l {\n\t\tr = append(r, x)\n\t}\n\treturn r\n}", "out := g(o.L)"),
    ("go", "package p\nfunc f(o O) {\n\to.n = 1 @\n\tuse(o) @\n\tuse(o)\n}", "package p\nfunc g(o O) {\n\to.n = 1\n\tuse(o)\n}", ""),
    ("rs", "fn f(a: &str) {\n    let t = a.trim(); @\n    let n = t.len() + 1; @\n    h(n);\n}", "fn g(s: &str) -> usize { let x = s.trim(); x.len() + 1 }", "let n = g(a);"),
    ("rs", "fn f(a: &str) -> R {\n    let t = read(a)?; @\n    let n = Ok(t); @\n    h(n)\n}", "fn g(s: &str) -> R { let x = read(s)?; Ok(x) }", ""),
    ("java", "class A { void f(int a) {\n int h = a / 2; @\n Log.use(h * h); @\n} }", "class B { static int g(int n) { int x = n / 2; return x * x; } }", "Log.use(B.g(a));"),
    ("java", "class A { void f(int a) {\n Log.use(a / 2 + 1); @\n} }", "class B { static double g(double n) { return n / 2 + 1; } }", ""),
    ("kt", "fun f(a: String) {\n  val t = a.trim() @\n  val n = t + t @\n  h(n)\n}", "fun g(s: String): String {\n  val x = s.trim()\n  return x + x\n}", "val n = g(a)"),
    ("cs", "class A { void F(S a) {\n a.Open(); @\n a.Send(1); @\n a.Close();\n} }", "class B { static void G(S s, int n) { s.Open(); s.Send(n); } }", "B.G(a, 1);"),
    ("c", "int f(char *a) {\n  int n = 0; @\n  while (a[n]) n++; @\n  return n + 1;\n}", "int g(char *s) { int i = 0; while (s[i]) i++; return i; }", "int n = g(a);"),
    ("rb", "def f(a)\n  t = a.strip @\n  n = t + t @\n  puts n\nend", "def g(s)\n  x = s.strip\n  x + x\nend", "n = g(a)"),
    ("php", "<?php function f($a) {\n $t = trim($a->b); @\n return $t . $t; @\n}", "<?php function g($s) { $x = trim($s); return $x . $x; }", "return g($a->b);"),
    ("sh", 'f() {\n  local d=x\n  mkdir -p "$d" @\n  touch "$d/a" @\n}', 'g() {\n  local dir="$1"\n  mkdir -p "$dir"\n  touch "$dir/a"\n}', 'g "${d}"'),
]  # fmt: skip


@pytest.mark.parametrize(("suffix", "ours", "theirs", "call"), CALLS)
def test_the_call_that_replaces_a_block(suffix, ours, theirs, call):
    found = block(suffix, ours, theirs)
    assert (found.name, found.call) == ("same" if call else "similar", call)


def test_rough_lines_are_snapped_to_the_statements():
    ours = summing().replace("print(1)", "print(1) @").replace("2 @", "2")
    found = block("py", ours, SUM)
    assert (found.name, found.line, found.end_line, found.shared_lines) == ("same", 3, 5, 3)


def test_a_block_may_be_a_variant():
    found = block("py", summing().replace("price", "cost"), SUM)
    assert (found.name, found.call) == ("variant", "")
    assert [(d.line, d.ours, d.theirs) for d in found.differences] == [(5, "cost", "price")]


def test_a_part_of_their_body_is_similar_and_wholly_aligned():
    theirs = SUM.replace(
        "    return", "    audit(total, items, tax, 1, 2)\n    total -= 1\n    return"
    )
    found = block("py", summing("order").replace("print(1)", "print(1) @"), theirs)
    assert (found.name, found.line, found.end_line) == ("similar", 3, 5)
    assert found.measures["ours aligned"] == 1 > found.measures["theirs aligned"]


@pytest.mark.parametrize(("later", "name"), [("pass", "same"), ("print(x)", "similar")])
def test_a_fragment_looks_for_later_reads_in_its_file(later, name):
    ours = '    x = title.lower() @\n    y = x.replace(" ", "-") @\n'
    assert block("py", ours, SLUG, True, f"def f(title):\n    {later}\n").name == name
