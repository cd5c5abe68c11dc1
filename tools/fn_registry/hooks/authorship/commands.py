"""Where a shell command may write code of the agent's. Hook path."""

from __future__ import annotations

import os

from fn_registry import languages
from fn_registry.core import system
from fn_registry.shell import interpreters, launchers, looking, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo
    from fn_registry.shell.parser import Command

_MAX_FILES = 20
_MAX_FOLDERS = 4
_MAX_SCRIPT_BYTES = 20_000

# These bring in other people's code.
_IMPORTERS = frozenset("curl gh git glab hg jj patch rsync scp svn tar unzip wget".split())  # noqa: SIM905
_HARMLESS_IN_GIT = ("add", "branch", "commit", "mv", "push", "rm", "status")
_PRINTING_IN_GIT = ("diff", "log", "show", "rev-parse")
_EDITORS = ("awk", "cp", "dd", "ed", "ex", "git", "install", "mv", "rm", "sed", "tee")
_RUNNERS = ("just", "make", "npm", "pnpm", "poetry", "task", "uv", "yarn")
# These often run long, and what changes meanwhile is a person's work.
_LONG_JOBS = ("test", "spec", "lint", "check", "build", "serve", "start", "watch", "dev", "install")
_SIGNS_OF_WRITING = ("write", "open", "copy", ">", "-i", "-pi", "cp ", "tee ")
_BETWEEN_WORDS = str.maketrans(dict.fromkeys("\\\"'`()[]{}<>,;:=|&$*", " "))


class Reach:
    def __init__(self, repo: Repo, folder: str, commands: list[Command], text: str) -> None:
        """`folder` is where the command starts, relative to the root."""
        self._repo, self._commands, self._text = repo, commands, text
        self._folders = [folder]  # any of which it may be in by now, as a `cd` can be undone
        self.files: list[str] = []  # the source files that it names, there or not
        self.makes_others = False  # whether it may make files that it does not name
        self.runs_scripts = False
        self.imports = False
        for command in commands:
            self._follow(command)

    def _follow(self, command: Command) -> None:
        program, operands = launchers.plain_name(command.program), command.words[1:]
        self._name_written(command.files)
        if program in ("cd", "pushd") and operands:
            is_known = "$" not in operands[-1]
            self._folders.append(system.join(self._folders[-1], operands[-1]) if is_known else "")
        elif program in _IMPORTERS and not (program == "git" and self._is_harmless(command)):
            self.imports = True
            self._name(_patched_in(command.stdin))
        elif program == "tee":
            self._name_written(operands)
        elif program in _EDITORS and (
            not looking.only_looks(command.words) or "inplace" in operands
        ):
            self._name(operands)
            if program in ("cp", "mv", "install"):
                self._follow_copy(program, [word for word in operands if not word.startswith("-")])
        elif _runs_script(program, command):
            self._follow_script(program, command)

    def _follow_copy(self, program: str, paths: list[str]) -> None:
        """Code from a place that cannot be seen may be anyone's."""
        for source in paths[:-1]:
            places = self._places(source) if set("*?$").isdisjoint(source) else []
            self.imports |= not places
            self._name([system.join(paths[-1], os.path.basename(source))])
            is_folder = any(os.path.isdir(self._repo.path(place)) for place in places)
            self.makes_others |= program == "cp" and is_folder

    def _follow_script(self, program: str, command: Command) -> None:
        operands, script = command.words[1:], interpreters.script_in(program, command.words)
        text = "\n".join([*operands, command.stdin, self._opening_of(script)])
        spelt = text.translate(_BETWEEN_WORDS).split()
        self.imports |= not _IMPORTERS.isdisjoint(spelt)
        is_inline = bool(command.stdin) or not {"-c", "-e"}.isdisjoint(operands)
        writes = any(sign in text for sign in _SIGNS_OF_WRITING)
        if writes:
            self._name([word for word in operands + spelt if "." in word and word != script])
        if writes or not is_inline:
            self.makes_others = self.runs_scripts = True

    def _is_harmless(self, git: Command) -> bool:
        verb = next((word for word in git.words[1:] if not word.startswith("-")), "")
        piped = (command for command in self._commands if command.pipeline == git.pipeline)
        is_saved = any(command.files or command.program == "tee" for command in piped)
        return verb in _HARMLESS_IN_GIT or (verb in _PRINTING_IN_GIT and not is_saved)

    def _name_written(self, paths: list[str]) -> None:
        """Without a suffix it may be a script. Behind a variable it may be any that is spelt."""
        self._name(paths, with_bare=True)
        if unknown := [path for path in paths if "$" in path]:
            self.makes_others = True
            spelt = self._text.partition("\n")[0].translate(_BETWEEN_WORDS).split()
            self._name([path.partition("/")[2] for path in unknown] + spelt)

    def _name(self, paths: list[str], with_bare: bool = False) -> None:
        for path in paths:
            is_bare = with_bare and "." not in os.path.basename(path)
            is_source = is_bare or languages.is_read_by_name(path)
            if is_source and "$" not in path and len(self.files) < _MAX_FILES:
                self.files += [place for place in self._places(path) if place not in self.files]

    def _places(self, path: str) -> list[str]:
        """Where in the repository a path may lead."""
        folders = self._folders[-_MAX_FOLDERS:] if path.isprintable() and path[:1] != "~" else []
        places = (self._repo.inside(system.join(folder, path)) for folder in folders)
        return list(dict.fromkeys(filter(None, places)))

    def _opening_of(self, script: str) -> str:
        for place in self._places(script) if script else ():
            if os.path.isfile(self._repo.path(place)):
                from fn_registry.core.source import Source

                return Source.of_file(self._repo.path(place), _MAX_SCRIPT_BYTES).text
        return ""


def _patched_in(patch: str) -> list[str]:
    headers = (line for line in patch.split("\n") if line.startswith("+++ "))
    return [line[4:].partition("\t")[0].removeprefix("b/") for line in headers]


def _runs_script(program: str, command: Command) -> bool:
    if not (program in programs.INTERPRETERS or program in _RUNNERS or "/" in command.words[0]):
        return False
    verbs = [program, *(word for word in command.words[1:4] if word.replace(":", "").isalpha())]
    return not any(job in verb for verb in verbs for job in _LONG_JOBS)
