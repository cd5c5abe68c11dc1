import pytest

from tests.support import Project, card, days_ago

SOURCE = '''\
def {name}(text, width=80):
    """Wraps a text."""
    words = text.split()
    return [" ".join(words[at : at + width]) for at in range(0, len(words), width)]
'''
OTHER = (
    "def count_lines(path):\n    with open(path) as file:\n        return sum(1 for _ in file)\n"
)
OLD = "wrap_text_py_lib"


@pytest.fixture
def used(project):
    project.write({"lib/text.py": f"{SOURCE.format(name='wrap_text')}\n\n{OTHER}"})
    project.fn("run", OLD, "a b")
    project.fn("memory", "add", OLD)
    project.generate()
    project.commit(days_ago(9))
    return project


def move_the_file(project):
    project.git("mv", "lib", "core")
    return "wrap_text_py_core"


def move_the_function(project):
    project.write({"lib/text.py": OTHER, "layout/wrap.py": SOURCE.format(name="wrap_text")})
    return "wrap_text_py_layout"


def rename_it(project):
    project.write({"lib/text.py": f"{SOURCE.format(name='fold_text')}\n\n{OTHER}"})
    return "fold_text_py_lib"


def rename_and_then_move_it(project):
    rename_it(project)
    project.commit(days_ago(8))
    project.git("mv", "lib", "core")
    return "fold_text_py_core"


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize(
    "move", [move_the_file, move_the_function, rename_it, rename_and_then_move_it]
)
def test_it_keeps_its_place(used, move, committed):
    new = move(used)
    if committed:
        used.commit(days_ago(8))
    used.generate(keep_ranking=True)
    pages = "".join(path.read_text() for path in used.root.glob("docs/capabilities/*.md"))
    for text in (used.read("MEMORY.md"), pages):
        assert new in text and OLD not in text
    moved = used.fn_json("show", new)
    assert f"{moved['signature']}` in `{moved['path']}`" in used.read("CLAUDE.md")
    assert used.fn_json("stats")["top"] == [{"id": new, "uses": 1}]


def test_a_clone_that_never_saw_the_old_place_follows_it_too(used):
    new = move_the_file(used)
    used.commit()
    used.git("clone", "-q", ".", "../clone")
    clone = Project(used.root.parent / "clone")
    clone.generate(keep_ranking=True)
    assert new in clone.read("MEMORY.md")


def test_a_namesake_or_a_stranger_does_not_inherit_a_deleted_functions_place(used):
    namesake = "def wrap_text(gift):\n    import paper\n    raise paper.Torn(gift.size * 3)\n"
    used.write({"lib/text.py": OTHER, "shop/gifts.py": namesake}).refresh()
    assert used.workspace.moved([OLD, "never_was_py_lib"]) == {}


def test_a_card_whose_domain_changes_is_followed(project):
    files = {"functions/wrap_text.py": SOURCE.format(name="wrap_text")}
    project.write(files | {"functions/wrap_text.md": card("wrap_text", domain="text")}).commit()
    project.write({"functions/wrap_text.md": card("wrap_text", domain="layout")}).refresh()
    assert project.workspace.moved(["wrap_text_py_text"]) == {
        "wrap_text_py_text": "wrap_text_py_layout"
    }
