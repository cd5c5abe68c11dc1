"""A command as the job that it does, however it is spelt. Hook path."""

from __future__ import annotations

import os

from fn_registry.shell import folders, looking, programs, spelling, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from fn_registry.shell.parser import Command

_ROLES = {name.rstrip("="): role for role, names in tools.FLAGS.items() for name in names.split()}
_VALUED = {name[:-1] for names in tools.FLAGS.values() for name in names.split() if name[-1] == "="}
_KIND_OF_VERB = {verb: kind for kind, verbs in tools.VERBS.items() for verb in verbs.split()}
_GENERAL_FLAGS = {"o": "output", "out": "output", "outfile": "output", "j": "jobs"}
_STANDARD_CONFIGS = (
    *("tsconfig.json", "Cargo.toml", "pyproject.toml", "Dockerfile", "docker-compose.y"),
    *("compose.y", ".golangci.y", "vitest.config.", "jest.config.", "eslint.config.", ".eslintrc"),
)
_SENDING = frozenset(("f", "F", "field", "raw-field", "input"))
_MAX_WORDS = 60
_MAX_SUBCOMMANDS = 3
SOME_FILES = "\0some"  # in place of operands that come from a list of changed or matching files


class Job:
    def __init__(self, folder: str = "") -> None:
        self.tool = ""  # with its subcommands, where the table has them
        self.kind = tools.OTHER
        self.folder = folder
        self.operands: list[str] = []  # for a tool on paths, relative to the root
        self.project: str | None = None  # the folder, if the operands stand for all of one
        self.flags: dict[str, str] = {}  # by meaning, with their values
        self.spelt: dict[str, str] = {}  # each of those as it was typed
        self.variables: list[str] = []  # the names that are set for it
        self.launcher = ""  # one that gives it the project's Python
        self.is_compared = False  # git is asked afterwards whether it changed anything
        self.is_fed = False  # `xargs` gives it what an earlier command found
        self.via: list[int] = []  # for a task's step: the rows of the tasks that lead to it

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Job:
        job = cls()
        vars(job).update(fields)
        return job

    @property
    def is_on_paths(self) -> bool:
        return self.tool in tools.ON_PATHS

    @property
    def method(self) -> str:
        """Of the request that an API's client sends; "" for any other job."""
        if self.tool not in programs.API_CLIENTS or self.operands[:1] != ["api"]:
            return ""
        usual = "GET" if _SENDING.isdisjoint(self.flags) else "POST"
        return (self.flags.get("X") or self.flags.get("method") or usual).upper()

    @property
    def subcommands(self) -> list[str]:
        """Up to the verb, as `run list` of `gh run list`. Without a known verb, only the first."""
        leading = self.operands[:_MAX_SUBCOMMANDS]
        for at, word in enumerate(leading):
            if kind_of_word(word.partition("-")[0]) == tools.LOOK:
                return leading[: at + 1]
        return leading[: 2 if self.tool in programs.API_CLIENTS else 1]


def role_of(flag: str) -> str:
    """Empty for a flag that the table does not know."""
    return _ROLES.get(flag.partition(" ")[0], "")


def kind_of_word(word: str) -> str:
    return _KIND_OF_VERB.get(word, "")


def with_operands(commands: Sequence[Command]) -> Iterator[list[str]]:
    """Each command's words, marked where its operands come from a pick of files."""
    picking = set()
    for command in commands:
        is_fed = "xargs" in command.wrappers or "$()" in command.words
        yield (
            [*command.words, SOME_FILES]
            if is_fed and command.pipeline in picking
            else command.words
        )
        if command.words[0] in ("git", "grep", "rg") and {"diff", "status", "-l", "-rl"} & {
            *command.words
        }:
            picking.add(command.pipeline)


def last_comparison(commands: Sequence[Command]) -> int:
    """Where git is last asked whether files have changed, or 0."""
    asks = ("--exit-code", "--quiet", "--porcelain")
    found = (
        at
        for at, command in enumerate(commands)
        if command.words[:2] in (["git", "diff"], ["git", "status"])
        and any(word.startswith(asks) for word in command.words)
    )
    return max(found, default=0)


