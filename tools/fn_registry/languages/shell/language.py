"""Shell: scripts, and the functions in them and in libraries. Read by `shell.outline`."""

from __future__ import annotations

import re

from fn_registry.languages.shared.invocation import relative
from fn_registry.languages.shared.language import Language
from fn_registry.languages.shared.parsed import Definition, Parsed
from fn_registry.shell.quoting import dotted, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.function import Function, Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.preamble import Preamble

# A file that runs nothing else is a library.
_DECLARATIONS = {
    *("export", "readonly", "declare", "typeset", "local", "unset", "alias", "source", "."),
    *("set", "shopt", "setopt", "unsetopt", "emulate", "umask"),
}
_TEST_CASE = r"(?i)^(?:test|suite_)|_tests?$"
_INCLUDE_GUARD = {"[[", "[", "test", "case", "return", ":", "true"}
_PARAMETER = r"""\b(\w+)="?\$\{?([1-9])(:?[-=])?"""
_OPENING_LINES = 12


class _ShellFile(Parsed):
    is_script = False
    error_line = 1
    constants: tuple[tuple[str, str], ...] = ()


class _ShellFunction(Definition):
    source = ""
    starts_line = True


class Shell(Language):
    """`form` is "script" for a function that cannot be sourced without running its file."""

    line_comments = ("#",)
    block_comment = None
    test_files = r"test_.*\.sh"
    generated_files = r"gradlew|mvnw|configure|install-sh|ltmain\.sh"
    header = r"^[ \t]*(?:function +{0}\b|{0} *\(\))"
    script_hides_functions = True

    def parse(self, path: str, text: str, fragment: bool = False) -> Parsed:
        from fn_registry.shell.outline import ShellSyntaxError, outline

        file = _ShellFile(self, path, text)
        try:
            found = outline(text)
        except ShellSyntaxError as error:
            file.has_error, file.error_line = True, text.count("\n", 0, error.offset) + 1
            text = _without_broken_parts(text)
            try:
                found = outline(text)
            except ShellSyntaxError:
                return file
        harmless = _DECLARATIONS | (_INCLUDE_GUARD if found.functions else set())
        file.is_script = not harmless.issuperset(found.commands)
        file.constants = tuple((name, text[start:end]) for name, start, end in found.assignments)
        last = {name: start for name, start, _ in found.functions}
        line, counted = 1, 0
        for name, start, end in found.functions:
            each = _ShellFunction(file, name, "function", None)
            breaks = text.count("\n", counted, start)
            line, counted = line + breaks, start
            each.source, each.starts_line = text[start:end], bool(breaks or not file.definitions)
            each.first_line = each.line = line
            each.end_line = line + text.count("\n", start, end - 1)
            if file.is_script or name.rpartition("::")[2].startswith(("_", ".")):
                each.visibility = "private"
            each.listed = each.visibility == "public" and last[name] == start
            each.form = "script" if file.is_script else ""
            each.is_test_case = file.is_test and bool(re.search(_TEST_CASE, name))
            each.overrides = file.is_script and name in ("main", "usage")
            each.inherit()
            file.definitions += [each, *_nested_in(each)]
        return file

    def text_of(self, definition: Definition) -> str:
        assert isinstance(definition, _ShellFunction)
        return definition.source

    def comment_of(self, definition: Definition) -> list[str]:
        assert isinstance(definition, _ShellFunction)
        return super().comment_of(definition) if definition.starts_line else []

    def damage(self, file: Parsed) -> tuple[int, set[str] | None] | None:
        assert isinstance(file, _ShellFile)
        return (file.error_line, None) if file.has_error else None

    def script(self, tree: Tree, file: Parsed) -> Function | None:
        from fn_registry.languages.shared import comments
        from fn_registry.languages.shared.scripts import script

        assert isinstance(file, _ShellFile)
        if not file.is_script:
            return None
        path, text, comment = file.path, file.text, comments.header(file.lines)
        runner = "zsh" if path.endswith(".zsh") else "bash"
        return script(tree, path, text, lang="bash", runner=runner, comment=comment, body=text)

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        assert isinstance(file, _ShellFile)
        for name, statement in file.constants:
            preamble.add_constant(name, statement)

    def signature(self, definition: Definition) -> str:
        from fn_registry.languages.shared import comments

        described = comments.usage_arguments(self.comment_of(definition), definition.name)
        return f"{definition.name} {described or _parameters(definition.text)}".strip()

    def spell(self, entry: Record, folder: str) -> str:
        if entry.form == "script":
            return ""
        path = relative(entry.path, folder)
        # Without a slash, `source` would search PATH first.
        is_plain = not folder and "/" in path and not path.startswith(("-", "+"))
        return f"source {quote(path if is_plain else dotted(path))} && {quote(entry.symbol)}"


def _nested_in(outer: _ShellFunction) -> list[Definition]:
    from fn_registry.shell.outline import ShellSyntaxError, outline

    opening, _, body = outer.source.partition("{")
    try:
        spans = outline(body[:-1]).functions if "()" in body or "function " in body else []
    except ShellSyntaxError:
        return []
    found: list[Definition] = []
    line, counted = outer.line + opening.count("\n"), 0
    for name, start, end in spans:
        each = _ShellFunction(outer.file, name, "function", outer)
        line, counted = line + body.count("\n", counted, start), start
        each.source, each.first_line, each.line = body[start:end], line, line
        each.end_line, each.starts_line = line + each.source.count("\n"), line > outer.line
        each.inherit()
        found.append(each)
    return found


def _without_broken_parts(text: str) -> str:
    """Blanks each stretch, from one unindented function to the next, that does not parse alone."""
    from fn_registry.shell.outline import ShellSyntaxError, outline

    parts = re.split(r"^(?=function +\S|[\w:.-]+ *\(\))", text, flags=re.MULTILINE)
    for at, part in enumerate(parts):
        try:
            outline(part)
        except ShellSyntaxError:
            parts[at] = "\n" * part.count("\n")
    return "".join(parts)


def _parameters(definition: str) -> str:
    """Shell has no parameter list: the opening `local name="$1"` lines stand for one."""
    named: dict[int, str] = {}
    for line in definition.split("\n", _OPENING_LINES)[:_OPENING_LINES]:
        if line.lstrip().startswith(("local ", "declare ", "typeset ")):
            for name, position, default in re.findall(_PARAMETER, line):
                named.setdefault(int(position), f"[{name}]" if default else f"<{name}>")
    return " ".join(named.get(n, f"<arg{n}>") for n in range(1, max(named, default=0) + 1))


LANGUAGE = Shell()
