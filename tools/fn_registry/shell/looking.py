"""Whether a command only looks around, by the table in `programs`. Hook path."""

from __future__ import annotations

from fn_registry.shell import launchers, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MAX_WORDS = 12  # how far into a command a subcommand is looked for
_QUESTIONS = ("--help", "--version", "-version")


def is_never_a_job(words: Sequence[str]) -> bool:
    """It steers the shell, finds its way, or keeps the books: its operands say nothing either."""
    program = words[0].rpartition("/")[2]
    if program == "git":
        return _with_subcommands(program, words[1:_MAX_WORDS], every=True) in programs.GIT_ROUTINE
    return program in programs.NEVER_A_JOB or words[-1] in _QUESTIONS or _asks_version(words)


def _asks_version(words: Sequence[str]) -> bool:
    return len(words) == 2 and (words[1] == "-V" or (words[0], words[1]) == ("node", "-v"))


def does_nothing_alone(words: Sequence[str]) -> bool:
    """That, or it only passes text on."""
    program = words[0].rpartition("/")[2]
    passes_text = program in programs.PASSING_TEXT and not _changing_flag(program, words[1:])
    return passes_text or is_never_a_job(words)


def only_looks(words: Sequence[str]) -> bool:
    """It changes nothing, though a function may well be made of such commands."""
    step = step_of(launchers.plain_name(words[0]), words[1:])
    return not step or step in programs.FILTERS


def step_of(program: str, arguments: Sequence[str]) -> str:
    """The program with the subcommands that the table knows, or "" when it only looks around."""
    arguments = arguments[:_MAX_WORDS]
    if flag := _changing_flag(program, arguments):
        return f"{program} {flag}"
    if program in programs.LOOKING or "--help" in arguments:
        return ""
    if len(arguments) == 1 and arguments[0] in (*_QUESTIONS, "help", "version"):
        return ""
    at = launchers.launched_at([program, *arguments])
    if at and programs.is_known(launched := launchers.plain_name(arguments[at - 1])):
        inner = step_of(launched, arguments[at:])
        return inner and f"{_with_subcommands(program, arguments[: at - 1])} {inner}"
    step = _with_subcommands(program, arguments)
    bare = not arguments or step.endswith(f" {arguments[-1]}")
    lists = step in programs.LISTS_BY_DEFAULT or (bare and step in programs.LISTS_WHEN_BARE)
    return "" if lists else step


def _with_subcommands(step: str, arguments: Sequence[str], every: bool = False) -> str:
    """Empty at a subcommand that only looks, unless `every` one is wanted."""
    after_flag = False
    for word in arguments:
        subcommands = programs.SUBCOMMANDS.get(step, "").split()
        if f"{word.partition('=')[0]}?" in subcommands:
            return f"{step} {word}" if every else ""
        if word in subcommands and not word.endswith("?"):
            step, after_flag = f"{step} {word}", False
        elif word.startswith("-"):
            after_flag = "=" not in word
        elif after_flag:  # probably that flag's value, as in `git -C folder commit`
            after_flag = False
        else:
            break
    return step


def _changing_flag(program: str, arguments: Sequence[str]) -> str:
    flags = programs.CHANGING_FLAGS.get(program, ())
    return next((flag for flag in flags if any(word.startswith(flag) for word in arguments)), "")
