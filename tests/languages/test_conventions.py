import pytest

from fn_registry import languages
from fn_registry.languages.conventions import are_alike_by_custom


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("A.java A.of", "A.java A.of", True),
        ("A.java A.of", "B.java B.of", False),
        ("a.py f", "a.py f", False),
        ("a/open_unix.go open", "a/open_other.go open", True),
        ("a/Menu.native.tsx Menu", "a/Menu.tsx Menu", True),
        ("src/pipe-posix.cc Pipe.Next", "src/pipe-win32.cc Pipe.Next", True),
        ("src/unix/core.c wait_ms", "src/win/core.c timeout", True),
        ("src/unix/core.c wait_ms", "src/time.c timeout", False),
        ("a/src/jvmMain/A.kt hex", "a/src/nativeMain/B.kt toHex", True),
        ("a/src/jvmMain/A.kt hex", "a/src/commonMain/B.kt toHex", False),
        ("apps/ios/a.ts slug", "apps/android/a.ts slug", False),
    ],
)
def test_overloads_and_platform_twins(one, other, expected):
    assert are_alike_by_custom(*one.split(), *other.split()) is expected


def test_a_c_callback_has_the_shape_that_its_taker_sets():
    text = "static void on_close(int a) {}\nstatic void pad() {}\n"
    text += "void f() { pad(); end(1, on_close); }"
    assert [each.overrides for each in languages.parse("a.c", text).definitions] == [
        True,
        False,
        False,
    ]
