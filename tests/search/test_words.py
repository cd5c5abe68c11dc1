import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fn_registry.api import Registry
from fn_registry.match import lookup
from fn_registry.match.words import associations, question
from fn_registry.terms import stems, synonyms
from tests.support import carded


def test_wordings_that_reach_a_definition(found):
    wanted = {
        "round an amount to whole cents": "RoundToCents",
        "hide all but the end of a card number": "maskCardNumber",  # a synonym
        "shorten a label": "truncateLabel",
        "load the warehouse's configuration": "read_warehouse_cfg",  # an abbreviation
        "ware house report": "write_warehouse_report",  # a compound
        "whether a coupon has expired": "isExpiredCoupon",  # a question wants a predicate
        "expire a coupon": "expireCoupon",
        "maskCardNumber()": "maskCardNumber",
        "mask_card_number": "maskCardNumber",
        "redondea la cantidad, half to even": "RoundToCents",
    }
    assert {text: found(text)[0] for text in wanted} == wanted


def test_a_word_that_programmers_use_for_another_decides(shop, found):
    verbs = ("archive", "drop", "print", "weigh")
    shop.write({"shop/vouchers.py": "".join(f"def {v}_voucher():\n    pass\n" for v in verbs)})
    assert "drop" not in synonyms.of("forget")
    assert found("forget a voucher")[0] == "drop_voucher"


@pytest.mark.parametrize(
    ("text", "wanted", "rivals"),
    [
        ("do two parcels overlap", "parcels_intersect", ["parcels_arrive", "parcels_weigh"]),
        ("a parcel from a label", "parcel_from_label", ["label_from_parcel", "parcel_and_label"]),
        ("the parcel logger", "parcel_logger", ["parcel_logged", "parcel_logging"]),
        ("parcel weight", "get_parcel_weight", ["air_parcel_weight", "has_parcel_weight"]),
    ],
)
def test_a_name_is_told_from_its_like(shop, found, text, wanted, rivals):
    shop.write({"shop/post.py": "".join(f"def {n}(a):\n    pass\n" for n in [*rivals, wanted])})
    assert found(text)[0] == wanted


@pytest.mark.parametrize("count", [300, 1600])
def test_a_large_folder_does_not_hide_the_function_that_has_its_name(shop, found, count):
    others = "".join(f"def step_{n}(rows):\n    return rows[{n}]\n" for n in range(count))
    shop.write({"invoice/parts.py": others, "util/docs.py": "def invoice(order):\n    pass\n"})
    assert found("invoice")[0] == "invoice"


def test_a_plainly_named_method_is_found_by_its_class_among_many_rivals(shop, found):
    rivals = (f"def voucher_ledger_{n}(rows):\n    return rows[{n}]\n" for n in range(150))
    method = "    def close(self):\n        self.rows = ()\n        self.is_open = False\n"
    shop.write(
        {"shop/rows.py": "".join(rivals), "shop/books.py": f"class VoucherLedger:\n{method}"}
    )
    assert found("close the voucher ledger")[0].endswith("close")


def test_the_associations_survive_windows_line_ends(tmp_path, monkeypatch):
    (table := tmp_path / "table").write_bytes(b"stem\r\nstop\t8 halt end\t3 wait\r\n")
    monkeypatch.setattr(associations, "TABLE", table)
    assert associations.of(["stop", "sto"]) == [{"halt": 0.8, "end": 0.8, "wait": 0.3}, {}]


def test_a_test_case_is_no_answer(found):
    assert found("zeppelin delivery") == []


def test_each_hit_says_how_to_reach_it(shop):
    def best(text):
        hit = Registry(shop.root).search(text).as_json()["top"][0]
        return hit["visibility"], hit["advice"].partition(":")[0], hit["line"]

    assert best("round to cents") == ("public", "", 4)
    assert best("mask a card number") == ("package", "private to its package", 9)
    assert best("truncate a label") == ("private", "private to its file", 1)
    assert best("restock threshold") == ("private", "private to Shelf", 13)
    assert best("pluralize a noun") == ("local", "nested in renderBasket", 7)
    assert best("a fake customer")[1] == "a test helper"


