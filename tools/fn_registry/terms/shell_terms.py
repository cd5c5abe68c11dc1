"""The terms of shell text: what it does, apart from what it only says or looks for. Hook path."""

from __future__ import annotations

from itertools import pairwise

from fn_registry import languages
from fn_registry.shell import inner_commands, interpreters, looking, parser, programs
from fn_registry.terms.passage import FLAG, NUMBER, PATH, POLLING, PROGRAM, Passage
from fn_registry.terms.words import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.shell.parser import Command

_FN = ("fn", "fn_registry")
_NOISE_FLAGS = frozenset(
    {"quiet", "verbose", "silent", "loglevel", "hide_banner", "nostdin", "no-pager", "yes"}
)
_PROSE_FILES = (".md", ".txt", ".rst", ".mdx")
_WRAPPERS_THAT_TELL = ("xargs", "nohup", "timeout")
_PATH_STARTS = ("/", "./", "../", "~/", "$")
_MAX_COMMANDS = 300
_MAX_SUBCOMMANDS = 2
_MAX_OPERANDS = 60
_MAX_TEXT = 4000
_MAX_NAME = 40


class Script:
    def __init__(self) -> None:
        self.pipelines: list[Passage] = []
        self.code: list[tuple[str, str]] = []  # text in another language, and that language

    def whole(self) -> Passage:
        passage = Passage("bash")
        for pipeline in self.pipelines:
            passage.absorb(pipeline)
        return passage


def of_shell(text: str) -> Script:
    script = Script()
    pipelines: dict[int, list[Command]] = {}
    room = _MAX_COMMANDS
    for command in parser.steps(text):
        if room > 0:
            unpacked = inner_commands.unpacked(command)
            pipelines.setdefault(command.pipeline, []).extend(unpacked)
            room -= len(unpacked)
    for commands in pipelines.values():
        if any(command.program in _FN and command.words[1:2] == ["match"] for command in commands):
            continue  # what is piped in is a query
        passage = Passage("bash")
        acts = any(
            command.program and not looking.does_nothing_alone(command.words)
            for command in commands
        )
        for command in commands:
            _add(passage, script, command, acts)
        names = [program_of(command) for command in commands if command.program]
        passage.sequence.update(map("|".join, pairwise(filter(_is_name, names))))
        script.pipelines.append(passage)
    _mark_polling(script, parser.steps(text))
    return script


def _mark_polling(script: Script, commands: tuple[Command, ...]) -> None:
    """A loop that sleeps is waiting or retrying, however it is written."""
    loops = any({"do", "while", "until"}.intersection(command.wrappers) for command in commands)
    if loops and any(command.program == "sleep" for command in commands):
        passage = Passage("bash")
        passage.actions, passage.words = {POLLING}, words("wait retry")
        script.pipelines.append(passage)


def program_of(command: Command) -> str:
    name = command.program.lower().removesuffix(".exe")
    return "python" if name.startswith("python") else programs.SAME_PROGRAM.get(name, name)


def _add(passage: Passage, script: Script, command: Command, pipeline_acts: bool) -> None:
    program, operands = program_of(command), command.words[1:_MAX_OPERANDS]
    said = [*command.values, *(path for path in command.files if path != "/dev/null")]
    passage.actions.update(PROGRAM + w for w in command.wrappers if w in _WRAPPERS_THAT_TELL)
    if program in ("", "exec"):  # with no command, `exec` only opens files
        passage.words |= words(" ".join(said + operands)[:_MAX_TEXT])
        passage.actions.update(*map(_literals, said))
        return
    if looking.is_never_a_job(command.words):
        return
    code, lang = _inline_code(program, command)
    if code:
        script.code.append((code, lang))
        return
    tells = _is_name(program) and program not in programs.PLUMBING
    step = _flags(program, operands) | {PROGRAM + program} if tells else set()
    looks = looking.does_nothing_alone(command.words)
    if not looks:
        said.append(command.program)
        passage.tools |= words(command.program)
        step.update(f"{PROGRAM}{program}:{word}" for word in _subcommands(operands) if step)
    if not looks or (pipeline_acts and program not in ("head", "tail")):
        said += [
            w
            for w in operands
            if program not in programs.TAKING_PROSE or w.count(" ") < 3 or "%" in w
        ]
    passage.actions.update(*map(_literals, said))
    step.update(*map(_literals, _destination(operands) if program in programs.COPYING else said))
    if command.stdin and _is_content(program, command, pipeline_acts):
        said.append(command.stdin)
    passage.words |= words(" ".join(said)[:_MAX_TEXT])
    passage.actions |= step
    if program in programs.SINGLE_PURPOSE:
        step |= words(" ".join(operands)[:_MAX_TEXT])
    if not looks:
        passage.steps.append(step)


def _destination(operands: list[str]) -> list[str]:
    return [word for flag, word in pairwise(operands) if flag == "-t"] or operands[-1:]


def _is_content(program: str, command: Command, pipeline_acts: bool) -> bool:
    """Whether a heredoc is SQL, settings or the like, and not a message or a document."""
    if program in ("cat", "tee"):
        targets = command.files + command.words[1:]
        return bool(targets) and not any(target.endswith(_PROSE_FILES) for target in targets)
    return program not in programs.TAKING_PROSE


def _inline_code(program: str, command: Command) -> tuple[str, str]:
    if program in ("cat", "tee"):
        langs = [languages.of_path(path) for path in command.files + command.words[1:]]
        lang = next(filter(None, langs), "sql")
        return ("", "") if lang == "sql" else (command.stdin, lang)
    return interpreters.inline_code(program, command.words, command.stdin)


def _subcommands(operands: list[str]) -> list[str]:
    found = [
        word
        for before, word in pairwise(["", *operands])
        if word[:1].isalpha()
        and word.islower()
        and _is_name(word)
        and "." not in word
        and not (len(before) == 2 and before[0] == "-")
    ]
    return found[:_MAX_SUBCOMMANDS]


def _flags(program: str, operands: list[str]) -> set[str]:
    flags: set[str] = set()
    for word in operands:
        name = word.lstrip("-/").partition("=")[0].partition(":")[0]
        if not name[:1].isalpha() or not _is_name(name):
            continue
        if program in programs.WINDOWS_FLAGS:
            flags.update([name.lower()] if word[0] in "-/" else [])
        elif word.startswith("--") or (word[0] == "/" and len(word) <= 3):
            flags.add(name)
        elif word[0] == "-":
            is_word = program in programs.WORD_FLAGS or len(name) > 5
            flags.update([name] if is_word else filter(str.isalpha, name))
    return {f"{FLAG}{program}:{flag}" for flag in flags - _NOISE_FLAGS}


def _literals(word: str) -> list[str]:
    """The neighbouring parts of a path or address, and a number that stands alone."""
    if word.isdigit():
        return [NUMBER + word] if len(word) < _MAX_NAME else []
    is_text = " " in word and ("\n" in word or not word.startswith(_PATH_STARTS))
    if "/" not in word or is_text:
        return []
    parts = word[:_MAX_TEXT].lower().rpartition("=")[2].partition("?")[0].split("/")
    return [f"{PATH}{a}/{b}" for a, b in pairwise(parts) if _is_name(a) and _is_name(b)]


def _is_name(word: str) -> bool:
    plain = word.replace("-", "").replace("_", "").replace(".", "")
    return plain.isalnum() and len(word) < _MAX_NAME
