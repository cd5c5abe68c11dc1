"""The real compilers take the import lines and commands that fn prints (make test-tools)."""

import posixpath
import sys

import pytest

from tests.languages import workspaces
from tests.languages.workspaces import OFFLINE_GO, RUSTUP

pytestmark = pytest.mark.tools


def usable(project, lang):
    """The lines that ask for nothing else to be done first."""
    cases = workspaces.printed_lines(project, lang)
    found = [case for case in cases if case[2] and "// first " not in case[2]]
    assert len(found) > 1
    return found


def test_tsc(project):
    for symbol, path, line in usable(project, "ts"):
        project.write({path: f"{line}\n{symbol}()\n"})
    (project.root / "node_modules/@shop").mkdir(parents=True)  # as a package manager links it
    (project.root / "node_modules/@shop/text").symlink_to(project.root / "packages/text")
    for folder in ("packages/text", "apps/web", "apps/api"):
        project.run("tsc", "--project", folder)


def test_go(project):
    for symbol, path, line in usable(project, "go"):
        package = posixpath.basename(posixpath.dirname(path)) + "_test" * path.endswith("_test.go")
        name = line.replace('"', " ").replace("/", " ").split()
        prefix = "" if line.startswith("//") else f"{name[1] if name[1] == 'wire' else name[-1]}."
        project.write({path: f"package {package}\n\n{line}\n\nvar _ = {prefix}{symbol}\n"})
    project.run("go", "vet", "./...", cwd="app", env=OFFLINE_GO)
    programs = [each for each in project.functions().values() if each.kind == "script"]
    assert len(programs) == 3
    for program in programs:
        assert project.run("sh", "-c", program.usage, env=OFFLINE_GO).stderr == f"{program.name}\n"
        assert project.fn("run", program.id, env=OFFLINE_GO).stderr == f"{program.name}\n"


def test_rustc(project):
    for number, (symbol, path, line) in enumerate(usable(project, "rust")):
        project.write({path: f"{project.read(path)}{line}\nfn call{number}() {{ {symbol}() }}\n"})
    project.run("cargo", "check", "--offline", "--quiet", env=RUSTUP)


def test_javac(project):
    for symbol, path, line in usable(project, "java"):
        *package, name = path.partition("/java/")[2].removesuffix(".java").split("/")
        body = f"class {name} {{ void call() {{ {symbol}(); }} }}"
        project.write({path: f"package {'.'.join(package)};\n{line}\n{body}\n"})
    project.run("javac", "-d", "out", *project.root.rglob("*.java"))


def test_python(project):
    for symbol, path, line in usable(project, "py"):
        folder = "backend" if path.startswith("backend/") else ""
        project.run(sys.executable, "-c", f"{line}\n{symbol}()", cwd=folder)


def test_cc(project):
    for symbol, path, line in usable(project, "c"):
        project.write({path: f"{line}\nint call(void) {{ return {symbol}(); }}\n"})
        project.run(
            "cc", "-Iinclude", "-Werror=implicit-function-declaration", "-fsyntax-only", path
        )
