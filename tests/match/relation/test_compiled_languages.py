"""What is and is not the same in Go, Rust, Java, Kotlin, C#, C and C++."""

# ruff: noqa: E501

import pytest

from tests.match.relation.pairs import cases, related

GO = r"""
go same: func «f(a¦G(b» int) string { return h(«a, "x"¦b, `x`») }
go same: func f(«a¦b» int) S { return S{a: «a¦b»} }
go variant: func f(«a¦b» int) S { return S{«a: a¦b: b»} }
go similar: func f(«a, b¦b, a» int) any { return map[int]int{a: 1} }
go same: import "net/url"
func f(s string) any { «url¦u», _ := url.Parse(s); return «url¦u» }
go variant: func f() int { if «a¦b» := 1; true { }; return «a¦b» }
go similar: func f() (err error) { if true { err «:=¦=» h() }; return }
go variant: import "«math¦crypto»/rand"
func f() any { return rand.Int }
go variant: func (a *«A¦B») f() int { return a.n }
go same: func («a¦b» *A) «f¦g»() int { return «a¦b».n }
go variant: func (a «*¦»A) f() { a.n = 1 }
go same: func «(a *A) ¦»f(n int) int { return n + 1 }
go variant: const limit = «1¦2»
func f() int { return limit }
go same: func f(a any) any { switch «t¦u» := a.(type) { case int: return «t¦u» }; return nil }
"""

RUST = r"""
rs same: «pub fn f(a: u8) -> u8 { return a + 1; }¦fn g(b: u8) -> u8 { b + 1 }»
rs same: fn f(a: u8) -> u8 { let «a¦b» = a + 1; «a¦b» }
rs similar: fn f(a: u8) -> u8 { let «a¦b» = a + 1; a }
rs same: fn f(«a¦b»: u8) -> S { S { «a¦a: b» } }
rs variant: fn f(«a¦b»: u8) -> S { S { «a¦b» } }
rs variant: fn f(s: S) -> u8 { let S { «a¦b», .. } = s; «a¦b» }
rs same: fn f(s: S) -> u8 { let S { «a¦a: b», .. } = s; «a¦b» }
rs same: fn f(«a¦b»: u8) -> String { format!("{«a¦b»:>4} {}", «a¦b».x) }
rs similar: fn f(«a: u8, b¦b: u8, a»: u8) -> String { format!("{a}") }
rs variant: fn f(«a¦b»: u8) -> V { vec!["{«a¦b»}"] }
rs variant: fn f(«a¦b»: u8) -> V { stringify!(«a¦b») }
rs variant: fn f(a: O) -> u8 { match a { «None¦Other» => 1, _ => 2 } }
rs variant: fn f(a: O) -> u8 { if let Some(«x¦y») = a { 1 } else { «x¦y» } }
rs similar: fn f(a: u8) -> V { [a«;¦,» 2] }
rs same: «use std::fs::read;¦use std::fs;» fn f(p: &str) -> V { «read¦fs::read»(p) }
rs variant: use «a¦b»::*; fn f() { h(); }
rs variant: static N: AtomicU8 = AtomicU8::new(0); fn f() -> u8 { N.load() }
rs variant: fn f() -> u8 { static N: A = A::new(); N.next() }
rs same: const N: u8 = 1; fn f() -> u8 { N }
rs variant: impl «A¦B» { fn f(&self) -> u8 { self.n } }
rs similar: «#[cfg(unix)]¦» fn f() { h(); }
"""

JAVA = r"""
java same: class «A¦B» { «private static¦public» int «f(int a)¦g(int b)» { return Math.abs(«a¦b»); } }
java variant: class «A¦B» { int n; int f() { return n; } }
java variant: class «A¦B» extends C { int f() { return size(); } }
java variant: class «A¦B» { int f(int «a¦b») { return Foo.x.«a¦b»; } }
java variant: class «A¦B» { int a, b; int f() { { int «a¦b» = 1; } return «a¦b»; } }
java same: class «A¦B» { static final int N = 1; int f() { return N; } }
java variant: class «A¦B» { static int n = 1; int f() { return n; } }
java variant: package «a¦b»; class A { Item f() { return null; } }
java same: package «a; import b.Item¦b»; class A { Item f() { return null; } }
java variant: import java.«util¦sql».Date; class A { Date f() { return null; } }
java variant: import java.«util¦sql».*; class A { Date f() { return null; } }
java same: package «a¦b»; import c.E; class A { void f(E e) { switch (e) { case ONE: e.run(); } } }
java variant: class «A¦B» { static final int N = «1¦2»; void f(int n) { switch (n) { case N: } } }
java similar: class A { «synchronized ¦»void f() { System.gc(); } }
java variant: class «A¦B» { synchronized void f() { System.gc(); } }
java same: class A { Object f(Foo l) { return l.map(«x -> x.a¦(y) -> { return y.a; }»); } }
"""

