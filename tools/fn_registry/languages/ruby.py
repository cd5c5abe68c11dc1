"""Ruby: classes, methods, a module's functions, and scripts with a shebang."""

# language: name=ruby suffixes=.rb,.rake aliases=rb interpreters=ruby

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.invocation import relative
from fn_registry.languages.language import Language, Place
from fn_registry.languages.parsed import Definition, Parsed
from fn_registry.languages.syntax_trees import field, one_line, text_of
from fn_registry.shell.quoting import dotted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.tree import Tree
    from fn_registry.languages.entries import Entry
    from fn_registry.languages.neighbours import Neighbours

_CONVENTIONAL = frozenset(
    """
    initialize initialize_copy to_s to_h to_a inspect each hash eql? call perform method_missing
    respond_to_missing? included extended inherited setup teardown
    """.split()  # noqa: SIM905
)
_AUTOLOADED = "# autoloaded: call {}, with no require"
_HIDING = ("private", "protected", "private_class_method")


class _Method(Definition):
    constant = ""  # the whole name of its class or module, such as `Shop::Cart`


class Ruby(Language):
    """`module` is what `require` takes, or "" off the load path. `form` "autoloaded" needs none."""

    line_comments = ("#",)
    block_comment = None
    test_files = r".*_spec\.rb|test_.*\.rb"
    generated_files = r"schema\.rb|.*_pb\.rb|\d{14}_.*\.rb"
    grammar = "tree_sitter_ruby:language"
    definition_types = frozenset(("class", "method", "singleton_method"))
    header = r"\b(?:def +(?:\w+\.)?|class +(?:\w+::)*){0}(?!\w)"
    other_header = r"\bmodule +(?:\w+::)*{0}\b"
    deprecation_mark = r"@deprecated\b|^\s*(?:Deprecated|DEPRECATED)\b"
    script_runner = "ruby"
    script_hides_functions = True

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        name = field(node, "name")
        found = _Method(file, name.rpartition("::")[2], "function", parent)
        found.at(node)
        names, holder = [], node.parent
        found.is_static = node.type == "singleton_method"
        while holder:
            is_own = parent is None or holder.start_byte > parent.node.start_byte
            if holder.type in ("module", "class"):
                names.append(field(holder, "name"))
                if len(names) == 1 and holder.type == "module" and node.type != "class":
                    found.qualifier = names[0].rpartition("::")[2]
            if file.is_test and holder.type == "call":  # a part of one example
                found.is_test_case |= field(holder, "method") in ("it", "specify", "test", "let")
            found.is_static |= is_own and holder.type == "singleton_class"
            holder = holder.parent
        found.constant = "::".join(reversed([name, *names] if node.type == "class" else names))
        if node.type == "class":
            found.kind = "class"
            return found
        found.kind = "method" if names else "function"
        found.is_test_case |= file.is_test and name.startswith("test_")
        calls_super = b"super" in (text := node.text or b"") and re.search(rb"\bsuper\b", text)
        is_operator = not (name[:1].isalpha() or name.startswith("_"))
        found.overrides = bool(calls_super) or is_operator
        found.overrides |= name in _CONVENTIONAL and not (found.is_static and name == "call")
        return found

    def settle(self, file: Parsed) -> None:
        bodies: dict[Node, dict[int, _Method]] = {}
        for each in file.definitions:
            assert isinstance(each, _Method)
            statement, holder = each.node, each.node.parent
            if holder and holder.type == "argument_list" and holder.parent:  # `private def a`
                statement, holder = holder.parent, holder.parent.parent
            if holder and each.kind != "class":
                bodies.setdefault(holder, {})[statement.start_byte] = each
        for body, methods in bodies.items():
            _apply_keywords(body, methods)
        super().settle(file)

    def comment_of(self, definition: Definition) -> list[str]:
        lines = super().comment_of(definition)
        return [
            line for line in lines if not re.match(r"\s*(?:frozen_string|rubocop:|:\w+:)", line)
        ]

    def locate(self, tree: Tree, file: Parsed) -> Place:
        for folder, form in (("lib", ""), ("app", "autoloaded")):
            package, found, inside = f"/{file.path}".partition(f"/{folder}/")
            is_rails = tree.exists(posixpath.join(package[1:], "config/application.rb"))
            if found and file.path.endswith(".rb") and (is_rails or not form):
                return Place(inside.removesuffix(".rb"), package[1:], form)
        return Place()

    def signature(self, definition: Definition) -> str:
        assert isinstance(definition, _Method)
        if definition.kind == "class":
            return f"class {definition.constant} {field(definition.node, 'superclass')}".strip()
        parameters = field(definition.node, "parameters")
        parameters = f"({parameters})" if parameters[:1] not in ("", "(") else parameters
        owner = definition.constant and definition.constant + ("." if definition.is_static else "#")
        return one_line(f"def {owner}{definition.name}{parameters}", "ruby")

    def spell(self, entry: Entry, folder: str) -> str:
        if entry.visibility != "public" or not entry.path.endswith(".rb"):
            return ""
        if entry.form == "autoloaded":
            return _AUTOLOADED.format(entry.symbol)
        return f"require {_quoted(entry.module or dotted(relative(entry.path[:-3], folder)))}"

    def spell_in(self, entry: Entry, file_path: str, files: Neighbours) -> str:
        line = self.spell(entry, "")
        if not line or entry.form:
            return line
        is_same_gem = file_path.startswith(posixpath.join(entry.package, ""))
        if is_same_gem and entry.module and _is_autoloaded(entry, files):
            return _AUTOLOADED.format(entry.symbol)
        nearby = "".join(text for _, text in files.nearby(file_path, entry.package, (".rb",), 20))
        first = entry.module.partition("/")[0]
        by_name = nearby.count(f'require "{first}') + nearby.count(f"require '{first}")
        if not entry.module or (is_same_gem and nearby.count("require_relative") > by_name):
            path = relative(entry.path[:-3], posixpath.dirname(file_path))
            return f"require_relative {_quoted(path)}"
        gem = posixpath.basename(entry.package)
        if not is_same_gem and (own := files.nearest(file_path, "Gemfile")):
            specs = files.beside(posixpath.dirname(own), (".gemspec",))
            if not any(gem in files.text(path) for path in (own, *specs)):
                return f"{line} # first add {gem} to {own}"
        return line

    def needs_an_object(self, entry: Entry) -> bool:
        return "#" in entry.signature.partition("(")[0]

    def reaches(self, entry: Entry, file_path: str, files: Neighbours) -> bool:
        return bool(entry.card or self.spell(entry, ""))


