"""How many differences make a variant, and how they are shown."""

import pytest

from tests.match.relation.pairs import related

FRAMES = {
    "py": "def f(a):\n    return @",
    "ts": "function f(a) {\n return @ }",
    "go": "func f(a int) int { return @ }",
    "rs": "fn f(a: u8) -> u8 {\n @ }",
    "java": "class A { int f(int a) {\n return @; } }",
    "kt": "fun f(a: Int): Int {\n return @\n}",
    "cs": "class A { int F(int a) {\n return @; } }",
    "c": "int f(int a) {\n return @; }",
    "cpp": "int f(int a) {\n return @; }",
    "rb": "def f(a)\n @\nend",
    "php": "function f() { return @; }",
}


@pytest.mark.parametrize("suffix", FRAMES)
def test_three_differences_make_a_variant_and_a_fourth_or_an_operator_does_not(suffix):
    def compared(body):
        found = related(suffix, FRAMES[suffix].replace("@", body))
        return found.name, [(d.line, d.ours, d.theirs) for d in found.differences]

    three = '«"x"¦"y"» + «abs¦floor»(a) + «3¦4»'
    assert compared(three) == ("variant", [(2, '"x"', '"y"'), (2, "abs", "floor"), (2, "3", "4")])
    assert compared(three + " + «5¦6»")[0] == "similar"
    name, [(line, ours, theirs)] = compared("a «+¦-» 1")
    assert (name, line, "a + 1" in ours, "a - 1" in theirs) == ("similar", 2, True, True)
