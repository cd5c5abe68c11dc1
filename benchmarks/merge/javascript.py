"""The projects in this family. Only ESLint's tests run; the rest are compiled and format-checked.

Their dependencies are not installed, so `tsc` has complaints before the merge too.
"""

import json
import re
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.merge.project import Problems, Project
from benchmarks.mirror import Clone

# Not the newest compiler, which refuses settings that these projects have.
_TOOLS = ("typescript@5.9.3", "@types/node@22.18.0", "prettier@3.6.2", "@biomejs/biome@2.3.8")
_TSC = ("tsc", "--noEmit", "--noUnusedLocals", "--pretty", "false", "--incremental", "false")
_PRETTIER = ("prettier", "--stdin-filepath")
_BIOME = ("biome", "format", "--stdin-file-path")
_CHECK_JS = ("--allowJs", "--checkJs", "--jsx", "preserve", "--maxNodeModuleJsDepth", "0")
# The published package brings the dependencies of its sources.
_FOR_ESLINT = (
    "eslint@10",
    "mocha@11",
    "chai@4",
    "sinon@11",
    "globals@16",
    "@typescript-eslint/parser@8",
)
# Those of the files that have copies.
_ESLINT_SUITES = """
    config/flat-config-array rules/utils/ast-utils rules/accessor-pairs rules/grouped-accessor-pairs
    rules/func-names rules/prefer-arrow-callback rules/no-useless-concat rules/prefer-template
    rules/array-callback-return rules/no-promise-executor-return rules/constructor-super
    rules/no-this-before-super rules/prefer-rest-params rules/no-useless-call rules/prefer-spread
    """.split()  # noqa: SIM905


def _prepare(
    repo: str, commit: str, mirror: Path, scratch: Path, more: tuple[str, ...] = ()
) -> Path:
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"]
    subprocess.run([*install, scratch, *_TOOLS, *more], check=True, capture_output=True)
    Clone(mirror, repo).clone_at(commit, scratch / "project")
    return scratch / "project"


def _run(root: Path, *command: str, stdin: bytes = b"") -> bytes:
    tool = root.parent / "node_modules/.bin" / command[0]
    program = command[0] if command[0] == "git" else tool
    return subprocess.run(
        [program, *command[1:]], cwd=root, input=stdin, capture_output=True
    ).stdout


def _compiled(root: Path, configs: tuple[str, ...]) -> set[str]:
    found = set()
    for config in configs:
        options = ("--composite", "false", "--types", "node", *_CHECK_JS * ("jsconfig" in config))
        printed = _run(root, *_TSC, *options, "-p", config).decode()
        for path, message in re.findall(r"(?m)^(.*?)\(\d+,\d+\): (.*)", printed):
            # A package that is not installed is one complaint, whichever files import it.
            is_of_a_package = re.match(r"error TS2307: Cannot find module '(?!\.|@/)", message)
            found.add(message if is_of_a_package else f"{path} {message}")
    return found


def _no_longer_formatted(root: Path, formatter: tuple[str, ...]) -> set[str]:
    def is_clean(path: str, text: bytes) -> bool:
        formatted = _run(root, *formatter, path, stdin=text)
        assert formatted, f"{formatter[0]} failed on {path}"
        return formatted == text

    changed = _run(root, "git", "diff", "--name-only", "-z").decode().split("\0")[:-1]
    return {
        path
        for path in changed
        if not is_clean(path, (root / path).read_bytes())
        and is_clean(path, _run(root, "git", "show", f"HEAD:{path}"))
    }


def _problems(configs: tuple[str, ...], formatter: tuple[str, ...], root: Path) -> Problems:
    found = {"tsc": _compiled(root, configs)}
    return found | ({formatter[0]: _no_longer_formatted(root, formatter)} if formatter else {})


def _eslint_problems(root: Path) -> Problems:
    suites = (f"tests/lib/{name}.js" for name in _ESLINT_SUITES)
    report = json.loads(_run(root, "mocha", "--reporter", "json", "--timeout", "60000", *suites))
    assert report["passes"]
    failed = {test["fullTitle"] for test in report["failures"]}
    return {"mocha": failed, "prettier": _no_longer_formatted(root, _PRETTIER)}


def _project(repo: str, commit: str, configs: tuple[str, ...], *formatter: str) -> Project:
    name = repo.partition("/")[2]
    return Project(name, partial(_prepare, repo, commit), partial(_problems, configs, formatter))


def _prettier_with(*options: str) -> tuple[str, ...]:
    """For a project whose settings are a program."""
    return ("prettier", "--no-config", *options, "--stdin-filepath")


PROJECTS: list[Project] = [
    _project(
        "ComposioHQ/agent-orchestrator",
        "60e8c88100a43c915f707094c7a8353b1925c6cc",
        tuple(f"packages/{name}/tsconfig.json" for name in ("core", "cli", "web")),
        *_PRETTIER,
    ),
    _project(
        "siteboon/claudecodeui",
        "677b7ba43695d5624d1a981c62f87fa086187991",
        ("tsconfig.json", "server/tsconfig.json"),
    ),
    _project(
        "umami-software/umami",
        "c0ea3aefbee7a3429ee2f824b06dc4a9dbe0b7e1",
        ("tsconfig.json",),
        *_BIOME,
    ),
    _project(
        "gethomepage/homepage",
        "b2a52ff2a9df1b7e7bc612178f66539606311b84",
        ("jsconfig.json",),
        *_prettier_with("--print-width", "120"),
    ),
    Project(
        "eslint",
        partial(
            _prepare, "eslint/eslint", "c27bc926e496985eb7911c09eb60914b2e4b5d0f", more=_FOR_ESLINT
        ),
        _eslint_problems,
    ),
]