def _is_autoloaded(entry: Entry, files: Neighbours) -> bool:
    """By its gem's main file, or by that of the module around it."""
    for module in (entry.module.partition("/")[0], posixpath.dirname(entry.module)):
        text = files.text(posixpath.join(entry.package, "lib", f"{module}.rb"))
        named = rf"""\bautoload\b.*["']{re.escape(entry.module)}["']"""
        if "Zeitwerk::Loader" in text or re.search(named, text):
            return True
    return False


def _apply_keywords(body: Node, methods: dict[int, _Method]) -> None:
    """`private`, `module_function` and their like, alone on a line or before names."""
    by_name = {each.name: each for each in methods.values()}
    mode = ""
    for node in body.named_children:
        keyword = text_of(node) if node.type == "identifier" else field(node, "method")
        if node.type == "identifier" and keyword in (*_HIDING, "public", "module_function"):
            mode = keyword
        elif keyword == "extend" and field(node, "arguments") == "self":
            for each in methods.values():
                each.is_static = True
        elif method := methods.get(node.start_byte):
            _apply(keyword or (mode if node.type == "method" else ""), method)
        elif keyword in (*_HIDING, "module_function"):
            for name in re.findall(r":([\w?!=]+)", field(node, "arguments")):
                if name in by_name:
                    _apply(keyword, by_name[name])


def _apply(keyword: str, method: _Method) -> None:
    method.is_static |= keyword == "module_function"
    method.visibility = "private" if keyword in _HIDING else method.visibility


def _quoted(text: str) -> str:
    return '"' + re.sub(r'([\\"#])', r"\\\1", text) + '"'


LANGUAGE = Ruby()
