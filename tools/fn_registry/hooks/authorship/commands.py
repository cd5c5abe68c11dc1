"""Where a shell command may write code of the agent's. Hook path."""

from __future__ import annotations

import os

from fn_registry import languages
from fn_registry.shell import interpreters, launchers, looking, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo
    from fn_registry.shell.parser import Command

_MAX_FILES = 20
_MAX_SCRIPT_BYTES = 20_000

# These bring in other people's code.
_IMPORTERS = (
    "curl",
    "gh",
    "glab",
    "hg",
    "jj",
    "patch",
    "rsync",
    "scp",
    "svn",
    "tar",
    "unzip",
    "wget",
)
_HARMLESS_IN_GIT = ("add", "commit", "mv", "rm", "status")
_EDITORS = ("awk", "cp", "dd", "ed", "ex", "gawk", "git", "install", "mv", "rm", "sed", "tee")
_RUNNERS = ("just", "make", "npm", "pnpm", "poetry", "task", "uv", "yarn")
# These often run long, and what changes meanwhile is a person's work.
_LONG_JOBS = ("test", "spec", "lint", "check", "build", "serve", "start", "watch", "dev", "install")
_BETWEEN_WORDS = str.maketrans(dict.fromkeys("\\\"'`()[]{}<>,;:=|&$*", " "))


class Reach:
    def __init__(self, repo: Repo, folder: str, commands: list[Command]) -> None:
        """`folder` is where the command starts, relative to the root."""
        self._repo, self._folder = repo, folder
        self.files: list[str] = []  # the source files that it names, there or not
        self.runs_scripts = False  # which may make files that it does not name
        self.imports = False
        for command in commands:
            self._follow(command)

    def _follow(self, command: Command) -> None:
        program, operands = launchers.plain_name(command.program), command.words[1:]
        self._name(command.files, is_written=True)
        if program in ("cd", "pushd") and operands:
            self._folder = os.path.join(self._folder, operands[-1])
        elif program in _IMPORTERS or (program == "git" and not _is_harmless(operands)):
            self.imports = True
        elif program in _EDITORS:
            if program == "tee" or not looking.only_looks(command.words) or "inplace" in operands:
                self._name(operands + _in_last_folder(operands), is_written=program == "tee")
        elif _runs_script(program, command):
            self.runs_scripts = True
            script = interpreters.script_in(program, command.words)
            text = "\n".join([*operands, command.stdin, self._opening_of(script)])
            spelt = text.translate(_BETWEEN_WORDS).split()
            self.imports |= not {"git", *_IMPORTERS}.isdisjoint(spelt)
            self._name([word for word in operands + spelt if "." in word and word != script])

    def _name(self, paths: list[str], is_written: bool = False) -> None:
        """What `is_written` without a suffix may be a script."""
        for path in paths:
            is_bare = is_written and "." not in os.path.basename(path)
            is_source = is_bare or languages.is_read(languages.of_path(path))
            if is_source and path.isprintable() and len(self.files) < _MAX_FILES:
                inside = self._repo.inside(os.path.join(self._folder, path))
                if inside and inside not in self.files:
                    self.files.append(inside)

    def _opening_of(self, script: str) -> str:
        is_path = script and script.isprintable()
        inside = self._repo.inside(os.path.join(self._folder, script)) if is_path else None
        if not inside or not os.path.isfile(self._repo.path(inside)):
            return ""
        from fn_registry.core.source import Source

        return Source.of_file(self._repo.path(inside), _MAX_SCRIPT_BYTES).text


def _is_harmless(git_operands: list[str]) -> bool:
    return bool(git_operands) and git_operands[0] in _HARMLESS_IN_GIT


def _in_last_folder(operands: list[str]) -> list[str]:
    """Where `cp` and `mv` put their files if the last operand is a folder."""
    return [os.path.join(operands[-1], os.path.basename(path)) for path in operands[:-1]]


def _runs_script(program: str, command: Command) -> bool:
    if not (program in programs.INTERPRETERS or program in _RUNNERS or "/" in command.words[0]):
        return False
    verbs = [program, *(word for word in command.words[1:4] if word.replace(":", "").isalpha())]
    return not any(job in verb for verb in verbs for job in _LONG_JOBS)
