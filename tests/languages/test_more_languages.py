"""Java, Kotlin, C#, PHP, Ruby, C, C++ and components: one typical file of each."""

import pytest

from fn_registry import languages
from fn_registry.core.tree import Tree
from fn_registry.sources import discovery

JAVA = """\
package com.example.text;

import java.util.List;

public final class Slugs implements Runnable {
    /** Makes a {@code slug}. <p>More. */
    @SafeVarargs
    public static String of(List<String> words) { return ""; }
    public static String of(String title) { return ""; }
    /** Runs. */
    @Override public void run() { new Thread() { public void stop() {} }; }
    public int plain() { return 1; }
    static void shared() {}
    /** @deprecated use {@link #of} */
    private Slugs() {}
}
"""
KOTLIN = """\
package shop.text

/** Makes a slug. */
fun String.slug(max: Int = 40): String = ""

@Deprecated("Slow", ReplaceWith("slug()"))
internal fun old() {}

class Cart : Basket {
    override fun total() = 1
    private fun price() {}

    companion object {
        fun empty() = Cart()
    }
}
"""
CSHARP = """\
namespace Shop.Text;

public static class Slugs
{
    /// <summary>
    /// Makes a <see cref="Slug"/>.
    /// </summary>
    /// <param name="title">Any text.</param>
    public static string Of(this string title) { int Local() => 1; return ""; }
#if NET8_0
    [Obsolete("Use Of instead")]
#endif
    static void Old() {}
}

class Cart : IBasket
{
    /// <summary>Sums it.</summary>
    public int Total() => 1;
}
"""
PHP = """\
<?php
namespace Shop\\Text;

/** Makes a slug. */
function slug(string $title): string { $trim = fn($s) => $s; }

final class Cart implements Basket
{
    public static function empty(): self {}
    public function total() {}
    /** @deprecated */
    protected function price() {}
}
"""
RUBY = """\
module Shop
  module Text
    module_function

    # Makes a slug.
    def slug(title, max: 40) = title
  end

  class Cart < Basket
    def initialize; end
    class << self
      def empty; end
    end
    def total = super
    private def tax; end

    private

    # @deprecated
    def price; end
  end
end
"""
C_SOURCE = """\
#include "shop/text.h"

#ifdef _WIN32
static int
pad(wchar_t *s) {
#else
static int pad(char *s) {
#endif
  FOR_EACH(s) { }
}

char *slug(const char *title) { return 0; }
int undeclared(void) { return 0; }
"""
C_HEADER = "/** Makes a slug. */\nSHOP_API char *slug(const char *title);\n"
CPP_SOURCE = """\
#include "cart.h"
namespace shop {
namespace { int pad() { auto twice = [](int a) { return a; }; } }
Cart::Cart() : n_(1) {}
int Cart::Total(int tax) const { return 1; }
int Cart::Price() { return 1; }
}
"""
CPP_HEADER = """\
namespace shop {
class SHOP_EXPORT Cart : public Basket {
 public:
  /// Sums it.
  int Total(int tax) const;
  static Cart Empty() { return {}; }
  void Draw() override {}
 private:
  int Price();
};
template <class T> [[deprecated]] T Twice(T a) { return a; }
}
"""
VUE = """\
<template><p @click="function no() {}">{{ a }}</p></template>
<script lang="ts">
/** Makes a slug. */
export function slug(title: string) {}
export default { methods: { save() {} } }
</script>
<script setup lang="ts">
const pad = (a: number) => a
</script>
"""


def summary(function):
    marks = ("listed", "overrides", "deprecated")
    return " ".join([function.visibility, *(mark for mark in marks if getattr(function, mark))])


