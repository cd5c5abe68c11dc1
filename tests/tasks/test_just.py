import pytest


@pytest.mark.parametrize(
    ("heading", "signature"),
    [
        ("@t:", "just t"),
        ("t a $b='x:y':", "just t <a> [b]"),
        ("t +files: other", "just t <files...>"),
        ("t a=(arch() + 'x') *rest:", "just t [a] [rest...]"),
        ("t a \\\n  b:", "just t <a> <b>"),
    ],
)
def test_the_signature(read, heading, signature):
    assert read("justfile", f"{heading}\n  ls\n")["t"].signature == signature


@pytest.mark.parametrize(
    "above", ["# Ships it", "# Ships it\n[group('private')]", "# Not this\n[doc('Ships it')]"]
)
def test_the_description(read, above):
    assert read("justfile", f"{above}\nship:\n  ls\n")["ship"].description == "Ships it"


def test_settings_aliases_and_long_strings_are_no_recipes(read):
    text = "set shell := ['sh']\nalias b := a\nx := '''\nfake:\n'''\nmod web\n_p:\n  ls\na:\n  ls\n"
    assert list(read("justfile", text)) == ["a"]


def test_the_body_and_its_lines(read):
    text = "port := '80'\n\nup host:\n  @curl {{ host }}:{{port}}\n\n  -ls\n\nnext:\n"
    up = read("justfile", text)["up"]
    assert (up.body, up.line, up.end_line) == ("curl ${host}:80\n\nls", 3, 6)
