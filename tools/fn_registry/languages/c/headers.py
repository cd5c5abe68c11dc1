"""What a header declares, in which namespace, and for which of C and C++. Hook path."""

from __future__ import annotations

import bisect
import posixpath
import re
from functools import cached_property, lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours

HEADERS = (".h", ".hpp", ".hh", ".hxx")
CPP_SOURCES = (".cpp", ".cc", ".cxx")
INCLUDE = r'^[ \t]*#[ \t]*include[ \t]*(["<][^">\n]+[">])'

_COMMENT_OR_TEXT = r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)'"""
_DIRECTIVE = r"^[ \t]*#(?:.*\\\n)*+.*"
_ONLY_CPP = (
    r"^[ \t]*(?:(?:inline )?namespace\b[\w: ]*(?:\{|$)|template ?<|using \w|class +\w+\s*[:{;])"
    r'|\w::\w|\benum class\b|\bextern "C"|\b(?:constexpr|noexcept|nullptr|\w+_cast ?<)(?!\w)'
    # A parameter that is a reference, or has a default.
    r"|^\w[\w *]*\((?:[^()\n;]*, ?)?(?:const )?"
    r"\w++(?:& \w+| &\w+|[ *]++\w++ ?= ?[^(),;=\n]++)[,)]"
)
_CPP_INCLUDE = r'<[a-z_]+>|.*\.(?:hpp|hh|hxx)[">]'
_ONLY_C = (
    r"\*\s*restrict\b|\b_(?:Generic|Atomic|Noreturn)\b|\[static\b"
    r"|\w[ *]+(?:new|delete|class|this|template|private|public|namespace|operator) *[,;)]"
    r"|\* ?\w+ = (?:m|c|re)alloc\("  # C++ wants a cast
)
_LINKAGE_MACRO = r'define[ \t]+(\w+)[ \t]+(extern "C".*|\}[ \t]*$)'
# The usual names, for when the macro comes from a header that is not at hand.
_OPENS_C = r"\b\w*(?:BEGIN_(?:C_)?DECLS|EXTERN_C_(?:BEGIN|START)|(?:BEGIN|START)_EXTERN_C)\b"
_CLOSES_C = r"\b\w*(?:END_(?:C_)?DECLS|EXTERN_C_END|END_EXTERN_C)\b"
_MAX_INCLUDED = 12


class Header:
    """Where each name is declared, found without parsing."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.lines = path, text.split("\n")
        self.rows: dict[str, list[int]] = {}
        for row, line in enumerate(self.lines):
            if "(" in line and not line.lstrip().startswith(("/", "*", "#", "return")):
                for name in re.findall(r"(?<![\w.>])(~?\w+) ?\(", line[:400]):
                    self.rows.setdefault(name, []).append(row)

    def namespace_at(self, row: int) -> list[str]:
        """Outermost first. One that opens or closes in that row counts."""
        rows, namespaces = self._namespaces
        return namespaces[bisect.bisect_right(rows, row) - 1]

    @cached_property
    def _namespaces(self) -> tuple[list[int], list[list[str]]]:
        """The rows from which the open namespaces differ, and those."""
        rows, namespaces = [0], list[list[str]]([[]])
        blocks: list[str] = []
        code = _blanked(_DIRECTIVE, _bare("\n".join(self.lines)))
        row = 0
        for found in re.finditer(r"\bnamespace\s+([\w:]+)\s*\{|[{}\n]", code):
            row += found[0].count("\n")
            if found[0].endswith("{"):
                blocks.append(found[1] or "")
            if found[1] or (found[0] == "}" and blocks and blocks.pop()):
                rows.append(row if found[1] else row + 1)
                namespaces.append([part for name in blocks if name for part in name.split("::")])
        return rows, namespaces


def is_c(path: str, files: Neighbours) -> bool | None:
    """Whether a file is compiled as C; None for a `.h` of which nothing tells."""
    if not path.endswith(".h"):
        return path.endswith(".c")
    if _needs_cpp(files.text(path)):
        return False
    own = [suffix for suffix in (".c", *CPP_SOURCES) if files.exists(path[:-2] + suffix)]
    sources = own or [near for near, _ in files.nearby(path, "", (".c", *CPP_SOURCES), 5)]
    return any(source.endswith(".c") for source in sources) if sources else None


def suits(header: str, for_c: bool, files: Neighbours) -> bool:
    """Whether C, or else C++, can compile the header."""
    if not for_c:
        code = _code(files.text(header), as_cpp=True) if header.endswith(".h") else ""
        return not re.search(_ONLY_C, code) or _needs_cpp(files.text(header))
    return not any(map(_needs_cpp, _with_included(header, files)))


def has_c_linkage(header: str, name: str, files: Neighbours) -> bool:
    """Whether C++ finds `name` declared under `extern "C"`."""
    texts = _with_included(header, files)
    code = _code(texts[0], as_cpp=True)
    defined = "\n".join(_arms_for(_bare(text), as_cpp=True) for text in texts).replace("\\\n", " ")
    for macro, body in re.findall(_LINKAGE_MACRO, defined, re.MULTILINE):
        code = code.replace(macro, body)
    code = re.sub(_CLOSES_C, "}", re.sub(_OPENS_C, 'extern "C" {', code))
    code = re.sub(r"\b\w*EXTERN_C\b", 'extern "C"', code)
    declared = re.search(rf"\b{re.escape(name)}\s*\(", code)
    return declared is not None and _is_under_extern_c(code[: declared.start()])


def is_included_as_c(header: str, text: str) -> bool:
    """Whether `text` has the header's `#include` inside an `extern "C"` block."""
    name = re.escape(posixpath.basename(header))
    found = re.search(rf'^[ \t]*#[ \t]*include[ \t]*["<](?:.*/)?{name}[">]', text, re.MULTILINE)
    return found is not None and _is_under_extern_c(_code(text[: found.start()], as_cpp=True))


