import pytest

from fn_registry.terms import code_words, stems, tokeniser
from fn_registry.terms.words import words

VOCABULARIES = [words, stems.distinct, code_words.words]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("parseHTTPHeader", "parse http header"),
        ("MAX_RETRIES", "max retries"),
        ("listURLsByID", "list urls by id"),
        ("sha256sum", "sha 256 sum"),
        ("añadirCanción", "anadir cancion"),
        ("Отчёт_v2", "отчет v 2"),
        ("__", ""),
    ],
)
def test_a_name_is_split_into_words(text, expected):
    assert tokeniser.split(text) == expected.split()


@pytest.mark.parametrize(
    "group",
    ["resize resized resizing", "copy copies copied", "build built", "normalize normalization"],
)
def test_the_forms_of_a_word_have_one_stem_in_prompts_and_searches(group):
    (stem,) = set(map(tokeniser.stem, group.split()))
    for terms_of in (words, stems.distinct):
        assert all(stem in terms_of(word) for word in group.split())


@pytest.mark.parametrize("terms_of", VOCABULARIES)
def test_a_long_name_is_kept_and_encoded_data_is_not(terms_of):
    assert "slug" in terms_of("word_" * 20 + "slug")
    assert terms_of("abcd1234" * 8) == set()


@pytest.mark.parametrize("terms_of", VOCABULARIES)
def test_text_that_is_not_unicode_loses_no_word(terms_of):
    assert terms_of("slug\udcffwidth") == {"slug", "width"}


def test_code_loses_only_its_inflections():
    assert code_words.words("resized copies") == code_words.words("resize copy")
    assert code_words.words("reader fill").isdisjoint(code_words.words("read file"))


def test_code_keeps_a_whole_name_however_it_is_spelt():
    assert code_words.names("readPidFile(READ_PID_FILE)") == ["read_pid_file"] * 2