def test_the_text_form_marks_a_private_one_and_offers_no_import(shop):
    text = shop.fn("match", "--format", "text", "--top", "1", "truncate a label").stdout
    assert "truncate_label_ts_web  [private]\n" in text and "web/format.ts:1\n" in text
    assert "export it or move it" in text and "import" not in text


def test_the_text_form_says_when_nothing_fits(shop):
    query = "upload a video of the parade to a bucket and email the path"
    reply = json.loads(shop.fn("match", query).stdout)
    assert reply["top"][0]["score"] == 1 and reply["top"][0]["confidence"] < 0.15
    assert not reply["high_confidence"]
    assert shop.fn("match", "--format", "text", query).stdout == "No match.\n"
    vague = shop.fn("match", "--format", "text", "empty the warehouse").stdout
    assert vague.startswith("Nothing fits well. The closest:\n0.")


def test_confidence_falls_with_rank_and_opens_the_gate_only_for_words(shop):
    registry = Registry(shop.root)
    answer = registry.search("mask the number of a card", top=9, min_score=0, explain=True)
    chances = [hit.confidence for hit in answer.hits]
    assert answer.high_confidence and chances == sorted(chances, reverse=True)
    assert answer.explanation["read_as"] == "words" and "mask" in answer.explanation["shared"]
    assert not registry.search("truncate label").high_confidence  # as good a command


def test_an_edit_replaces_a_definitions_words(shop, found):
    assert found("truncate a label")[0] == "truncateLabel"
    shop.write({"web/format.ts": "function padGutter(text) {\n  return ` ${text}`;\n}\n"})
    assert (found("truncate a label"), found("pad the gutter")) == ([], ["padGutter"])


def test_a_deprecated_function_gives_way_to_its_successor(shop, found):
    old = carded("weigh_parcel", deprecated="true", replaced_by="measure_freight_py_text")
    shop.write(old | carded("measure_freight"))
    assert found("weigh a parcel") == ["measure_freight"]


def test_words_too_common_to_list_still_find_what_has_them_all(shop, found, monkeypatch):
    monkeypatch.setattr(question, "_MAX_ROWS", 4)
    names = [f"{verb}_{n}" for n in "uvwxyz" for verb in ("ship", "crate")] + ["ship_crate"]
    shop.write({"shop/many.py": "".join(f"def {name}():\n    pass\n" for name in names)})
    assert found("ship a crate")[0] == "ship_crate"


def test_a_model_that_is_not_there_is_told_once_and_done_without(shop, tmp_path):
    lines = '{"text": "mask a card number"}\n' * 2
    result = shop.fn("match", "--jsonl", stdin=lines, env={"FN_MODEL": str(tmp_path / "none")})
    assert result.stdout.count('[{"id": "mask_card_number_go_billing"') == 2
    assert result.stderr.count(f"{tmp_path}/none: warning: ") == 1


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text() | st.text('"*:^(){}-+ ANDORNEcard数é\0'))
def test_any_text_is_only_words(shop, text):
    hits = Registry(shop.root).search(f"the {text} card number").hits
    assert all(0 <= hit.confidence <= 1 for hit in hits)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("gzip a transcript", True),
        ("the value of --config on the command line", True),
        ("the user's name", True),
        ("ufw allow from 10.0.0.1 to any port 22", False),
        ("git commit -m 'fix the name of the thing'", False),
        ("kubectl -n a get pods", False),
        ("cat the log | wc -l", False),
        ("ip a", False),
    ],
)
def test_a_sentence_is_told_from_a_command(text, expected):
    assert lookup.is_sentence(text) is expected


def test_spellings_of_one_word_share_a_stem():
    for group in ("normalize normalization", "IDs id", "built builds", "validator validation"):
        assert len(stems.distinct(group)) == 1, group
    assert stems.in_order("parseHTTPHeader of 404") == stems.in_order("parse_http_header 404")
