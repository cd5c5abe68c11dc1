import pytest


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('# ours\rmode = "hint"\r', '# ours\rmode = "hint"\rmuted = ["total_py_root"]\r'),
        ('\ufeffmuted = [\r  "a",\r]\r', '\ufeffmuted = [\r  "a",\r  "total_py_root",\r]\r'),
        ("# ours\rlog = true\n", '# ours\nlog = true\nmuted = ["total_py_root"]\n'),
    ],
)
def test_a_lone_carriage_return_ends_a_line(project, before, after):
    project.write({"a.py": "def total(): ...\n", "fn.toml": before}).fn("mute", "total")
    assert project.read("fn.toml") == after
