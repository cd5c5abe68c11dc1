"""Which prompts get a `RELEVANT:` line in a project whose functions have no cards."""

import pytest

from fn_registry.api import Registry
from fn_registry.match.words import relevance

FILES = {
    "Makefile": "publish-catalog: ## Upload the product catalog to the bucket\n"
    "\taws s3 sync catalog s3://shop\n",
    "shop/invoices.py": '''def rotate_invoice_archives(folder):
    """Compresses the old invoice archives and deletes the oldest."""
    for archive in sorted(folder.glob("invoice*"))[:-3]:
        compress(archive)


def list_invoice_archives(folder):
    """Lists the old invoice archives."""
    return sorted(folder.glob("invoice*"))


def set_level_getter(callback):
    """Takes a callback, to avoid a circular dependency on the settings package."""
    state.dependency = callback  # the settings package is circular
''',
}
ROTATE = "rotate the invoice archives in var/invoices, compress the old ones"
PUBLISH = "upload the product catalog to the bucket shop.example"


@pytest.fixture
def relevant(shop, monkeypatch):
    registry = Registry(shop.write(FILES).root)
    monkeypatch.setattr(relevance, "_FEW", 2)  # so that the shop counts as a real project
    monkeypatch.setattr(relevance, "_MANY", 4)

    def symbols(prompt):
        answer = registry.search(prompt, tool="prompt", explain=True)
        shown = [hit.entry.symbol for hit in answer.hits]
        return shown if answer.high_confidence else answer.explanation["reason"]

    return symbols


def test_the_function_for_the_job_is_named_without_its_neighbours(relevant):
    assert relevant(ROTATE) == ["rotate_invoice_archives"]
    assert relevant(PUBLISH) == ["publish-catalog"]


def test_what_the_prompt_names_needs_no_pointer(relevant):
    assert "already" in relevant(f"{ROTATE}, with `rotate_invoice_archives`")
    assert "already" in relevant(f"{PUBLISH}: make publish-catalog")


def test_words_that_only_a_comment_shares_are_not_enough(relevant):
    prompt = "avoid the circular dependency on the settings package in 2.0"
    assert "does not stand out" in relevant(prompt)
