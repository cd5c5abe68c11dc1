"""`fn new` refuses what the repository has already."""

import json

import pytest

from fn_registry.authoring import duplicates

MINMAX = """def {name}(values):
    low, high = min(values), max(values)
    return [(value - low) / (high - low) for value in values]
"""
LIMITS = '''def get_upload_limit(account):
    """Stores or reads how many bytes an account may upload."""
    return account.limits["upload"]
'''


@pytest.mark.parametrize("existing", ["normalize_minmax", "_normalize_minmax"])
def test_a_description_that_says_an_existing_name_is_refused(shop, existing):
    shop.write({"shop/rank.py": MINMAX.format(name=existing)})
    options = ("--lang", "py", "--domain", "math")
    options += ("--description", "Min-max normalizes a list of scores")
    refusal = shop.fn("new", "scale_scores", *options, status=1).stderr
    assert "likely a duplicate of normalize_minmax_py_shop" in refusal
    assert ("private to its file" in refusal) == existing.startswith("_")
    shop.fn("new", "scale_scores", *options, "--force")


def test_what_counts_as_a_duplicate(shop):
    shop.write({"shop/rank.py": MINMAX.format(name="_normalize_minmax"), "shop/limits.py": LIMITS})
    wanted = {
        ("normalize_scores", "py", "Min-max normalizes a list of scores."): "_normalize_minmax",
        ("rescale_values", "py", "Applies minmax normalization."): "_normalize_minmax",
        ("normalize_scores", "go", "Min-max normalizes a list of scores."): None,
        ("normalize_zscore", "py", "Normalizes values by their mean and deviation."): None,
        ("clamp_value", "py", "Keeps a value between a min and a max."): None,
        ("hide_digits", "go", "Masks a card number."): "maskCardNumber",
        ("shorten_label", "ts", "Cuts a label to a width."): "truncateLabel",
        ("set_upload_limit", "py", "Stores or reads how many bytes an account may upload."): None,
        ("fake_customer", "py", "Makes a fake customer."): None,  # only tests can call that one
        ("pluralize_noun", "ts", "Pluralizes a noun."): None,  # nested
    }
    shop.refresh()
    with shop.workspace.index() as index:
        found = {new: duplicates.likely_duplicate(index, *new, ()) for new in wanted}
    assert {new: entry and entry.symbol for new, entry in found.items()} == wanted


def test_the_nearest_functions_are_named_whether_or_not_it_is_made(shop):
    def new(name, lang, description, *flags, status=0):
        options = ("--lang", lang, "--domain", "text", "--description", description)
        return shop.fn("new", name, *options, *flags, status=status)

    made = new("fit_caption", "ts", "Cuts a caption that is wider than its box.")
    assert made.stdout == "fit_caption_ts_text\n"
    assert "  truncate_label_ts_web [private] (web/format.ts:1): " in made.stderr
    assert "  fit_caption_ts_text" not in made.stderr

    reply = json.loads(new("count_shelves", "py", "Counts a warehouse's.", "--format=json").stdout)
    assert reply["id"] == "count_shelves_py_text"
    assert "write_warehouse_report_py_shop" in [near["id"] for near in reply["nearest"]]

    refusal = new("shorten_label", "ts", "Cuts a label to a width.", status=1).stderr
    assert "duplicate of truncate_label_ts_web" in refusal
    assert "Also near:\n  fit_caption_ts_text" in refusal
    assert "No existing function is near" in new("deploy_zebras", "go", "Zebras.").stderr
