"""The index's light rows borrow their fields from `Function` for the type checker alone."""

from dataclasses import fields

from fn_registry.core.function import Located, Record
from fn_registry.store import code

SOURCE = """
def total_price(items, tax):
    prices = [item.price * item.count for item in items if item.in_stock]
    return round(sum(prices) * (1 + tax), 2)
"""


def spelt(record, kind):
    return {field.name: repr(getattr(record, field.name)) for field in fields(kind)}


def test_the_light_rows_have_every_field_that_their_types_promise(project):
    [function] = project.write({"shop/prices.py": SOURCE}).functions().values()
    with project.workspace.index() as index:
        [entry] = index.by_id([function.id])
        [stored] = code.in_file(index, function.path)
    assert spelt(entry, Record) == spelt(function, Record)
    assert spelt(stored, Located) == spelt(function, Located)
