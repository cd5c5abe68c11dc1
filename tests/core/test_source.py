import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fn_registry.core.source import Source

TEXT = "def größe():\n    return '€'\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_any_way_of_saving_reads_alike_and_takes_an_edit(mark, encoding, line_end):
    def saved(text):
        return mark + text.replace("\n", line_end).encode(encoding)

    source = Source(saved(TEXT))
    assert (source.text, source.is_binary) == (TEXT, False)
    edited = source.encode(source.exact.replace("return", "yield"))
    assert edited == saved(TEXT.replace("return", "yield"))


@pytest.mark.parametrize("opening", ["# -*- coding: {} -*-\n", "#!/usr/bin/ruby\n# encoding: {}\n"])
@pytest.mark.parametrize(("encoding", "word"), [("cp1251", "размер"), ("shift_jis", "大きさ")])
def test_a_comment_names_the_encoding(opening, encoding, word):
    text = f"{opening.format(encoding)}name = '{word}'\n"
    assert Source(text.encode(encoding)).text == text


@pytest.mark.parametrize("claim", ["utf-16", "rot13", "nonsense", "utf-8-sig"])
def test_an_encoding_that_cannot_be_meant_is_ignored(claim):
    text = f"# coding: {claim}\n{TEXT}"
    assert Source(text.encode()).text == text


@given(
    st.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_LE]), st.binary()
)
def test_no_byte_is_lost(mark, rest):
    source = Source(mark + rest)
    assert source.encode(source.exact) == mark + rest
    assert b"\r" not in source.text.encode()
