"""`fn check --all`: what a group holds, what it counts, and which one it says to keep."""

import textwrap

import pytest

from fn_registry.api import Registry
from fn_registry.match.code import gate
from tests.check.samples import GO, RENAMED, SIZES

PRIVATE = SIZES.replace("format_bytes", "_format_bytes")
OUTER = """def {0}(orders, ledger):
{1}
    for order in sorted(orders, key=lambda order: order.placed_at):
        if order.is_refunded or order.amount_cents <= 0:
            continue
        ledger.append_line(order.customer_id, format_bytes(order.attachment_size))
    return ledger.close_batch()
"""


def groups(project, tree):
    return Registry(project.write(tree).root).duplicates().as_json()["groups"]


def test_the_one_that_all_can_call_is_kept_whatever_the_alphabet(project):
    (group,) = groups(project, {"shop/a.py": PRIVATE, "shop/b.py": PRIVATE, "shop/z.py": RENAMED})
    assert group["members"][0]["path"] == "shop/z.py"
    assert (group["relation"], group["lines"]) == ("same", 14)
    assert [member["relation"] for member in group["members"][1:]] == ["same", "same"]
    assert group["keep"]["id"] == group["members"][0]["id"]
    assert f"Keep the first: {group['keep']['reason']}." in project.fn("check", "--all").stdout


def test_none_is_kept_that_the_others_cannot_call(project):
    (group,) = groups(project, {f"{name}/slug.go": GO.format(name, "slug") for name in ("a", "b")})
    assert (group["relation"], group["keep"]) == ("same", None)
    assert "Keep" not in project.fn("check", "--all").stdout


def test_a_group_has_its_weakest_relation_and_no_keeper(project):
    variant = SIZES.replace("1024", "1000")
    (group,) = groups(project, {"shop/a.py": variant, "shop/b.py": SIZES, "shop/c.py": RENAMED})
    assert (group["relation"], group["keep"]) == ("variant", None)
    first, same, other = group["members"]
    assert "relation" not in first and (same["relation"], other["path"]) == ("same", "shop/a.py")
    assert other["differences"] == [{"line": 4, "ours": "1000", "theirs": "1024"}]
    assert "but for `1000` / `1024`" in project.fn("check", "--all").stdout


@pytest.mark.parametrize("worth_listing", [0.0, 0.5])
def test_no_line_is_counted_twice(project, monkeypatch, worth_listing):
    monkeypatch.setattr(gate, "_WORTH_LISTING", worth_listing)  # at 0, all four are one group
    inner = textwrap.indent(SIZES, "    ")
    tree = {f"shop/{name}.py": OUTER.format(f"bill_{name}", inner) for name in ("a", "b")}
    found = groups(project, {**tree, "shop/sizes.py": SIZES, "shop/report.py": RENAMED})
    lines = [
        (member["path"], line)
        for group in found
        for member in group["members"]
        for line in range(member["line"], member["end_line"] + 1)
    ]
    assert len(lines) == len(set(lines))
    assert {path for path, _ in lines} == {*tree, "shop/sizes.py", "shop/report.py"}


def test_lines_are_only_those_that_are_shared(project):
    own = "    audit_trail.record_request(count)\n    count = clamp_to_quota(count)\n"
    longer = RENAMED.replace(":\n", f":\n{own}", 1)
    (group,) = groups(project, {"shop/sizes.py": SIZES, "shop/report.py": longer})
    assert group["relation"] == "similar" and 3 <= group["lines"] <= 6


def test_top_cuts_the_list_and_keeps_the_totals(shop):
    shop.write({"shop/a.py": RENAMED, "cart/slug.go": GO.format("cart", "slug")})
    everything = shop.fn_json("check", "--all")["groups"]
    assert shop.fn_json("check", "--all", "--top", "1")["groups"] == everything[:1]
    out = shop.fn("check", "--all", "--top=1").stdout
    assert "2 groups, 14 lines to save. These are the first 1." in out


@pytest.mark.parametrize(
    "arguments", [("--top", "3"), ("--all", "--top", "0"), ("--all", "--fail-on", "error")]
)
def test_a_flag_that_would_do_nothing_is_refused(shop, arguments):
    assert arguments[-2] in shop.fn("check", *arguments, status=2).stderr
