"""Two functions with one text may still see other values, by the order in which code runs."""

import pytest

from tests.refactor.go import sources as go
from tests.refactor.javascript import trees as js
from tests.refactor.merging import merge_all, refusal
from tests.refactor.python import trees as py

SETTERS = {
    "app/settings.py": "MARK = 1\n\n\ndef reset():\n    global MARK\n    MARK = 2\n",
    "app/main.py": "from app import settings\n\n\ndef reset():\n    settings.MARK = 2\n",
}


@pytest.mark.parametrize("setter", SETTERS)
def test_an_imported_name_that_is_set_anew(project, setter):
    function = py.function().replace('"-".join', "MARK.join")
    copies = dict.fromkeys(
        ("app/a.py", "app/b.py"), f"from app.settings import MARK\n\n\n{function}\n"
    )
    tree = {"app/__init__.py": "", "app/settings.py": "MARK = 1\n", setter: SETTERS[setter]}
    cause, reason = refusal(project, tree | copies)
    assert cause == "state" and reason.startswith(f"{setter} may set `MARK` anew")


def test_go_variables_whose_turn_depends_on_the_copy(project):
    def copy(name):
        pattern = f'var {name}Gap = regexp.MustCompile(" +")'
        return pattern, go.function(name, first=f'text = {name}Gap.ReplaceAllString(text, " ")')

    starts = 'var first = cut("a", 1)\n\nvar second = slug("b", 1)'
    tree = {
        "shop/a.go": go.source("shop", "regexp strings", starts, *copy("slug")),
        "shop/b.go": go.source("shop", "regexp strings", *copy("cut")),
    }
    assert refusal(project, go.GO_MOD | tree)[0] == "order"


def test_a_commonjs_function_that_replaces_its_export(project):
    function = js.SLUG.replace("{\n", "{\n  module.exports.slug = String;\n", 1)
    tree = dict.fromkeys(("a.js", "b.js"), f"{function}\nmodule.exports = {{ slug }};\n")
    assert not merge_all(project, js.COMMON | tree)["merged"]
