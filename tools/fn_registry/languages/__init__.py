"""A file or a folder a language, found by the `# language:` lines under its docstring.

Hook path. Those lines are read as text, so mapping a suffix imports no language and no grammar.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.language import Language
    from fn_registry.languages.shared.parsed import Parsed

_MARK = "# language:"
_HEAD_BYTES = 1024

# Languages that only cards describe. A language's own file takes its row's place.
_WITHOUT_FILE = (
    "name=fsharp aliases=f#",
    "name=just aliases=justfile",
    "name=lua suffixes=.lua",
    "name=make aliases=makefile",
    "name=perl suffixes=.pl",
    "name=powershell suffixes=.ps1",
    "name=sql suffixes=.sql",
    "name=swift suffixes=.swift",
)


def _declared() -> dict[str, dict[str, str]]:
    """Each language's `key=value` pairs, by its name.

    `module` has its `LANGUAGE`. In a folder that is `language`, unless the line names another.
    """
    rows = list(map(_pairs, _WITHOUT_FILE))
    folder = os.path.dirname(__file__)
    for name in sorted(os.listdir(folder)):
        stem, is_file, suffix = name.partition(".")
        if stem.startswith("_") or not stem or (is_file and suffix != "py"):
            continue
        with open(f"{folder}/{name}{'' if is_file else '/__init__.py'}", "rb", buffering=0) as file:
            head = file.read(_HEAD_BYTES).decode(errors="replace")
        for line in head.split(f"\n{_MARK}")[1:]:
            row = _pairs(line.partition("\n")[0])
            rows.append(
                row | {"module": stem if is_file else f"{stem}.{row.get('module', 'language')}"}
            )
    return {row["name"]: row for row in rows}


def _pairs(line: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in line.split())


def _by(key: str) -> dict[str, str]:
    return {
        each: name for name, row in _ROWS.items() for each in row.get(key, "").split(",") if each
    }


_ROWS = _declared()
_BY_ALIAS, _BY_SUFFIX, _BY_INTERPRETER = _by("aliases"), _by("suffixes"), _by("interpreters")

# The first suffix is the one that new files get.
SUFFIXES = {
    name: tuple(row["suffixes"].split(",")) for name, row in _ROWS.items() if "suffixes" in row
}


def canonical(lang: str) -> str:
    lowered = lang.strip().lower()
    return _BY_ALIAS.get(lowered, lowered)


def of_path(path: str) -> str:
    """The language that a file's suffix implies, or "" for none."""
    return _BY_SUFFIX.get(path[path.rfind(".") :].lower(), "")


def of_text(path: str, text: str) -> str:
    """Like `of_path`, but a file without a suffix goes by its shebang."""
    if "." in path.rpartition("/")[2]:
        return of_path(path)
    interpreter = shebang(text)
    return _BY_INTERPRETER.get(interpreter[0].rstrip("0123456789."), "") if interpreter else ""


def shebang(text: str) -> list[str]:
    """The interpreter and its options, less `env`; empty without a shebang."""
    if not text.startswith("#!"):
        return []
    words = text[2:256].partition("\n")[0].split()
    if words and words[0].endswith("/env"):
        words = words[1:]
        while words and (words[0].startswith("-") or "=" in words[0]):
            words = words[1:]
    return [words[0].rpartition("/")[2], *words[1:]] if words else []


def family(lang: str) -> str:
    """One name for languages that call each other, such as TypeScript and JavaScript."""
    return _ROWS[lang].get("family", lang) if lang in _ROWS else lang


def is_read(lang: str) -> bool:
    """Whether `get` has an answer, without importing it."""
    return "module" in _ROWS.get(lang, ())


def is_read_by_name(path: str) -> bool:
    """A script without a suffix is not: only its first line tells."""
    return is_read(of_path(path))


def get(lang: str) -> Language | None:
    if not is_read(lang):
        return None
    module = f"{__name__}.{_ROWS[lang]['module']}"
    if module not in sys.modules:
        __import__(module)
    language: Language = sys.modules[module].LANGUAGE
    return language


def for_path(path: str) -> Language | None:
    return get(of_path(path))


def parse(path: str, text: str, fragment: bool = False) -> Parsed | None:
    """Every definition in `text`, whatever its syntax errors; None in a language not read.

    It reads no file. A `fragment` may be a method without its class, as in an edit.
    """
    language = get(of_text(path, text))
    return language.parse(path, text, fragment) if language else None


def is_test(path: str) -> bool:
    """Whether a file holds tests or their helpers."""
    from fn_registry.languages.shared import file_kinds

    language = for_path(path)
    return language.is_test(path) if language else file_kinds.is_test(path, None)


def is_generated(path: str, text: str) -> bool:
    """Whether a program wrote the file, going by its name and its text."""
    from fn_registry.languages.shared import file_kinds

    if language := get(of_text(path, text)):
        is_named_so = file_kinds.matches(language.generated_files, path.rpartition("/")[2])
        return is_named_so or language.is_machine_made(text)
    return file_kinds.has_generated_mark(text)
