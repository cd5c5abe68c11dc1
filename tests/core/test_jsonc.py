import json

import pytest

from fn_registry.core import jsonc


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('// above\n{"a": /* inside */ 1} // after', {"a": 1}),
        ('{"a": [1, 2,], // last\n}', {"a": [1, 2]}),
        ('{"@/*": ["src/*"], "b": "**/x"}', {"@/*": ["src/*"], "b": "**/x"}),
        ('{"url": "https://example.com"}', {"url": "https://example.com"}),
        ('{"glob": "{a,}", "quote": "\\" ,]"}', {"glob": "{a,}", "quote": '" ,]'}),
        ('{ // it\'s "open\r\n"a": 1}', {"a": 1}),
    ],
)
def test_comments_and_trailing_commas_go_and_strings_stay(text, value):
    assert jsonc.loads(text) == value


def test_an_error_is_placed_in_the_text_as_it_was_written():
    with pytest.raises(json.JSONDecodeError) as raised:
        jsonc.loads('/* one\ntwo */ {"a": nope}')
    assert (raised.value.lineno, raised.value.colno) == (2, 14)


def test_a_comment_that_is_never_closed_stays():
    """Or what is added to a settings file would land inside it."""
    assert jsonc.without_comments("/* a */ /* b // c") == "        /* b // c"