@pytest.mark.parametrize(
    ("files", "expected", "shown"),
    [
        (
            {"src/main/java/com/example/text/Slugs.java": JAVA},
            [
                ("Slugs", "public listed"),
                ("Slugs.of", "public listed"),
                ("Slugs.of", "public"),
                ("Slugs.run", "public overrides"),
                ("Slugs.run.stop", "local overrides"),
                ("Slugs.plain", "public"),
                ("Slugs.shared", "package"),
                ("Slugs.Slugs", "private overrides deprecated"),
            ],
            ("static String Slugs.of(List<String> words)", "import com.example.text.Slugs;", 8),
        ),
        (
            {"src/Text.kt": KOTLIN},
            [
                ("slug", "public listed"),
                ("old", "package listed deprecated"),
                ("Cart", "public listed"),
                ("Cart.total", "public overrides"),
                ("Cart.price", "private"),
                ("Cart.empty", "public listed"),
            ],
            ("fun String.slug(max: Int = 40): String", "import shop.text.slug", 4),
        ),
        (
            {"Text/Slugs.cs": CSHARP},
            [
                ("Slugs", "public listed"),
                ("Slugs.Of", "public listed"),
                ("Slugs.Of.Local", "local"),
                ("Slugs.Old", "private deprecated"),
                ("Cart", "package listed"),
                ("Cart.Total", "package overrides"),
            ],
            ("static string Slugs.Of(this string title)", "using Shop.Text;", 9),
        ),
        (
            {"src/text.php": PHP, "composer.json": '{"autoload": {"files": ["src/text.php"]}}'},
            [
                ("slug", "public listed"),
                ("slug.trim", "local"),
                ("Cart", "public listed"),
                ("Cart.empty", "public listed"),
                ("Cart.total", "public overrides"),
                ("Cart.price", "private deprecated"),
            ],
            ("function slug(string $title): string", "use function Shop\\Text\\slug;", 5),
        ),
        (
            {"lib/shop/text.rb": RUBY, "shop.gemspec": ""},
            [
                ("Text.slug", "public listed"),
                ("Cart", "public listed"),
                ("Cart.initialize", "public overrides"),
                ("Cart.empty", "public listed"),
                ("Cart.total", "public overrides"),
                ("Cart.tax", "private"),
                ("Cart.price", "private deprecated"),
            ],
            ("def Shop::Text.slug(title, max: 40)", 'require "shop/text"', 6),
        ),
        (
            {"src/text.c": C_SOURCE, "include/shop/text.h": C_HEADER},
            [("pad", "private"), ("slug", "public listed"), ("undeclared", "private")],
            ("char *slug(const char *title)", '#include "shop/text.h"', 12),
        ),
        (
            {"src/cart.cc": CPP_SOURCE, "src/cart.h": CPP_HEADER},
            [
                ("pad", "private"),
                ("pad.twice", "local"),
                ("Cart.Cart", "private overrides"),
                ("Cart.Total", "public listed"),
                ("Cart.Price", "private"),
            ],
            ("int shop::Cart::Total(int tax) const", '#include "src/cart.h"', 5),
        ),
        (
            {"src/cart.h": CPP_HEADER},
            [
                ("Cart", "public listed"),
                ("Cart.Empty", "public listed"),
                ("Cart.Draw", "public overrides"),
                ("Twice", "public listed deprecated"),
            ],
            None,
        ),
        (
            {"web/Cart.vue": VUE},
            [("slug", "public listed"), ("cart.methods.save", "private"), ("pad", "private")],
            ("function slug(title: string)", 'import { slug } from "./web/Cart.vue"', 4),
        ),
        (
            {"Cart.svelte": "<script>\n  export function open() {}\n</script>\n<p>{a}</p>\n"},
            [("open", "private")],
            None,
        ),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_typical_file(project, files, expected, shown):
    path = next(iter(files))
    assert discovery.select([path], [], []) == [path]
    found = discovery.read(Tree(project.write(files).repo, files), path, [], unlisted=True)
    assert [(each.symbol, summary(each)) for each in found] == expected
    if shown:
        first = next(each for each in found if each.listed and each.description)
        assert (first.signature, first.native, first.line) == shown
        assert first.description.replace("`", "").lower() in ("makes a slug.", "sums it.")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("src/test/java/A.java", "class A { @Test void works() {} void make() {} }"),
        ("a/src/jvmTest/kotlin/A.kt", "class A {\n@Test fun `it works`() {}\nfun make() {}\n}"),
        ("Shop.Tests/A.cs", "class A { [Theory, InlineData(1)] void Works() {} void make() {} }"),
        ("CartTest.php", "<?php class A { function testIt() {} function make() {} }"),
        ("src/test/java/A.java", "class A { public void testIt() {} void testOne(int a) {} }"),
        ("src/test/kotlin/A.kt", "class A {\nfun testIt() {}\nprivate fun testAll() {}\n}"),
        ("ATest.php", "<?php class A { function rows() {} function b() {} } // @dataProvider rows"),
        ("ATest.php", "<?php class A { static function dataProvider() {} function make() {} }"),
        ("ATest.java", "class A { @ClassRule static B rule() {} void make() {} }"),
        ("test/a.bash", "SUITE_cart() { :; }\nmake() { :; }\n"),
        ("ATests.cs", "class A { int Rows() {} void b() {} } // [MemberData(nameof(Rows))]"),
        ("ATest.java", "class A { @Parameterized.Parameters int rows() {} void make() {} }"),
        ("a_spec.rb", "it 'works' do\n  def call; end\nend\ndef make; end\n"),
        ("cart_spec.rb", "def test_it; end\ndef make; end\n"),
        ("cart_unittest.cc", "TEST(Cart, Works) {}\nint make() {}\n"),
    ],
)
def test_a_test_case_is_told_from_a_helper(path, text):
    case, helper = (
        each for each in languages.parse(path, text).definitions if each.kind != "class"
    )
    assert case.is_test_case and helper.is_test_helper


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("A.java", "    private int size() {\n        return 2; }\n"),
        ("A.kt", "    private fun size(): Int {\n        return 2 }\n"),
        ("A.cs", "    private int size() {\n        return 2; }\n"),
        ("a.php", "    private function size() {\n        return 2; }\n"),
        ("a.rb", "    def size\n    end\n"),
        ("a.cc", "  int size() const override {\n    return 2; }\n"),
        ("A.vue", "function size(a: number) {\n  return 2 }\n"),
    ],
)
def test_an_edit_may_be_a_method_alone(path, text):
    [found] = languages.parse(path, text, fragment=True).definitions
    assert (found.symbol, found.line, found.end_line) == ("size", 1, 2)
    assert languages.for_path(path).still_defines(text, "size")