def read(words: list[str], values: Sequence[str], root: str, folder: str) -> Job | None:
    """None for a command that does nothing by itself. `values` are the assignments before it."""
    if looking.does_nothing_alone(words):
        return None
    plain = spelling.plain(words[:_MAX_WORDS])
    if looking.does_nothing_alone(plain.words):
        return None
    if plain.folder:
        is_package = plain.folder.startswith(spelling.PACKAGE)
        folder = plain.folder if is_package else folders.resolve(root, folder, plain.folder)
    job = Job(folder)
    job.launcher = plain.launcher
    job.tool, arguments = spelling.tool_in(plain.words)
    kind, own_flags = tools.ON_PATHS.get(job.tool) or tools.ON_OTHERS.get(job.tool) or ("", "")
    for name, _, value in (each.partition("=") for each in values):
        job.variables.append(name)
        if name in _ROLES:
            job.flags[name], job.spelt[name] = value, name
    _read_arguments(job, arguments, own_flags)
    if "bench" in job.flags or "fuzz" in job.flags:
        job.flags.pop("select", "")  # it only keeps the tests from running too
    _place(job, root)
    job.kind = _kind(job, kind, plain.words)
    if job.is_on_paths:
        _read_scope(job, root)
    return job


def _read_arguments(job: Job, arguments: list[str], own_flags: str) -> None:
    meanings = dict(each.split(":") for each in own_flags.split())
    meanings = meanings if job.is_on_paths else _GENERAL_FLAGS | meanings
    takes_words = job.tool.partition(" ")[0] in programs.WORD_FLAGS
    rest = arguments[::-1]
    while rest:
        word = rest.pop()
        if word == "-" and job.is_on_paths:  # its input, and none of the project
            job.flags["some input"] = ""
        if word.strip("-") == "" or (word[0] == "+" and job.tool.startswith("cargo")):
            continue
        if word[0] != "-":
            job.operands.append(word)
            continue
        spelt, equals, value = word.partition("=")
        name = spelt.lstrip("-")
        is_word = takes_words or name in meanings or name in _ROLES or len(name) == 1
        is_row = word[1] != "-" and not is_word and not (name.isalpha() and len(name) > 5)
        if is_row:  # -xvs, -n4
            name, spelt, value = word[1], word[:2], word[2:]
        meaning = meanings.get(name, name)
        is_valued = meaning.endswith("=") or meaning in _VALUED
        meaning = meaning.rstrip("=")
        if is_row and value.isalpha() and len(value) < 6 and not is_valued:
            rest.append(f"-{value}")
            value = ""
        elif not (equals or value) and rest and _is_value(rest[-1], job, meaning, is_valued):
            value = rest.pop()
        if meaning == "path":
            job.operands += value.split()
        elif value != "false":
            # Several flags share these meanings, and must not be taken for one another.
            key = f"{meaning} {name}" if meaning in ("tune", "variant", "some") else meaning
            job.flags[key] = f"{job.flags[key]},{value}" if job.flags.get(key) else value
            job.spelt[key] = spelt


def _is_value(word: str, job: Job, meaning: str, is_valued: bool) -> bool:
    if word.startswith("-"):  # a value only as in `-ldflags "-s -w"`
        return is_valued and (" " in word.partition("=")[0] or job.tool.startswith("go "))
    if is_valued or word[:1].isdigit() or word in ("true", "false"):
        return True
    if meaning == "coverage":  # `--cov shop`, but `--coverage src`
        return job.tool == "pytest"
    is_path = "." in word or "/" in word or word in tools.TEST_ROOTS + tools.SOURCE_ROOTS
    return not role_of(meaning) and not (job.is_on_paths and is_path)


def _place(job: Job, root: str) -> None:
    """A flag or a standard settings file can say where the tool works."""
    if directory := job.flags.pop("directory", ""):
        job.folder = folders.resolve(root, job.folder, directory)
    if config := job.flags.pop("config", ""):
        path = folders.resolve(root, job.folder, config)
        folder, name = os.path.split(path)
        is_standard = name.startswith(_STANDARD_CONFIGS) and name.partition(".")[0] != "Dockerfile"
        if job.tool in ("tsc", "pyright") and "." not in name:
            job.folder = path
        elif is_standard and job.tool.startswith(("tsc", "cargo", "docker compose")):
            job.folder = folder
        elif not ((is_standard or name == "Dockerfile") and folder == job.folder):
            job.flags["config"] = path


