"""Command lines for scripts, and for the functions of shell libraries."""

import codecs
import os

from fn_registry.core import system
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.languages import shebang

# The library sees no arguments, and a $0 other than its own path, as when it is sourced by hand.
_CALL = '__fn_call=("$@"); set --; {load} "${{__fn_call[@]:0:1}}"; "${{__fn_call[@]:1}}"'
_MAX_ARGUMENT = 100_000  # Linux takes 128 KB


def command(function: Function, source: str) -> list[str]:
    if system.IS_WINDOWS and function.lang == "bash":
        fix = f"in Git Bash or WSL, type: {function.native}"
        raise FnError(f"fn does not run shell code on Windows; {fix}", function.path)
    with open(source, "rb") as file:
        saved = file.read()
    clean = saved.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    interpreter = shebang(os.fsdecode(clean[:256]))
    # Neither the kernel nor a shell reads a file saved the Windows way, so a shell gets its text.
    as_text = function.lang == "bash" and clean != saved
    if as_text and (b"BASH_SOURCE" in clean or b"\0" in clean or len(clean) > _MAX_ARGUMENT):
        problem = "the shell cannot run Windows line ends or a byte order mark"
        raise FnError(f"{problem}; save the file as UTF-8 with LF", function.path, 1)

    if function.kind != "script":
        shell = "zsh" if source.endswith(".zsh") or interpreter[:1] == ["zsh"] else "bash"
        load, library = ("eval", os.fsdecode(clean)) if as_text else ("source", source)
        return [shell, "-c", _CALL.format(load=load), function.id, library, function.symbol]
    if interpreter and clean == saved and not system.IS_WINDOWS and os.access(source, os.X_OK):
        return [source]
    interpreter = interpreter or [function.runner or "bash"]
    return [*interpreter, "-c", os.fsdecode(clean), source] if as_text else [*interpreter, source]
