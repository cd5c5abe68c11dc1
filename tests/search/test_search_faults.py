from tests.support import card

DEPLOY = "deploy_cpp_exe_to_windows_bash_infra"
NOTES = """
Say what you would type, and it names the function:

```sh
look_up_command "taskkill registry_dashboard.exe"
```

Programs such as `taskkill` or a name that ends in `exe` mark a command as shell.
"""


def test_stopwords_alone_find_nothing(project):
    project.write({"a.py": 'def get_file(name):\n    """Gets a file from the set."""\n'})
    for query in ("get set file", "Get the file."):
        assert "no significant tokens" in project.fn("match", query, status=1).stderr
    assert project.fn_json("match", "get_file")["top"][0]["id"] == "get_file_py_root"


def test_a_card_that_quotes_a_command_comes_after_the_function_that_runs_it(installed):
    about = "Names the functions of the registry that cover a command."
    quoting = card("look_up_command", "go", "infra", about, notes=NOTES)
    installed.write({"functions/infra/look_up_command.md": quoting})
    assert installed.fn_json("match", "taskkill registry_dashboard.exe")["top"][0]["id"] == DEPLOY
