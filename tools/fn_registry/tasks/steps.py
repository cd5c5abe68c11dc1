"""The jobs that a task or script does, with those of the tasks and scripts that it calls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fn_registry import tasks
from fn_registry.shell import folders, interpreters, jobs, launchers, parser, spelling, tools
from fn_registry.tasks import finding

_MAX_STEPS = 300
_MAX_DEPTH = 6
_CONCURRENT = ("concurrently", "conc")

# Plain data, since it is stored: a command's "words", "values", "folder" and "job", and "calls" if
# it may start a task or a script.
Step = dict[str, Any]


class Callable(NamedTuple):
    """A task or script, as much of it as a call needs."""

    rowid: int
    kind: str
    path: str
    runner: str
    symbol: str
    form: str
    module: str


def of_shell(text: str, home: str) -> list[Step]:
    own_functions = parser.defined_functions(text)
    exported = [v for step in parser.steps(text) if not step.program for v in step.values]
    inherited = [each for each in exported if f"export {each}" in text or each.endswith("=$_")]
    commands = list(_unfolded(parser.commands(text)))
    placed = folders.placed("", commands, home)
    found, compared_at = [], jobs.last_comparison(commands)
    spelt = zip(placed, jobs.with_operands(commands), strict=True)
    for at, ((command, folder), words) in enumerate(spelt):
        # A script's `cd "$ROOT"`, or the like, mostly goes where it is meant to be run from.
        folder = home if folder.startswith(folders.UNKNOWN) else folder
        values = [*inherited, *command.values]
        is_own = command.program in own_functions
        handed = _handed_on(words) if is_own or "_" in words[0].partition(".")[0] else []
        words = handed or words
        job = None if is_own and not handed else jobs.read(words, values, "", folder)
        if job:
            job.is_compared = at < compared_at
            names = [each.partition("=")[0] for each in values]
            calls = bool(finding.call_in(words) or _script_in(words))
            step = {"words": words, "values": names, "folder": folder} if calls else {}
            found.append({**step, "job": vars(job)})
    return found[:_MAX_STEPS]


def _unfolded(commands: Iterable[parser.Command]) -> Iterator[parser.Command]:
    """With the commands that `concurrently` is given in its place."""
    for command in commands:
        if launchers.launched(command.words)[0] not in _CONCURRENT:
            yield command
            continue
        for word in command.words[1:]:
            runner, colon, name = word.partition(":")
            is_short = colon and tasks.lang_of_program(runner)
            if is_short or " " in word:
                yield from parser.given([f"{runner} run {name}" if is_short else word], "")


def _handed_on(words: list[str]) -> list[str]:
    """The command that a script's own function is given, as in `run_step "Lint" ruff check`."""
    if "/" in words[0]:
        return []
    first = words.index("--") + 1 if "--" in words[:4] else 1
    for rest in (words[at:] for at in range(first, min(len(words) - 1, first + 3))):
        tool = spelling.tool_in(spelling.plain(rest).words)[0]
        if tool in tools.ON_PATHS or tasks.lang_of_program(rest[0]):
            return rest if rest[1] != rest[0] else rest[1:]  # the first was its label
    return []


def _script_in(words: list[str]) -> str:
    words = launchers.launched(words)
    return interpreters.script_in(launchers.plain_name(words[0]), words)


class Linker:
    def __init__(self, callables: Iterable[Callable], steps_of: dict[int, list[Step]]) -> None:
        self._steps_of = steps_of
        self._by_symbol: dict[str, list[Callable]] = defaultdict(list)
        self._by_path: dict[str, list[Callable]] = defaultdict(list)
        for each in sorted(callables, key=lambda each: (each.path, each.symbol)):
            self._by_symbol[each.symbol].append(each)
            self._by_path[each.path].append(each)

    def by_symbol(self, symbols: Iterable[str]) -> list[Callable]:
        return [each for symbol in symbols for each in self._by_symbol.get(symbol, ())]

    def by_path(self, paths: Iterable[str]) -> list[Callable]:
        return [each for path in paths for each in self._by_path.get(path, ())]

    def jobs_of(self, rowid: int) -> list[dict[str, Any]]:
        """Each job's fields. "via" has the rows of the tasks and scripts that lead to it."""
        return self._linked(rowid, [], {rowid})[:_MAX_STEPS]

    def _linked(self, rowid: int, via: list[int], seen: set[int]) -> list[dict[str, Any]]:
        found = []
        for step in self._steps_of[rowid]:
            callees, arguments = self._callees(step) if "words" in step else ([], [])
            if not callees or len(via) >= _MAX_DEPTH or len(seen) >= _MAX_STEPS:
                found.append({**step["job"], "via": via})
                continue
            for callee in callees:
                if callee.rowid not in seen:  # as Make runs each target once
                    seen.add(callee.rowid)
                    inner = self._linked(callee.rowid, [*via, callee.rowid], seen)
                    inner[-1:] = [_given(job, arguments) for job in inner[-1:]]
                    found += [{**j, "variables": [*step["values"], *j["variables"]]} for j in inner]
        return found

    def _callees(self, step: Step) -> tuple[list[Callable], list[str]]:
        if called := finding.call_in(step["words"]):
            return finding.run_by(self, *called, "", step["folder"]), called[1].arguments
        path = _script_in(step["words"])
        files = self.by_path([folders.resolve("", step["folder"], path)])
        if path.startswith("$"):  # "$ROOT/scripts/x.sh"
            tail = path[path.rfind(")") + 1 :].partition("/")[2].lstrip("./")
            namesakes = self.by_symbol([tail.rpartition("/")[2]])
            files = [each for each in namesakes if f"/{each.path}".endswith(f"/{tail}")][:1]
        return [each for each in files if each.kind == "script"], []


def _given(fields: dict[str, Any], arguments: list[str]) -> dict[str, Any]:
    """A job with the arguments that its caller hands on, as in `npm run lint -- --fix`."""
    if not any("$" not in each for each in arguments):
        return fields
    own = jobs.Job.of(fields)
    added = jobs.read([*own.tool.split(), *arguments], (), "", own.folder)
    if added is None:
        return fields
    usual = (tools.ON_PATHS.get(own.tool) or (tools.OTHER,))[0]
    is_whole = added.project == own.folder or not own.is_on_paths
    is_at_default = own.project == own.folder and spelling.PACKAGE not in own.folder
    return {
        **fields,
        "kind": added.kind
        if added.kind in (tools.FIX, tools.CHECK) and added.kind != usual
        else own.kind,
        "flags": own.flags | added.flags,
        "spelt": own.spelt | added.spelt,
        "operands": own.operands
        if added.project == own.folder
        else added.operands
        if is_at_default
        else own.operands + added.operands,
        "project": own.project if is_whole else added.project,
    }
