"""Programs that only start another: the one table of them, from their manuals. Hook path."""

# They change how a command runs, not which. Each with its options that take a value.
WRAPPERS = {
    "sudo": "-u -g -C -D --user",
    "doas": "-u",
    "env": "-u -C",
    "xargs": "-I -n -P -d -L -a -s -E",
    "timeout": "-s -k --signal --kill-after",
    "nice": "-n",
    "ionice": "-c -n",
    "watch": "-n",
    "time": "-f -o",
    **dict.fromkeys(("stdbuf", "nohup", "setsid", "exec", "command", "builtin"), ""),
    "cross-env": "",
}

_UV = """-p --python -w --with --with-editable --with-requirements --extra --group --only-group
--no-group --package --project --directory --env-file --from --index --index-url"""
_NODE = "-p --package -w --workspace -F --filter -C --dir --cwd --prefix"

# They find a program in the project's environment, or fetch it. Each with its options that take
# a value, which may also stand before its subcommand.
LAUNCHERS = {
    **dict.fromkeys(("uv run", "uv tool run", "uvx"), _UV),
    **dict.fromkeys(("npx", "npm exec", "npm x", "pnpx", "pnpm exec", "pnpm dlx"), _NODE),
    **dict.fromkeys(("bunx", "bun x", "yarn dlx", "yarn exec"), _NODE),
    "bundle exec": "",
    "composer exec": "",
    "conda run": "-n --name -p --prefix",
    "hatch run": "-e --env",
    "mise exec": "-C --cd",
    "mise x": "-C --cd",
    "pdm run": "-p --project",
    "pipenv run": "",
    "pipx run": "--spec --python",
    "poetry run": "-C --directory -P --project",
    "python -m": "-W -X",
    "rye run": "",
}
_PROGRAMS = {name.partition(" ")[0]: options for name, options in LAUNCHERS.items()}


def plain_name(word: str) -> str:
    """A program's name, less its folder and the version of Python or pip."""
    program = word.rpartition("/")[2]
    unversioned = program.rstrip("0123456789.")
    return unversioned if unversioned in ("python", "pip") else program


def wrapped_at(words: list[str], at: int) -> int:
    """Where the command starts that the wrapper at `at` runs, or 0 if there is none."""
    wrapper = words[at].rpartition("/")[2]
    at += 1
    if wrapper == "command" and words[at : at + 1] in (["-v"], ["-V"]):
        return 0
    valued = WRAPPERS[wrapper].split()
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in valued else 1
    at += wrapper == "timeout"  # its duration
    return at if at < len(words) else 0


def launched_at(words: list[str]) -> int:
    """Where the command starts that a launcher runs, or 0 if there is none."""
    name = plain_name(words[0])
    if name not in _PROGRAMS:
        return 0
    valued, at = _PROGRAMS[name].split(), 1
    if name == "pnpm":
        valued.remove("-w")  # there it means the workspace's root
    while at < len(words):
        word = words[at]
        if f"{name} {word}" in LAUNCHERS or (name, word) == ("uv", "tool"):
            name = f"{name} {word}"
        elif word.startswith("-") and (name, word) != ("python", "-c"):
            at += word in valued
        elif not (name.startswith("mise ") and "--" in words[at:]):  # its tools come first
            return at if name in LAUNCHERS else 0
        at += 1
    return 0


def launched(words: list[str]) -> list[str]:
    """The command less launchers such as `uv run`. A Python module keeps its `python -m`."""
    while plain_name(words[0]) != "python" and (at := launched_at(words[:40])):
        if words[at - 1] in ("-m", "--module"):
            return ["python", "-m", *words[at:]]
        words = ["python", *words[at:]] if words[at].endswith(".py") else words[at:]
    return words
