"""Language names, as cards spell them and as file names imply them."""

from __future__ import annotations

_ALIASES = {
    "py": "python python3",
    "bash": "sh shell zsh",
    "go": "golang",
    "ts": "typescript tsx",
    "js": "javascript jsx node nodejs",
    "cpp": "c++ cxx cc cplusplus",
    "make": "makefile",
    "just": "justfile",
    "csharp": "c#",
    "fsharp": "f#",
}
_CANONICAL = {alias: lang for lang, aliases in _ALIASES.items() for alias in aliases.split()}

# The first suffix is the one that new files get.
SUFFIXES = {
    "py": (".py",),
    "bash": (".sh", ".bash", ".zsh"),
    "go": (".go",),
    "ts": (".ts", ".tsx", ".mts", ".cts"),
    "js": (".js", ".jsx", ".mjs", ".cjs"),
    "cpp": (".cpp", ".cc", ".cxx", ".hpp", ".hh"),
    "c": (".c", ".h"),
    "csharp": (".cs",),
    "java": (".java",),
    "kotlin": (".kt",),
    "lua": (".lua",),
    "perl": (".pl",),
    "php": (".php",),
    "powershell": (".ps1",),
    "ruby": (".rb",),
    "rust": (".rs",),
    "sql": (".sql",),
    "swift": (".swift",),
}
_BY_SUFFIX = {suffix: lang for lang, suffixes in SUFFIXES.items() for suffix in suffixes}


def canonical(lang: str) -> str:
    lowered = lang.strip().lower()
    return _CANONICAL.get(lowered, lowered)


def of_path(path: str) -> str:
    """The language that a file's suffix implies, or "" for none."""
    return _BY_SUFFIX.get(path[path.rfind(".") :].lower(), "")