KOTLIN = r"""
kt same: «private fun f(a: Int): Int = a + 1¦fun g(b: Int): Int { return b + 1 }»
kt same: fun f(«a¦b»: Int) = "<«$a¦${b}»>"
kt similar: fun f(«a: Int, b¦b: Int, a»: Int) = "<$a>"
kt variant: fun f(«a¦b»: Int) = h(«a = a¦b = b»)
kt variant: fun f(«a¦b»: Int) = «a(a)¦b(b)»
kt same: fun f(«a¦b»: () -> Int) = «a¦b»()
kt same: fun f(l: L) = l.map { «x -> x¦y -> y».a }
kt variant: import «a¦b».slug
fun f(s: String) = s.slug()
kt variant: private var n = 0
fun f() = n
kt same: private val R = Regex("[a]")
fun f(s: String) = R.find(s)
kt variant: class «A¦B»(val n: Int) {
  fun f() = n
}
kt same: fun String.«f¦g»() = this.trim() + length
kt similar: «suspend ¦»fun f() = h()
kt similar: @Tag(«1¦2»)
fun f() = h()
"""

CSHARP = r"""
cs same: class «A¦B» { «private static int F(int a) => a + 1;¦public int G(int b) { return b + 1; }» }
cs same: class A { void F(int a) «=> Console.Write(a);¦{ Console.Write(a); }» }
cs variant: class A { string F(int «a¦b») => nameof(«a¦b»); }
cs variant: class A { object F(int «a¦b») => new { «a¦b» }; }
cs variant: class A { object F(int «a¦b») => new S { «a = a¦b = b» }; }
cs same: class A { string F(int «a¦b») => $"<{«a¦b»:N}>"; }
cs variant: class A { string F(int a) => $"<{a:«N¦D»}>"; }
cs variant: class «A¦B» { int N { get; } int F() => N; }
cs variant: class «A¦B»(ILog log) { void F() => log.Write(); }
cs variant: class «A¦B» : C { void F() => Log.Write(); }
cs variant: using «X¦Y»; class A { Item F() => null; }
cs same: using X; namespace N; class «A¦B» { const int K = 1; Item F() => new Item(K); }
cs variant: namespace «N¦M»; class A { Item F() => null; }
cs same: class A { int F(string s) => int.TryParse(s, out var «n¦m») ? «n¦m» : 0; }
"""

C = r"""
c same: «static int f(int *a)¦int g(int *b)» { int «x¦y»[2] = {0}; return «x[*a]¦y[*b]»; }
c variant: int f(void) { static int n; return n++; }
c same: int f(int i) { static const int n[] = {1, 2}; return n[i]; }
c variant: static int n; int f(void) { return n; }
c variant: const char *f(void) { return __func__; }
c variant: #define show(x) puts(#x)
void f(int «a¦b») { show(«a¦b»); }
c same: #define N (1 + 2)
int f(void) { return N; }
c variant: #define N «1¦2»
int f(void) { return N; }
c variant: #include "«a¦b».h"
int f(void) { return N; }
c similar: void f(void) {
#ifdef «A¦B»
  h();
#endif
}
c variant: void f(struct «a *a¦b *b») { h(«a¦b»); }
c similar: int «*¦»f(void) { return 0; }
cpp same: template <typename «T¦U»> «T f(const T &a)¦U g(const U &b)» { return std::abs(«a¦b»); }
cpp similar: void f(«M a, M b¦M b, M a») { Lock held(a); }
cpp variant: void «A¦B»::f() { Lock held(mutex_); }
cpp variant: int «A¦B»::f() { return n; }
cpp same: int f(V v) { for (auto &«x¦y» : v) h([&](int «a¦b») { return «a + x¦b + y»; }); }
cpp variant: struct «A¦B» { int n;
  int f() { return n; } };
cpp variant: void «A¦B»::h() {
  auto f = [&]() { return n; };
}
cpp same: void «A¦B»::h() {
  auto f = [](int «a¦b») -> int { return «a¦b» + 1; };
}
cpp variant: namespace «a¦b» { int f() { return h(); } }
"""


@pytest.mark.parametrize(("suffix", "name", "text"), cases(GO + RUST + JAVA + KOTLIN + CSHARP + C))
def test_the_relation_within_a_folder(suffix, name, text):
    assert related(suffix, text).name == name
