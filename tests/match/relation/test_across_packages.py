"""Copies in two packages or classes, from Rust to the shell."""

# ruff: noqa: E501

import pytest

from tests.match.relation.pairs import cases, related

COPIES = r"""
rs same: use std::«{fmt, collections::HashMap}¦collections::HashMap»;
«/// Doc.
pub fn f(t: &str)¦fn g(s: &str)» -> HashMap<String, usize> {
    let mut «m¦n» = HashMap::new(); «// note¦»
    for «w¦x» in «t¦s».split(' ') { *«m¦n».entry(«w¦x».to_string()).or_insert(0) += 1; }
    «m¦n»
}
rs same: use «super::*¦crate::x::Y»; fn f(s: &str) -> usize { s.trim().len() }
rs variant: use std::«io¦fmt»::Write; fn f(w: &mut String) { w.write_fmt(format_args!("x")); }
rs variant: use «a¦b»::SlugExt; fn f(s: &str) -> String { s.slug() }
rs variant: use «a::Slug as _¦b::Slug as _»; fn f(s: &str) -> String { s.slug() }
rs same: «use std::io::Write; use a::SlugExt;¦» fn f(s: &str) -> usize { s.len() }
rs variant: «use anyhow::Result;¦» fn f() -> Result<u8> { Ok(1) }
java same: package «a¦b»; import java.util.«List¦*»; «import java.io.File;¦»
class «A¦B» { «/** Doc. */ public static String f(List<String> xs)¦private static String g(List<String> l)» {
  StringBuilder «sb¦out» = new StringBuilder();
  for (String «x : xs¦y : l») «sb¦out».append(«x¦y».trim());
  return «sb¦out».toString(); } }
java same: package «a¦b»; import java.util.*; «import java.io.*;¦» class «A¦B» { static List<String> f(String s) { return new ArrayList<>(Arrays.asList(s)); } }
java variant: package «a¦b»; import java.util.*; class A { static Item f() { return null; } }
java variant: package «a¦b»; class A { static Object f() { return new Character(); } }
-- a/Character.java
cs same: using System; «using System.IO;¦» using System.Linq; namespace «A¦B»;
static class «A¦B» { «/// <summary>Doc</summary>
public static string F(string s)¦static string G(string t)» {
  var «p¦q» = «s¦t».Split(' ').Where(«x => x¦y => y».Length > 0);
  if (string.IsNullOrEmpty(«s¦t»)) throw new FormatException("bad");
  return WebUtility.UrlEncode(string.Join("-", «p¦q»)); } }
cs same: using X; «using Y;¦»
namespace N; class «A¦B» { Item F() => null; }
cs variant: using X; using «Y¦Z»;
namespace N; class A { Item F() => null; }
cs variant: class «A : C¦B : D» { string F() => Path.Trim(); }
cs same: class «A : C¦B : D» { static string F(string s) => Path.Combine(s, "x"); }
cs variant: class «A : C¦B : D» { object F() => Version; }
cs variant: namespace «A¦B»; class A { object F() => new Task(); }
-- a/Task.cs
kt same: package «a¦b»
import java.io.File
«import java.util.Date¦»
object «A¦B» {
  «/** Doc. */ fun f(p: String)¦private fun g(path: String)»: List<String> {
    val «t¦text» = File(«p¦path»).readText()
    val «o¦out» = ArrayDeque<String>(arrayListOf("x"))
    for («l in t¦k in text».lines()) { «o¦out».add(«l¦k».trim()) }
    return «o¦out».filter { it.isNotEmpty() }
  }
}
kt same: package «a¦b»
fun f(«a¦b»: String) = buildString { append(«a¦b») }
kt variant: class «A¦B» : C() {
  fun f() = error("x")
}
kt variant: class «A¦B» : C() {
  fun f() = step + 1
}
php same: namespace «A¦B»; «use X\Y;¦» class «A¦B» { «/** Doc. */ public static function f(string $s)¦private static function g(string $t)»: string {
  $«p¦q» = preg_replace(«'/ +/', '-', $s¦"/ +/", "-", $t»);
  if ($«p¦q» === «null¦NULL») { throw new \RuntimeException('bad'); }
  return implode(PHP_EOL, [$«p¦q»]); } }
php variant: function f() { return «'a\n'¦"a\n"»; }
php similar: function f(«&¦»$a) { $a = 1; }
rb same: module «A¦B»
  def self.«f(s)¦g(t)» «# note¦»
    «p¦q» = «s¦t».split(«' '¦" "»).map { |«x| x¦y| y».downcase }
    raise TypeError, "bad" if «p¦q».empty?
    Digest::SHA256.hexdigest(Integer(«p¦q».first).to_s)
  end
end
rb variant: class «A¦B» < C
  def f(a) = format(a)
  «def format(a) = 1¦»
end
rb variant: class «A¦B» < C
  def f = format
end
c same: #include <«stdio¦string».h>
#include <«string¦stdio».h>
«#include <math.h>
#include "one.h"¦»
«/* Doc. */ static size_t f(const char *s)¦size_t g(const char* t)» {
  size_t «n¦k» = strcspn(«s¦t», "x");
  if («n¦k» > INT_MAX) { perror("x"); qsort(0, 0, 0, 0); }
  return sqrt(«n¦k»); }
-- a/one.h int other(void);
c same: int f(struct node *«a¦b») { int «n¦k» = 0; for (struct node *«p = a; p; p = p¦q = b; q; q = q»->next) «n¦k»++; return «n¦k»; }
c same: int f(const char *«a¦b») { if (!«a¦b») goto out; return sizeof(«a¦b»[0]); out: return -1; }
cpp same: std::vector<int> f(const std::map<int, int>& «a¦b») { std::vector<int> «o¦r»; for (const auto& [«k, v¦x, y»] : «a¦b») «o¦r».push_back(«k + v¦x + y»); return «o¦r»; }
java same: class «A¦B» { static int f(String «s¦t») throws Exception { try (var «r¦q» = new java.io.StringReader(«s¦t»)) { int «a¦b» = «r¦q».read(); return «a¦b»; } catch (RuntimeException «e¦x») { throw new IllegalStateException(«e¦x»); } } }
rs same: fn f(«a¦b»: &[u8]) -> Option<u8> { let Some(«x¦y») = «a¦b».first() else { return None }; «a¦b».iter().copied().find(|&«v¦w»| «v¦w» > *«x¦y») }
php same: function f(array $«a¦b») { foreach ($«a¦b» as $«k => $v¦x => $y») { [$«p, $q¦m, $n»] = $«v¦y»; } return array_map(fn($«i¦j») => $«i + $p¦j + $m», $«a¦b»); }
rb same: def f(«a¦b»)
  «a¦b».each_with_object({}) { |(«k, v), h¦x, y), o»| «h[k.to_sym] = v¦o[x.to_sym] = y» }
rescue KeyError => «e¦err»
  warn «e¦err».message
end
cpp same: #include <string>
«#include <vector>¦»
namespace «a¦b» { std::string f(const std::string& «s¦t») { std::string «o¦r»; for (char «c : s¦d : t») «o¦r» += std::tolower(«c¦d»); return «o¦r»; } }
cpp variant: void «A¦B»::f() { free(); }
sh same: «# Doc.
f()¦function g» {
  local «d¦dir»="$1" «n¦k»
  for «n¦k» in "$«d¦dir»"/*; do tar -cf «'x'¦"x"» "$«n¦k»" | jq .; done
}
"""


@pytest.mark.parametrize(("suffix", "name", "text"), cases(COPIES))
def test_the_relation_across_packages(suffix, name, text):
    assert related(suffix, text, "a/one", "b/two").name == name