def test_a_ruby_script_is_a_command(read):
    [found] = read("bin/ship", "#!/usr/bin/env ruby\n# Ships it.\ndef pack; end\npack\n").values()
    assert (found.native, found.description) == ("ruby bin/ship", "Ships it.")


def test_the_members_of_a_csharp_extension_block_are_its_classes(read):
    text = "public static class A\n{\n  extension<T>(B<T> b)\n  {\n    public int Size()\n"
    text += "    {\n    }\n  }\n  public static void After() {}\n}\n"
    found = read("A.cs", text)
    assert {name: each.line for name, each in found.items()} == {"A": 1, "A.Size": 5, "A.After": 9}


def test_an_else_arm_that_opens_a_block_is_left_out(read):
    text = "public static class A {\n  public static void B() {\n#if C\n    while (d) {\n#else\n"
    text += "    while (e) {\n#endif\n    }\n  }\n  public static void After() {}\n}\n"
    assert list(read("A.cs", text)) == ["A", "A.B", "A.After"]


def test_a_cpp_class_in_capitals_is_no_macro():
    assert languages.parse("a.cc", "IPC::IPC(int a) {}").definitions[0].symbol == "IPC.IPC"


def test_lock_annotations_and_pointers_to_members_are_parsed():
    text = "struct A {\nint b GUARDED_BY(mu);\nvoid (A::*c)();\nvoid d() { (e->*(f->c))(); }\n};"
    assert not languages.parse("a.cc", text).has_error