def _kind(job: Job, kind: str, words: list[str]) -> str:
    flags = job.flags
    writes = [flags.pop(each) for each in ("write", "fix", "in-place") if each in flags]
    checks = flags.pop("check", None) is not None or (job.tool == "go" and "diff" in flags)
    if "ship" in flags or ("volumes" in flags and job.tool.endswith(" down")):
        return tools.SHIP
    if writes or checks:
        return tools.CHECK if checks and not writes else tools.FIX
    if job.tool == "go install" and "@" in "".join(job.operands):
        job.operands = [each.partition("@")[0] for each in job.operands]  # the task knows which
        return tools.SETUP
    return kind or _guessed_kind(job, words)


def _guessed_kind(job: Job, words: list[str]) -> str:
    """For a command whose kind neither the table of tools nor a flag has settled."""
    flags = job.flags
    if job.tool in programs.SHELLS and "n" in flags:  # it only reads the script
        return tools.LOOK
    if job.tool in tools.CHORES:
        return tools.CHORE
    if job.method:
        is_query = job.operands[1:2] == ["graphql"] and _is_graphql_query(words)
        if is_query or job.method == "GET":
            return tools.LOOK
    if looking.only_looks(words):
        return tools.OTHER if {"-exec", "-execdir"} & set(words) else tools.LOOK
    if not flags.keys().isdisjoint(tools.LISTING_FLAGS) and job.tool not in programs.INTERPRETERS:
        return tools.LOOK
    if job.tool in tools.INSTALLERS or words[:2] == ["go", "get"]:
        return tools.FIX if job.tool == "go" else tools.SETUP
    named = [os.path.basename(job.tool)]
    if job.tool in programs.INTERPRETERS:
        named += map(os.path.basename, job.operands[:1])
    named += [each for each in job.operands[:2] if {".", "/", " "}.isdisjoint(each)]
    kinds = set(map(kind_of_word, " ".join(named).lower().translate(spelling.TO_SPACES).split()))
    return next((kind for kind in tools.VERBS if kind in kinds), tools.OTHER)


def _is_graphql_query(words: list[str]) -> bool:
    texts = (word.removeprefix("query=") for word in words if word.startswith("query="))
    return any(text.lstrip().startswith(("{", "query")) for text in texts)


def _read_scope(job: Job, root: str) -> None:
    is_go_package = job.tool.startswith("go ")
    given = [each for each in job.operands if "$" not in each.partition("/")[0] and each != "{}"]
    given = [path for each in given for path in _alternatives(each)]
    if SOME_FILES in given:
        given, job.flags["some files"] = [], ""
    elif is_go_package and not job.operands:
        given = ["."]
    if job.tool == "go build" and any(each.endswith("/...") for each in given):
        job.flags.setdefault("output", "/dev/null")  # it only asks whether they compile
    paths = []
    for operand in given or ["./..."]:
        parts = operand.split("/")
        fixed = next((n for n, part in enumerate(parts) if _is_pattern(part)), len(parts))
        if is_go_package and job.kind == tools.BUILD and operand.endswith(".go"):
            fixed = min(fixed, len(parts) - 1)
        path = folders.resolve(root, job.folder, "/".join(parts[:fixed]) or ".")
        # To Go, `.` is one package and `./...` is all of them.
        is_one_package = is_go_package and path == job.folder and parts[-1] != "..."
        paths.append(f"{path}/." if is_one_package else path)
    job.operands = sorted(set(paths))
    roots = tools.TEST_ROOTS if job.kind == tools.TEST else tools.SOURCE_ROOTS
    parents = [os.path.dirname(path) for path in paths if os.path.basename(path) in roots]
    if job.folder in paths or job.folder in parents:
        job.project = job.folder
    elif parents or len(job.operands) == 1:
        job.project = (parents or paths)[0]


def _alternatives(operand: str) -> list[str]:
    """What a shell makes of `{src,tests}` or `index.{css,js}`."""
    before, _, rest = operand.partition("{")
    listed, _, after = rest.partition("}")
    if "," not in listed or "*" in operand:
        return [operand]
    return [before + each + after for each in listed.split(",")[:_MAX_WORDS]]


def _is_pattern(part: str) -> bool:
    return part == "..." or part.startswith(("*", "{", ".*", "$", "?"))
