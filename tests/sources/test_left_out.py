from fn_registry.sources import left_out


def summary(project, paths, settings=""):
    project.write({**dict.fromkeys(paths, ""), "fn.toml": settings})
    return left_out.summary(project.repo, project.workspace.config)


def test_it_names_the_folders_and_the_languages_without_a_reader(project):
    paths = ["app/samples/a.py", "app/samples/b.py", "spec/a.ts", "tests/a.py", "a.pb.go", "a.py"]
    assert summary(project, [*paths, "ios/A.swift", "ios/B.swift", "a.lua", "vendor/a.zig"]) == [
        "Left out 5 source files: 2 in app/samples/ (examples), 1 generated, 1 in spec/ (tests),"
        " 1 for tests. `include` in fn.toml brings them back.",
        "Not read: 3 source files in a language that fn has no reader for (2 .swift, 1 .lua)."
        " A card describes a function in any language.",
    ]


def test_tests_are_one_count_wherever_they_lie(project):
    paths = ["a/__tests__/a.ts", "b/__tests__/a.ts", "c/a_test.go", "c/testutil/a.go"]
    assert summary(project, paths) == [
        "Left out 4 source files: 4 for tests. `include` in fn.toml brings them back."
    ]


def test_what_the_user_chose_is_no_news(project):
    settings = 'include = ["examples/"]\nexclude = ["ios/"]\n'
    paths = ["examples/a.py", "ios/A.swift", "src/main/java/com/example/A.java"]
    assert summary(project, paths, settings) == []


def test_init_and_doctor_tell_it_and_blame_no_code(project):
    project.write({"a.py": "def B(x, (:\n    pass\n", "samples/a.py": "", "A.swift": ""})
    for command in ("init", "doctor"):
        result = project.fn(command)
        told = result.stdout + result.stderr
        assert "1 in samples/ (examples)" in told and "(1 .swift)" in told
        assert "skips `B`" in told and "if it is valid, leave it as it is" in told


def test_fns_own_plugin_is_no_news(project):
    assert summary(project, [".opencode/plugins/fn.js"]) == []
