import pytest

from fn_registry import languages
from fn_registry.languages.shared.conventions import are_alike_by_custom, are_parallel


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("A.java A.of", "A.java A.of", True),
        ("A.java A.of", "B.java B.of", False),
        ("a.py f", "a.py f", True),  # under `if` and `else`
        ("a.ts make", "a.ts make", False),  # in two callbacks
        ("a.test.ts makeCart", "a.test.ts makeFullCart", True),
        ("a.test.ts makeCart", "b.test.ts makeCart", False),
        ("a.c ucs2_to_utf8", "a.c utf8_to_ucs2", True),
        ("A.cs A.WriteFloat", "A.cs A.WriteDouble", True),
        ("a.py load", "a.py load2", False),
        ("a/open_unix.go open", "a/open_other.go open", True),
        ("a/Menu.native.tsx Menu", "a/Menu.tsx Menu", True),
        ("src/pipe-posix.cc Pipe.Next", "src/pipe-win32.cc Pipe.Next", True),
        ("src/unix/core.c wait_ms", "src/win/core.c timeout", True),
        ("src/unix/core.c wait_ms", "src/time.c timeout", False),
        ("a/src/jvmMain/A.kt hex", "a/src/nativeMain/B.kt toHex", True),
        ("a/src/jvmMain/A.kt hex", "a/src/commonMain/B.kt toHex", False),
        ("api/v1/user.go decode", "api/v2/user.go decode", True),
        ("api/v1/user.go decode", "api/v2/cart.go decode", False),
        ("src/plan-v1.c collapse", "src/plan-v2.c collapse", True),
        ("src/step1.py load", "src/step2.py load", False),
        ("a/T.linux.kt Linux.open", "a/T.macos.kt Mac.open", True),
        ("A.cs A.When.Check", "B.cs AsyncA.WhenAsync.Check", True),
        ("a.js read", "b.js readSync", True),
        ("A.java A.rotateLeft", "A.java A.rotateRight", True),
        ("A.cs A.LessThan", "A.cs A.GreaterThanOrEqualTo", True),
        ("a.ts addItemToCart", "a.ts removeItemFromCart", True),
        ("a.c read_le32", "a.c read_be32", True),
        ("a.py open_ledger", "a.py start_ledger", False),
        ("a.py add_row", "a.py insert_row", False),
        ("a.py pad_left", "b.py pad_right", False),
        ("a.py to_rows", "a.py rows", False),
        ("a.py load_rows", "a.py read_rows", False),
        ("apps/ios/a.ts slug", "apps/android/a.ts slug", False),
    ],
)
def test_overloads_opposites_and_twins(one, other, expected):
    is_parallel = are_parallel(one.split()[0], other.split()[0])
    assert (is_parallel or are_alike_by_custom(*one.split(), *other.split())) is expected


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "a.c",
            "static void set(int a) {}\nstatic void own() {}\nvoid own2() { own(); end(set); }",
        ),
        ("a.c", 'static void set() {}\nstatic void own() {}\nstruct e all[] = { { "a", set\n} };'),
        (
            "a.cc",
            "struct A { void set(\n) override; };\nvoid A::set() {}\nvoid A::own() {}",
        ),
        ("a.c", "int set(int argc, char **argv) {}\nint own_args(int argc, char **argv) {}"),
        (
            "A.cs",
            "interface A { int set()\n#if B\n{ a(); }\n#else\n;\n#endif\nstatic int own() {} }",
        ),
        ("A.cs", "class A { B set(this B b) { b.C(); return b; } C own(this B b) { return c; } }"),
        ("A.cs", "class A { public virtual void set() { a(); } public void own() { a(); } }"),
        ("A.cs", "class A { int set(int a) => set(a, 1); int own(int a) => a + own(a - 1); }"),
        ("A.java", "class A { int set() { return in.set(); } int own() { a(); return own(); } }"),
        ("A.kt", "fun set(a: Int) = set(a = a, b = 1)\nfun own(a: Int) = set(a)\n"),
        ("A.kt", "fun set(a: Int) {\n  set(a, 1)\n}\nfun own() {\n  if (a) own()\n}\n"),
        ("A.php", "<?php class A { function set() { $this->a->set(); } function own() { a(); } }"),
    ],
)
def test_a_callback_a_default_or_a_delegate_has_a_customary_shape(path, text):
    assert [each.name for each in languages.parse(path, text).definitions if each.overrides] == [
        "set"
    ]


def test_a_function_that_delegates_is_listed_all_the_same(read):
    assert list(read("A.kt", "fun load(a: Int) = load(a, shared)\n")) == ["load"]


def test_a_header_tells_which_methods_override(read):
    header = "struct A {\n/// A.\nvoid set(int a,\nint b) override;\n/// B.\nvoid own();\n};\n"
    source = "void A::set(int a, int b) {}\nvoid A::own() {}\n"
    assert list(read("a.cc", source, {"a.h": header})) == ["A.own"]
