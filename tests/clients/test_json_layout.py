import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fn_registry.clients.shared.json_layout import rewritten
from fn_registry.core.jsonc import without_comments

TEXTS = st.sampled_from(["a", "b", "// c", '"', "/* d", "é,:"])
VALUES = st.recursive(
    TEXTS | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner),
    max_leaves=8,
)
OBJECTS = st.dictionaries(TEXTS, VALUES)
INDENTS = st.sampled_from([None, 2, "\t"])


@given(OBJECTS, OBJECTS, INDENTS, st.booleans())
def test_the_result_holds_the_new_data(old, new, indent, has_comments):
    text = json.dumps(old, indent=indent).replace("\n", " // note, too\n" if has_comments else "\n")
    assert json.loads(without_comments(rewritten(text, new, "\n"))) == new


@given(OBJECTS, VALUES, INDENTS)
def test_adding_and_removing_gives_the_same_bytes(old, value, indent):
    text = json.dumps(old, indent=indent)
    assert rewritten(rewritten(text, {**old, "new": value}, "\n"), old, "\n") == text


@pytest.mark.parametrize(
    "text",
    [
        '{ "a": 1 /* so */ , "b": 2\n, "c": 3 }',
        '{\n  // why\n  "a": 1 // so\n}',
        "{\n  // only this\n}",
        '/* top */ { "a": [1 /* , */] }\n',
    ],
)
def test_comments_stay(text):
    data = json.loads(without_comments(text))
    added = rewritten(text, {**data, "hooks": {"x": [{"y": 1}]}}, "\n")
    assert rewritten(added, data, "\n") == text
