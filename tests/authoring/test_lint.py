from tests.support import card, carded


def test_missing_sources_and_dangling_references_are_errors(project):
    project.write(
        {"functions/a.md": card(), **carded("count_words", uses_functions="[slugify_titel]")}
    )
    stderr = project.fn("lint", status=1).stderr
    assert "functions/a.md:1: error: the source is missing" in stderr
    assert "count_words.md:6: error: `uses_functions` names `slugify_titel`" in stderr
    assert "did you mean `slugify_title_py_text`?" in stderr


def test_a_bad_name_fails_only_in_the_commit_that_adds_it(project):
    project.write(carded("helper"))
    assert "helper.md:2: warning" in project.fn("lint").stderr
    project.git("add", "-A")
    assert "helper.md:2: error" in project.fn("lint", status=1).stderr
    project.commit()
    project.git("mv", "functions/text", "functions/moved")
    assert "helper.md:2: warning" in project.fn("lint").stderr
    project.write(carded("data_utils")).git("add", "-A")
    assert "data_utils.md:2: error" in project.fn("lint", status=1).stderr


def test_files_narrow_the_report(project):
    project.write({**carded("count_words"), **carded("slugify_title"), "z.md": card()})
    assert project.fn_json("lint", "text/count_words.md", cwd="functions") == {"problems": []}
    project.fn("lint", "functions/text/slugify_title.md", status=1)
    project.fn("lint", "no-such.md", status=2)


def test_a_muted_id_that_does_not_exist_gets_a_warning(project):
    project.write({**carded("count_words"), "fn.toml": '\nmuted = ["count_wrds"]'})
    assert "fn.toml:2: warning: `muted` names `count_wrds`" in project.fn("lint").stderr
