"""The plan for a group that stays."""

import pytest

from fn_registry.api import Registry
from tests.check.samples import RENAMED, SIZES
from tests.check.test_in_every_language import LANGUAGES, OURS, THEIRS, source


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_a_variant_gets_its_keeper_parameter_and_callers(project, suffix):
    body = LANGUAGES[suffix][2]
    project.write({f"shop/Fees.{suffix}": source(suffix, THEIRS, body)}).commit()
    project.write({f"shop/Cart.{suffix}": source(suffix, OURS, body.replace("365", "366"))})
    (left,) = Registry(project.root).merge().as_json()["left"]
    assert [member["path"] for member in left["members"]] == [
        f"shop/{name}.{suffix}" for name in ("Fees", "Cart")
    ]
    keep, parameter, removal, _ = left["plan"].split("\n")
    assert "overdue_fee` at shop/Fees" in keep and "`366` / `365`" in parameter
    assert "penalty` at shop/Cart" in removal and left["cause"] == "differs"


def test_each_caller_has_its_lines_and_its_import(project):
    mail = "from shop.report import human_size\n\n# human_size\nhuman_size(1)\n"
    others = {"shop/__init__.py": "", "shop/mail.py": mail, "shop/other.py": "human_size = 3\n"}
    project.write({"shop/sizes.py": SIZES, **others}).commit()
    variant = RENAMED.replace("1024", "1000")
    project.write({"shop/report.py": variant + "\n\nLIMIT = human_size(9)\n"})
    (left,) = project.fn_json("merge")["left"]
    assert left["plan"].split("\n")[2:5] == [
        "  3. Delete `human_size` at shop/report.py:1-6, and mend its uses:",
        "       shop/report.py:9. Add: from shop.sizes import format_bytes",
        "       shop/mail.py:1, 4. Add: from shop.sizes import format_bytes",
    ]
    assert "shop/other.py" not in left["plan"]


def test_a_proved_copy_in_another_language_is_left_with_that_reason(project):
    body = LANGUAGES["rb"][2]
    project.write({"shop/fees.rb": source("rb", THEIRS, body)}).commit()
    project.write({"shop/cart.rb": source("rb", OURS, body)})
    (left,) = project.fn_json("merge")["left"]
    assert left["cause"] == "language" and "Delete `Cart.penalty`" in left["plan"]
