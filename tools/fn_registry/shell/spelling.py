"""Looks through the many ways to start one tool. Hook path."""

from itertools import pairwise

from fn_registry.shell import launchers, programs, tools

TO_SPACES = str.maketrans("-_:./", "     ")

_NAMES = {*tools.ON_PATHS, *tools.ON_OTHERS, *tools.SPELLINGS}
_BEGINNINGS = {name.rsplit(" ", cut)[0] for name in _NAMES for cut in range(3)}
_FOLDER_OPTIONS = ("-C", "--dir", "--cwd", "--prefix", "--directory")
_PACKAGE_OPTIONS = ("-F", "--filter", "-w", "--workspace")
_PYTHON_LAUNCHERS = ("uv", "poetry", "pdm", "pipenv", "hatch", "rye", "conda")
_SAME = {"rimraf": ["rm", "-rf"], "docker-compose": ["docker", "compose"], "podman": ["docker"]}
_INTERPRETER_OF = {
    "py": "python",
    "sh": "bash",
    **dict.fromkeys(("js", "mjs", "cjs", "ts"), "node"),
}
PACKAGE = "/package:"  # before the name of a workspace's package, in place of its folder


class Plain:
    """A command less whatever only finds or starts its program."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.folder = ""  # where a launcher is told to start it
        self.launcher = ""


def plain(words: list[str]) -> Plain:
    found = Plain(words)
    for _ in range(4):
        words = _named(words)
        at = launchers.launched_at(words) or _started_at(words)
        if not 0 < at < len(words):
            break
        options = [part for word in words[1:at] for part in word.split("=", 1)]
        for option, value in pairwise(options):
            if option in _FOLDER_OPTIONS:
                found.folder = value
            elif option in _PACKAGE_OPTIONS and words[0] in ("pnpm", "npm", "npx", "bun"):
                found.folder = PACKAGE + value if value != "exec" else ""
        if words[0] in _PYTHON_LAUNCHERS:
            found.launcher = f"{words[0]} run"
        is_measured = words[0] in ("coverage", "c8", "nyc")
        words = [*words[at:], *["--coverage"] * is_measured]
    found.words = _with_interpreter(words)
    return found


def _with_interpreter(words: list[str]) -> list[str]:
    """One spelling for running a file, whichever program reads it."""
    rest = words[1:] if words[0] in programs.INTERPRETERS else words
    rest = rest[1:] if rest[:1] == ["run"] else rest
    _, dot, suffix = "".join(rest[:1]).rpartition(".")
    return [_INTERPRETER_OF[suffix], *rest] if dot and suffix in _INTERPRETER_OF else words


def _named(words: list[str]) -> list[str]:
    """With the program's usual name first: no variable, folder of installed tools or version."""
    first, *rest = words
    if first.startswith("${") and "}" in first:
        name, _, after = first[2:].partition("}")
        name, _, default = name.partition(":-")
        name = name.lower().replace("_", "-").removesuffix("-bin").removesuffix("-cmd")
        if not after and (default or name in _BEGINNINGS or programs.is_known(name)):
            first, *rest = (default or name).split() + rest or [first]
        elif after and "/" not in after:  # `${PREFIX}pytest`
            first = after
        elif not after and rest and rest[0] in _BEGINNINGS:  # `${RUN} pytest`
            first, *rest = rest
    name = launchers.plain_name(first).removesuffix(".exe")
    name = name if first.startswith("@") else name.partition("@")[0] or name
    if "node_modules/" in first:
        name = name.partition(".")[0]
    is_tool = name in _BEGINNINGS or programs.is_known(name) or ".bin/" in first or "/" not in first
    is_tool |= first.startswith(("$", "~", "/")) and "/bin/" in first and "." not in name
    # A package, such as @biomejs/biome or github.com/swaggo/swag/cmd/swag@v1.
    if first.startswith(("@", "github.com/", "golang.org/")) or "@" in first.rpartition("/")[2]:
        name, is_tool = name.partition("@")[0], True
    return [*_SAME.get(name, [name if is_tool else first]), *rest]


def _started_at(words: list[str]) -> int:
    """For programs that launch another in only some of their uses."""
    program = words[0]
    if program in ("pnpm", "yarn", "bun"):  # a tool, where no script has that name
        at = 1
        while at < len(words) and (words[at].startswith("-") or words[at] == "run"):
            at += 2 if words[at] in _FOLDER_OPTIONS + _PACKAGE_OPTIONS[:2] else 1
        name = "".join(words[at : at + 1])
        return at * (name in _BEGINNINGS or (name in programs.PROGRAMS and name != "install"))
    if program in ("node", "tsx", "php"):
        installed = (n for n, w in enumerate(words[:4]) if "node_modules/" in w or "vendor/" in w)
        return next(installed, 0)
    if words[:2] == ["go", "tool"] or (words[:2] == ["go", "run"] and "@" in "".join(words[2:3])):
        return 2
    if words[:2] == ["coverage", "run"] and "-m" in words:
        return words.index("-m") + 1
    if program in ("c8", "nyc"):
        return next((n for n, word in enumerate(words[1:], 1) if word in _BEGINNINGS), 0)
    sets_variables = program in ("dotenv", "dotenvx", "doppler", "op", "infisical")
    if (sets_variables and "--" in words) or words[1:3] == ["exec", "--"]:
        return words.index("--") + 1
    if words[:2] == ["nix", "develop"]:
        return next((n + 1 for n, word in enumerate(words) if word in ("-c", "--command")), 0)
    return 0


def tool_in(words: list[str]) -> tuple[str, list[str]]:
    """The tool's name in the table, else the program; and the other words."""
    name, *rest = words
    best, at = (name, rest), 0
    while name in _BEGINNINGS and at < min(len(rest), 8):
        if f"{name} {rest[at]}" in _BEGINNINGS:
            name, rest = f"{name} {rest[at]}", rest[:at] + rest[at + 1 :]
            best = (name, rest) if name in _NAMES else best
        elif rest[at].startswith(("-", "+")) or (at and rest[at - 1].startswith("-")):
            at += 1
        else:
            break
    name, rest = best
    if name == "ruff" and rest[:1] in (["rule"], ["config"], ["clean"], ["version"]):
        return name, rest
    said = tools.SPELLINGS.get(name, name).split()
    implied = [word for word in said if word.startswith("-") and name in tools.SPELLINGS]
    return " ".join(word for word in said if word not in implied), implied + rest
