"""Ruby: classes, methods, a module's functions, and scripts with a shebang."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.ruby import gems
from fn_registry.languages.shared.invocation import relative
from fn_registry.languages.shared.language import Language, Place
from fn_registry.languages.shared.neighbours import InTree
from fn_registry.languages.shared.parsed import Definition, Parsed
from fn_registry.languages.shared.syntax_trees import field, one_line, text_of
from fn_registry.shell.quoting import dotted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.neighbours import Neighbours

_CONVENTIONAL = frozenset(
    """
    initialize initialize_copy to_s to_h to_a inspect each hash eql? call perform method_missing
    respond_to_missing? included extended inherited setup teardown
    """.split()  # noqa: SIM905
)
_AUTOLOADED = "# autoloaded: call {}, with no require"
_IN_A_GEM, _IN_RAILS_LIB, _IN_RAILS_APP = "gem", "rails", "autoloaded"
_HIDING = ("private", "protected", "private_class_method")


class _Method(Definition):
    constant = ""  # the whole name of its class or module, such as `Shop::Cart`


class Ruby(Language):
    """`module` is its path inside a `lib/` or Rails' `app/`. `form` says who looks there."""

    line_comments = ("#",)
    block_comment = None
    test_files = r".*_spec\.rb|test_.*\.rb"
    generated_files = r"schema\.rb|.*_pb\.rb|\d{14}_.*\.rb"
    grammar = "tree_sitter_ruby:language"
    definition_types = frozenset(("class", "method", "singleton_method"))
    header = r"\b(?:def +(?:\w+\.)?|class +(?:\w+::)*){0}(?!\w)"
    other_header = r"\bmodule +(?:\w+::)*{0}\b"
    script_runner = "ruby"
    routes_to_libraries = False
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
        receiver = name if node.type == "class" else field(node, "object")
        is_elsewhere = receiver[:1].isupper() or receiver.startswith("::")  # `def Text.slug`
        if node.type != "class" and names and f"::{names[0]}".endswith(f"::{receiver}"):
            is_elsewhere = False
        nesting = "::".join(reversed([receiver, *names] if is_elsewhere else names))
        found.constant = nesting.rpartition("::::")[2].removeprefix("::")  # `class ::Cart`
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
        for each in file.definitions:  # every view can call these, so they need no comment
            is_of_views = each.qualifier.endswith("Helper") and "app/helpers/" in file.path
            each.listed |= is_of_views and each.visibility == "public" and not each.overrides

    def comment_of(self, definition: Definition) -> list[str]:
        lines = super().comment_of(definition)
        return [
            line for line in lines if not re.match(r"\s*(?:frozen_string|rubocop:|:\w+:)", line)
        ]

    def locate(self, tree: Tree, file: Parsed) -> Place:
        parts = file.path.removesuffix(".rb").split("/") if file.path.endswith(".rb") else []
        places = [
            Place("/".join(parts[at + 1 :]), "/".join(parts[:at]), _searcher(tree, parts[: at + 1]))
            for at, folder in enumerate(parts[:-1])
            if folder in ("lib", "app")
        ]
        searched = [place for place in places if place.form]
        unsearched = [place for place in places if file.path.endswith(f"lib/{place.module}.rb")]
        return searched[-1] if searched else unsearched[0] if unsearched else Place()

    def signature(self, definition: Definition) -> str:
        assert isinstance(definition, _Method)
        if definition.kind == "class":
            return f"class {definition.constant} {field(definition.node, 'superclass')}".strip()
        parameters = field(definition.node, "parameters")
        parameters = f"({parameters})" if parameters[:1] not in ("", "(") else parameters
        owner = definition.constant and definition.constant + ("." if definition.is_static else "#")
        return one_line(f"def {owner}{definition.name}{parameters}", "ruby")

    def spell(self, entry: Record, folder: str) -> str:
        if entry.visibility != "public" or not entry.path.endswith(".rb"):
            return ""
        if entry.form == _IN_RAILS_APP and _is_named_after(entry):
            return _AUTOLOADED.format(_whole_name(entry))
        if entry.form in (_IN_A_GEM, _IN_RAILS_LIB):
            return f"require {_quoted(entry.module)}"
        return f"require {_quoted(dotted(relative(entry.path[:-3], folder)))}"

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        if not self.spell(entry, ""):
            return "" if entry.card else None
        if (holder := _hidden_in(entry, files)) and not re.search(
            rf"\b(?:module|class) +(?:\w+::)*{holder}\b(?!::)", files.text(file_path)
        ):
            return None
        line, step = _loading(entry, file_path, files)
        if step is None:
            return None
        name = self.name_in(entry, file_path, files)
        if not line:
            return _AUTOLOADED.format(name)
        notes = filter(None, (f"call {name}" if name != entry.symbol else "", step))
        return " # ".join([line, *notes])

    def name_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        """A private constant goes only by its short name."""
        is_short = self.needs_an_object(entry) or _hidden_in(entry, files)
        return entry.symbol if is_short else _whole_name(entry)

    def needs_an_object(self, entry: Record) -> bool:
        return "#" in entry.signature.partition("(")[0]


