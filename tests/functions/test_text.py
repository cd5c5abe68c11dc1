import pytest

from functions.text.convert_csv_to_markdown import convert_csv_to_markdown
from functions.text.parse_duration import parse_duration
from functions.text.slugify_title import slugify_title
from functions.text.strip_ansi_codes import strip_ansi_codes


@pytest.mark.parametrize(
    "title, max_length, slug",
    [
        ("What's new in Café 2.0?", 80, "whats-new-in-cafe-2-0"),
        ("  ../Straße_und—İzmir ❤️ ", 80, "strasse-und-izmir"),
        ("Новый ガイド हिन्दी", 80, "новый-ガイド-हिन्दी"),
        ("one two three", 7, "one-two"),
        ("one two three", 6, "one"),
        ("unbroken word", 3, "unb"),
    ],
)
def test_slugify_title(title, max_length, slug):
    assert slugify_title(title, max_length) == slug


@pytest.mark.parametrize("title, max_length", [("", 80), ("?!", 80), ("title", 0)])
def test_slugify_title_never_gives_an_empty_slug(title, max_length):
    with pytest.raises(ValueError):
        slugify_title(title, max_length)


@pytest.mark.parametrize(
    "text, seconds",
    [("1h30m", 5400), ("250ms", 0.25), (" 1w 2 d\r\n", 777600), ("1.1h", 3960), (".5", 0.5)],
)
def test_parse_duration(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "h", "1h30", "-5s", "1M", "1 month", "1,5h", "nan"])
def test_parse_duration_does_not_guess(text):
    with pytest.raises(ValueError, match="not a duration"):
        parse_duration(text)


@pytest.mark.parametrize(
    "text, plain",
    [
        ("\x1b[1;38;5;196mfailed\x1b(B\x1b[m", "failed"),
        ("\x1b[?25l\x1b[2K50%\r\x1b7done\n", "50%\rdone\n"),
        ("\x1b]0;title\x07$ ls", "$ ls"),
        ("\x1b]8;;file:///a\x1b\\label\x1b]8;;\x1b\\", "label"),
        ("items[0m] é", "items[0m] é"),
    ],
)
def test_strip_ansi_codes(text, plain):
    assert strip_ansi_codes(text) == plain


@pytest.fixture
def convert(tmp_path):
    def convert(text, *arguments):
        (tmp_path / "data.csv").write_bytes(text.encode())
        return convert_csv_to_markdown(str(tmp_path / "data.csv"), *arguments)

    return convert


@pytest.mark.parametrize(
    "text, delimiter",
    [('name,n\n"a, é",1\nb\n', ","), ("\ufeffname;n\r\na, é;1\r\n\r\nb;", ";")],
)
def test_convert_csv_to_markdown(convert, text, delimiter):
    assert convert(text, delimiter).splitlines() == [
        "| name | n   |",
        "| ---- | --- |",
        "| a, é | 1   |",
        "| b    |     |",
    ]


def test_convert_csv_to_markdown_keeps_cells_as_text(convert):
    table = convert('head\n"a|b\r\n<i>*c*",extra\n')
    assert table.splitlines()[2] == r"| a\|b<br>\<i>\*c\* | extra |"


@pytest.mark.parametrize(
    "text, delimiter, message",
    [("", ",", "no rows"), ('a\n"open', ",", "data.csv:2"), ("a", "\\t", "one character")],
)
def test_convert_csv_to_markdown_refuses_bad_input(convert, text, delimiter, message):
    with pytest.raises(ValueError, match=message):
        convert(text, delimiter)
