import pytest

from fn_registry.core.function import Function
from fn_registry.render import wording


def function(**fields):
    return Function(**{"name": "cut", "symbol": "Cut", "lang": "go", "path": "a.go", **fields})


@pytest.mark.parametrize(
    ("description", "purpose"),
    [
        ("Cut shortens a line to a width. It counts cells.", "Shortens a line to a width."),
        ("Cut and paste", "Cut and paste"),
        ("Reads a size from a flag, e.g. 5MB. Or 2.5 GB.", "Reads a size from a flag, e.g. 5MB."),
        ("Setup script. Installs the tools. Slow.", "Setup script. Installs the tools."),
    ],
)
def test_purpose(description, purpose):
    assert wording.purpose(function(description=description)) == purpose


@pytest.mark.parametrize(
    ("signature", "short"),
    [
        ("def f(a: int) -> str", "def f(a: int) -> str"),
        (
            "def f(a: dict[str, int], bee: int, cee: int) -> str",
            "def f(a: dict[str, int], …) -> str",
        ),
        ("f<A, B>(g: (a: A) => B, list: A[], n: number): B", "f<A, B>(g: (a: A) => B, …): B"),
        (
            "func (s *S) F(aaaaaaaaaa int, bbbbbbbbbb int) error",
            "func (s *S) F(aaaaaaaaaa int, …) error",
        ),
    ],
)
def test_a_long_signature_keeps_what_it_returns(signature, short):
    assert wording.call(function(signature=signature), 38) == short


def test_a_command_is_never_cut():
    typed = "pnpm --dir packages/a-long-name run build"
    task = function(kind="task", usage=typed, signature=f"{typed} [one] [two] [three]")
    assert wording.call(task, 20) == f"{typed} [one] [two…"
