import signal

from tests.support import FN, card, carded


def test_list_and_show(project):
    project.write({**carded("count_words"), **carded("ping_host", domain="net")})
    listed = project.fn_json("list")
    assert [function["id"] for function in listed] == ["count_words_py_text", "ping_host_py_net"]
    assert list(listed[0])[:8] == [
        "id",
        "name",
        "lang",
        "domain",
        "description",
        "signature",
        "path",
        "usage",
    ]
    assert project.fn_json("list", "--group", "net") == [project.fn_json("show", "ping_host")]
    assert "the groups are net, text" in project.fn("list", "--group", "nope", status=1).stderr


def test_an_unknown_or_ambiguous_name_gets_ids(project):
    project.write(
        {**carded("count_words"), **carded("count_words", domain="net"), **carded("ping_host")}
    )
    assert "nearest ids are ping_host_py_text" in project.fn("show", "pnig_host", status=1).stderr
    assert (
        "count_words_py_net, count_words_py_text"
        in project.fn("run", "count_words", status=1).stderr
    )


def test_a_closed_pipe_is_no_error(project):
    project.write({"m.py": "".join(f"def function_{n}(argument): ...\n" for n in range(500))})
    result = project.run("sh", "-c", '"$0" list --format json | head -1', FN)
    assert (result.stdout, result.stderr) == ("[\n", "")


def test_run_passes_arguments_streams_and_status_through(project):
    body = 'show_args() { pwd; printf "[%s]" "$@"; cat; echo oops >&2; return 7; }\n'
    project.write(
        {"functions/a.md": card("show_args", "bash"), "functions/a.sh": body, "sub/.keep": ""}
    )
    arguments = ("--help", "a b", "$(id)", "--", "", "--format", "*")
    result = project.fn("run", "show_args", *arguments, cwd="sub", stdin="in", status=7)
    assert result.stdout == f"{project.root}/sub\n" + "".join(f"[{a}]" for a in arguments) + "in"
    assert result.stderr == "oops\n"


def test_run_leaves_signals_as_a_shell_would(project):
    project.write({"stop.sh": "#!/bin/sh\nkill -PIPE $$\n"}).fn(
        "run", "stop", status=-signal.SIGPIPE
    )


def test_what_cannot_be_run_shows_how_to_import_it(project):
    project.write({"web/util.ts": "export function joinNames(a: string) {}\n"})
    assert "import { joinNames }" in project.fn("run", "join_names", status=1).stderr
