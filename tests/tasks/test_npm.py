import json

import pytest

BUILD = '{"scripts": {"build": "tsc"}}'


@pytest.mark.parametrize(
    ("beside", "native"),
    [
        ({}, "npm --prefix web run build"),
        ({"yarn.lock": ""}, "yarn --cwd web run build"),
        ({"yarn.lock": "", "web/bun.lock": ""}, "bun run --cwd web build"),
        (
            {"yarn.lock": "", "package.json": '{"packageManager": "pnpm@9"}'},
            "pnpm --dir web run build",
        ),
    ],
)
def test_the_nearest_lock_file_or_declaration_gives_the_runner(read, beside, native):
    assert read("web/package.json", BUILD, beside)["build"].native == native


def test_what_the_package_manager_runs_by_itself_is_left_out(read):
    names = ["build", "prebuild", "postinstall", "prepare", "preview", "prettier", "_x", "--", ""]
    text = json.dumps({"scripts": dict.fromkeys(names, "run")})
    assert list(read("package.json", text)) == ["build", "preview", "prettier"]


def test_the_description_body_and_line(read):
    scripts = {"//build": "Compiles it", "build": "tsc -b"}
    [build] = read("package.json", json.dumps({"build": {}, "scripts": scripts}, indent=1)).values()
    assert (build.description, build.body, build.line) == ("Compiles it", "tsc -b", 5)


@pytest.mark.parametrize("text", ["[]", "{}", '{"scripts": []}', '{"scripts": {"a": null}}'])
def test_a_manifest_of_another_shape_has_no_scripts(read, text):
    assert read("package.json", text) == {}
