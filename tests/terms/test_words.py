import pytest

from fn_registry.terms.words import words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("resize_images", "ResizedImage"),
        ("parseHTTPHeader", "parse-http-headers"),
        ("copies", "copying"),
        ("the duration of a video", "duración del vídeo"),
        ("validate", "valídalo"),
    ],
)
def test_spellings_that_mean_the_same(one, other):
    assert words(one) == words(other) != set()


@pytest.mark.parametrize(
    ("one", "other"), [("curl", "httpx"), ("requests", "httpx"), ("wget", "download")]
)
def test_equivalents_share_a_word_but_are_not_the_same(one, other):
    assert words(one) & words(other)
    assert words(one) != words(other)


def test_stopwords_and_encoded_data_are_dropped():
    assert words(f"get the file para el {'a1' * 32}") == set()


def test_other_scripts_stay_searchable():
    assert words("Отчёт") == words("отчёт") != set()