def _searcher(tree: Tree, parts: list[str]) -> str:
    """What loads files from the `lib/` or `app/` of these `parts`; "" for nothing known."""
    package = "/".join(parts[:-1])
    if tree.exists(posixpath.join(package, "config/application.rb")):
        return _IN_RAILS_APP if parts[-1] == "app" else _IN_RAILS_LIB

    def is_a_gem() -> bool:
        gemspecs = tree.matching("*.gemspec", package)
        return any(gems.loads_lib(InTree(tree).text(path)) for path in gemspecs)

    return _IN_A_GEM if parts[-1] == "lib" and tree.remembered(("gem", package), is_a_gem) else ""


def _loading(entry: Record, file_path: str, files: Neighbours) -> tuple[str, str | None]:
    """The statement, or "" where a loader does it, and the step before; None for no way at all."""
    by_name = f"require {_quoted(entry.module)}"
    by_path = f"require_relative {_quoted(relative(entry.path[:-3], posixpath.dirname(file_path)))}"
    own, theirs = (gems.gemspec_of(path, files) for path in (file_path, entry.path))
    is_inside = file_path.startswith(posixpath.join(entry.package, ""))
    if entry.form in (_IN_RAILS_APP, _IN_RAILS_LIB):
        if not is_inside or own != theirs:  # nothing depends on an app
            return "", None
        if entry.form == _IN_RAILS_LIB:
            return by_name, ""
        return "" if _is_named_after(entry) else by_path, ""
    own_bundle, bundle = (files.nearest(path, "Gemfile") for path in (file_path, entry.path))
    if own != theirs and entry.form == _IN_A_GEM and theirs and (own or own_bundle):
        step = gems.missing_step(theirs, file_path, files)
        return by_name if step or own or own_bundle != bundle else by_path, step
    if not theirs and bundle and not file_path.startswith(bundle.removesuffix("Gemfile")):
        return "", None
    if not entry.module or not is_inside:
        return by_path, ""
    # A script beside the library is run without its load path, and has not started its loader.
    folder = file_path.removeprefix(entry.package).lstrip("/").partition("/")[0]
    if folder not in ("lib", "spec", "test"):
        return by_name if _count_by_name(entry, files.text(file_path), files) else by_path, ""
    if _is_autoloaded(entry, files):
        return "", ""
    nearby = "".join(text for _, text in files.nearby(file_path, entry.package, (".rb",), 20))
    lead = _count_by_name(entry, nearby, files) - nearby.count("require_relative")
    is_loaded_as_a_gem = entry.form == _IN_A_GEM and folder == "lib"
    return by_name if lead > 0 or (lead == 0 and is_loaded_as_a_gem) else by_path, ""


def _count_by_name(entry: Record, text: str, files: Neighbours) -> int:
    """How often `text` requires a file of the entry's `lib/` as one on the load path."""
    names = re.findall(r"""^[ \t]*require[ (]*["']([\w/-]+)["']""", text, re.MULTILINE)
    first = entry.module.partition("/")[0]
    own = (name for name in names if name.partition("/")[0] == first)
    return sum(files.exists(posixpath.join(entry.package, "lib", f"{name}.rb")) for name in own)


def _whole_name(entry: Record) -> str:
    found = re.match(r"(?:def|class) ([^\s(]+)", entry.signature)
    is_its_own = found and found[1].endswith(entry.symbol.rpartition(".")[2])  # a card may differ
    return found[1] if found and is_its_own else entry.symbol


def _constants(entry: Record) -> list[str]:
    return re.findall(r"(?:^|::)([A-Z]\w*)", _whole_name(entry))


def _is_named_after(entry: Record) -> bool:
    """A loader finds a file only by the constant that has the file's name."""
    stem = posixpath.basename(entry.module).replace("_", "")
    return stem in (constant.lower() for constant in _constants(entry))


def _hidden_in(entry: Record, files: Neighbours) -> str:
    """The module outside of which `private_constant` hides it, if any."""
    lines = re.findall(r"^[ \t]*private_constant\b(.*)", files.text(entry.path), re.MULTILINE)
    hidden, constants = re.findall(r"\w+", " ".join(lines)), _constants(entry)
    return next(
        (constants[at - 1] for at, name in enumerate(constants) if at and name in hidden), ""
    )


def _is_autoloaded(entry: Record, files: Neighbours) -> bool:
    """By its gem's main file, or by that of the module around it."""
    for module in (entry.module.partition("/")[0], posixpath.dirname(entry.module)):
        text = files.text(posixpath.join(entry.package, "lib", f"{module}.rb"))
        named = re.findall(rf"""\bautoload\W+(\w+).*["']{re.escape(entry.module)}["']""", text)
        is_by_zeitwerk = "Zeitwerk::Loader" in text and _is_named_after(entry)
        if is_by_zeitwerk or {*named} & {*_constants(entry)}:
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
