import pytest

from tests.agent import DEPLOY, REWRITE, REWRITTEN_SLUGIFY, SLUGIFY, own_functions


@pytest.fixture(autouse=True)
def registry(project):
    project.write(own_functions())


def test_a_rewrite_is_found_among_other_work(hint):
    others = "".join(f"def area_{n}(shape):\n    return shape.width * {n}\n\n" for n in range(20))
    assert hint(others + REWRITTEN_SLUGIFY, "Write", "app/posts.py") == SLUGIFY
    assert hint(f"git pull && npm ci && cmake --build build -j8 && {REWRITE}") == DEPLOY


def test_a_test_of_a_job_is_no_rewrite(hint):
    test = REWRITTEN_SLUGIFY.replace("def make_slug", "def test_slug")
    assert hint(test, "Write", "tests/test_posts.py") is None


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("delete the local branches that are already merged", "delete_merged_branches_bash_git"),
        ("borra las ramas locales ya fusionadas", "delete_merged_branches_bash_git"),
        ("why do we use branches?", None),
        ("fix the failing test", None),
    ],
)
def test_prompts(hint, prompt, expected):
    assert hint(prompt, "prompt") == expected


def test_explain_names_the_evidence_and_the_reason(project):
    opened = project.fn_json("match", "--explain", REWRITE)["explain"]
    assert (opened["gate"], opened["function"]) == ("open", DEPLOY)
    assert "`taskkill`" in opened["shared"]
    assert opened["evidence"]["details shared"]["counts"] > 0
    shut = project.fn("match", "--explain", "--format", "text", "git branch -m old new").stdout
    assert "Gate shut: " in shut
    assert "where 50% is needed" in shut


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ('taskkill.exe /F /IM "my shop.exe" /T', DEPLOY),
        ("taskkill.exe /F /PID 4242", None),
    ],
)
def test_a_single_step_may_be_respelt(hint, command, expected):
    assert hint(command) == expected


def test_a_found_function_is_not_offered_to_a_test_file(project, hint):
    source = project.read("functions/text/slugify_title.py")
    project.run("rm", "-r", "functions")
    project.write({"lib/slugs.py": source})
    assert hint(source, "Write", "app/posts.py") == "slugify_title_py_lib"
    assert hint(source, "Write", "app/test_posts.py") is None


@pytest.mark.parametrize(
    "command",
    [
        'fn match "wait until a tcp port accepts connections"',
        f"./fn match <<'E'\n{REWRITE}\nE",
        f"echo '{REWRITE}' | uv run fn match",
        "python -m fn_registry new make_slug --description 'Turns a title into a URL slug'",
    ],
)
def test_searching_is_no_rewrite(hint, command):
    assert hint(command) is None


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("cat > functions/infra/deploy_cpp_exe_to_windows.sh", None),
        ("cd functions/infra && cat >./deploy_cpp_exe_to_windows.sh", None),
        ("cat > deploy_cpp_exe_to_windows.sh", DEPLOY),
    ],
)
def test_editing_a_function_through_the_shell_is_no_rewrite(hint, start, expected):
    assert hint(f"{start} <<'E'\n{REWRITE}\nE") == expected