def _is_under_extern_c(code_before: str) -> bool:
    blocks: list[bool] = []
    for mark in re.findall(r'extern "C"\s*\{|[{}]', code_before):
        if mark == "}":
            del blocks[-1:]
        else:
            blocks.append(mark != "{")
    return any(blocks) or 'extern "C"' in re.split(r"[;{}]", code_before)[-1]


@lru_cache(maxsize=_MAX_INCLUDED + 2)
def _needs_cpp(text: str) -> bool:
    included = re.findall(INCLUDE, _arms_for(text, as_cpp=False), re.MULTILINE)
    if any(re.fullmatch(_CPP_INCLUDE, spelt) for spelt in included):
        return True
    return re.search(_ONLY_CPP, _code(text, as_cpp=False), re.MULTILINE) is not None


def _with_included(header: str, files: Neighbours) -> list[str]:
    """Its text, then that of the headers which it brings in from its own or a higher folder."""
    paths, texts = [header], []
    for path in paths:  # it grows
        texts.append(files.text(path))
        for spelt in re.findall(INCLUDE, _arms_for(texts[-1], as_cpp=False), re.MULTILINE):
            found = files.nearest(path, spelt[1:-1]) if len(paths) <= _MAX_INCLUDED else ""
            if found and (found := posixpath.normpath(found)) not in paths:
                paths.append(found)
    return texts


def _code(text: str, as_cpp: bool) -> str:
    return _blanked(_DIRECTIVE, _arms_for(_bare(text), as_cpp))


@lru_cache(maxsize=_MAX_INCLUDED + 2)
def _bare(text: str) -> str:
    """Less comments and strings, but for the one of `extern "C"`."""
    kept_apart = re.sub(r'extern\s*"C"', "extern \0", text)
    return _blanked(_COMMENT_OR_TEXT, kept_apart).replace("\0", '"C"')


def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: "\n" * found[0].count("\n"), text, flags=re.MULTILINE)


def _arms_for(text: str, as_cpp: bool) -> str:
    """Less the arms of `#if __cplusplus` that only the other language sees."""
    if "__cplusplus" not in text:
        return text
    kept: list[str] = []
    taken: list[bool | None] = []  # for each open `#if`; None where it asks something else
    for line in text.split("\n"):
        found = re.match(r"[ \t]*#[ \t]*(if|el|endif)", line)
        keyword = found[1] if found else ""
        if keyword == "if":
            is_negated = re.search(r"(?:ifndef|![ (]*(?:defined)?)[ (]*__cplusplus", line)
            taken.append(as_cpp != bool(is_negated) if "__cplusplus" in line else None)
        elif keyword == "endif":
            del taken[-1:]
        elif keyword and taken and taken[-1] is not None:
            taken[-1] = not taken[-1]
        elif False not in taken:
            kept.append(line)
    return "\n".join(kept)
