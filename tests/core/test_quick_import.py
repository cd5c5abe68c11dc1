import json
import os
import py_compile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fn_registry.core import quick_import

QUICK = quick_import._Json("json")
AS_PRINTED = {"indent": 2, "ensure_ascii": False}
VALUES = st.recursive(
    st.text() | st.integers() | st.floats(allow_nan=False) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(VALUES)
def test_json_is_read_and_written_as_by_the_real_module(value):
    for options in ({}, {"separators": (",", ":")}, {"indent": 1}, AS_PRINTED):
        text = json.dumps(value, **options)
        assert QUICK.dumps(value, **options) == text
        for data in (text, f" {text}\n".encode(), f"\ufeff{text}".encode()):
            assert QUICK.loads(data) == value


@pytest.mark.parametrize("text", ["", "{", "[1] 2", '"\n"', "nul", b"\xff"])
def test_bad_json_raises_the_usual_error(text):
    with pytest.raises(ValueError):
        QUICK.loads(text)


def test_only_current_bytecode_is_taken(tmp_path):
    source = tmp_path / "a.py"
    source.write_text("a = 1\n")
    assert not quick_import._bytecode(str(source))
    py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    assert quick_import._bytecode(str(source))
    os.utime(source, (1, 1))
    assert not quick_import._bytecode(str(source))


def test_a_cache_works_as_the_real_modules():
    quick, calls = quick_import._Functools("functools"), []
    for cached in (quick.cache, quick.lru_cache, quick.lru_cache(maxsize=1)):
        noted = cached(calls.append)
        assert [noted(1), noted(1), noted(2), noted(1), noted.__name__] == [*[None] * 4, "append"]
    assert calls == [1, 2, 1, 2, 1, 2, 1]
