import pytest


@pytest.mark.parametrize(
    ("source", "signature"),
    [
        ("def f(a: int = 1) -> str:\n    ...", "def f(a: int = 1) -> str"),
        ("async def f(\n  a, /,  # why\n  *, b=2,\n): ...", "async def f(a, /, *, b=2)"),
        ("def f(a='('):\n    ...", "def f(a='(')"),
        ("def f(a) -> dict[\n  str, int]:\n    ...", "def f(a) -> dict[str, int]"),
        ("def f(a) :\n    ...", "def f(a)"),
        ("class f:\n  def __init__(self, a) -> None:\n    ...", "class f(a)"),
        ("@overload\ndef f(a: int): ...\ndef f(a): ...", "def f(a)"),
        ("try:\n  def f(a): ...\nexcept E:\n  def f(b): ...", "def f(a)"),
    ],
)
def test_the_signature(read, source, signature):
    assert read("m.py", source)["f"].signature == signature


def test_only_public_names_and_documented_methods_are_found(read):
    source = (
        "def _private(): ...\n"
        "def outer():\n  def inner(): ...\n"
        "class Cart:\n"
        "  def total(self, tax):\n    'Sums it.'\n"
        "  def plain(self): ...\n"
        "  @property\n  def size(self):\n    'Counts.'\n"
    )
    found = read("m.py", source)
    assert list(found) == ["outer", "Cart", "Cart.total"]
    total = found["Cart.total"]
    assert (total.signature, total.native) == ("def Cart.total(tax)", "from m import Cart")


@pytest.mark.parametrize(
    ("path", "beside", "native"),
    [
        ("app/util.py", ["app/__init__.py"], "from app.util import f"),
        ("app/__init__.py", [], "from app import f"),
        ("api/src/app/db/m.py", ["api/pyproject.toml"], "from app.db.m import f"),
        ("api/app/m.py", ["api/pyproject.toml", "api/app/__init__.py"], "from app.m import f"),
    ],
)
def test_the_import_line(read, path, beside, native):
    assert read(path, "def f(): ...\n", dict.fromkeys(beside, ""))["f"].native == native


@pytest.mark.parametrize(
    ("path", "ending", "symbols"),
    [
        ("a.py", "if __name__ == '__main__':\n  main()", ["a.py", "f"]),
        ("scripts/a.py", "main()", ["a.py"]),
        ("a.py", "main()", ["f", "main"]),
        ("p/a.py", "from . import b\nif __name__ == '__main__':\n  main()", ["f", "main"]),
    ],
)
def test_what_is_a_script(read, path, ending, symbols):
    assert list(read(path, f"def f(): ...\ndef main(): ...\n{ending}\n")) == symbols


def test_the_description_is_the_docstrings_first_paragraph_or_the_comment_above(read):
    source = 'def f():\n  """Does\n  it.\n\n  Args: none\n  """\n# Other.\n@cache\ndef g(): ...\n'
    assert [each.description for each in read("m.py", source).values()] == ["Does it.", "Other."]
