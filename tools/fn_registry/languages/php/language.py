"""PHP: functions, classes, methods, and scripts with a shebang."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.php import composer
from fn_registry.languages.shared.class_based import ClassBased, Member
from fn_registry.languages.shared.invocation import relative
from fn_registry.languages.shared.language import FRAME, Place
from fn_registry.languages.shared.neighbours import InTree
from fn_registry.languages.shared.syntax_trees import child, field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.parsed import Parsed

_CLASSES = tuple(f"{each}_declaration" for each in ("class", "interface", "trait", "enum"))
_RUN_BY_PHPUNIT = ("test", "setUp", "tearDown")
_AUTOLOADED = "autoloaded"
_CLOSURES = ("anonymous_function", "arrow_function")


class Php(ClassBased):
    """`module` is the namespace. `form` has "autoloaded" where Composer loads it."""

    line_comments = ("//", "# ")
    test_files = r".*Test(?:Case)?\.php"
    generated_files = r"_ide_helper.*\.php"
    grammar = "tree_sitter_php:language_php"
    class_types = _CLASSES
    import_type = "namespace_use_declaration"
    definition_types = frozenset(
        (*_CLASSES, *_CLOSURES, "function_definition", "method_declaration")
    )
    fragment_frames = ((f"class {FRAME} {{ ", "}"),)
    header = r"\b(?:function +&?|class +|interface +|trait +|enum +){0}\b"
    test_annotations = ("Test",)
    member_mark = "::"
    script_runner = "php"
    script_hides_functions = True

    def grammar_of(self, file: Parsed) -> str:
        """An edit comes without its file's `<?php`."""
        return self.grammar if "<?" in file.text else f"{self.grammar}_only"

    def name_of(self, node: Node) -> Node | None:
        if node.type not in _CLOSURES:
            return super().name_of(node)
        holder = node.parent
        is_assigned = holder and holder.type == "assignment_expression"
        variable = holder.child_by_field_name("left") if holder and is_assigned else None
        return child(variable, "name") if variable and variable.type == "variable_name" else None

    def refine(self, member: Member) -> None:
        node, parent = member.node, member.parent
        holder = node.parent.parent if node.parent else None
        if node.type in _CLOSURES and node.parent:
            member.at(node, node.parent).visibility = "local"
        elif holder and holder.type == "anonymous_class":
            member.visibility, member.overrides = "local", True
        if member.kind == "method" and parent:
            # No keyword marks an implementation, so any public method of such a class may be one.
            implements = child(parent.node, "class_interface_clause") is not None
            is_offered = member.visibility == "public" and not member.is_static
            member.overrides |= member.name.startswith("__") or (implements and is_offered)
            if member.file.is_test:
                is_marked = any("@test" in line for line in self.comment_of(member))
                member.is_test_case |= is_marked or member.name.startswith(_RUN_BY_PHPUNIT)

    def locate(self, tree: Tree, file: Parsed) -> Place:
        namespaces = [node for node in file.top if node.type == "namespace_definition"]
        packages = tree.remembered(
            ("composer", posixpath.dirname(file.path)),
            lambda: composer.above(file.path, InTree(tree)),
        )
        for found in file.definitions:
            above = [node for node in namespaces if node.start_byte < found.node.start_byte]
            found.module = field(above[-1], "name") if above else ""
            if found.parent:
                is_loaded = _AUTOLOADED in found.parent.form
            else:
                name = _class_name(found.kind, found.module, found.symbol)
                is_loaded = any(package.loads(file.path, name) for package in packages)
            found.form = f"{found.form} {_AUTOLOADED}".strip() if is_loaded else found.form
        return Place()

    def spell(self, entry: Record, folder: str) -> str:
        if entry.visibility != "public":
            return ""
        if entry.module and _AUTOLOADED in entry.form:
            return _use(entry)
        loading = f"require_once {_quoted(relative(entry.path, folder))};"
        return f"{loading} {_use(entry)}" if entry.module else loading

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        if entry.visibility != "public":
            return ""
        is_loaded, step = self._autoloading(entry, file_path, files)
        if step is None:
            return None
        path = relative(entry.path, posixpath.dirname(file_path))
        needs_loading = not is_loaded or not (entry.module or step)
        parts = [f"require_once __DIR__ . {_quoted('/' + path)};"] if needs_loading else []
        name, within = self.name_in(entry, file_path, files), _namespaces(files.text(file_path))
        if name.startswith("\\"):
            parts.append(f"// call {name}, with no use")
        elif entry.module and within != {entry.module}:
            parts.append(_use(entry))
        elif not parts:
            parts.append(
                f"// {'same' if entry.module else 'no'} namespace: call {name}, with no use"
            )
        return " ".join([*parts, f"// {step}"] if step else parts)

    def name_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        """Unlike a function, a class outside of any namespace is not found from inside one."""
        name, text = entry.symbol.replace(".", "::"), files.text(file_path)
        if entry.kind not in ("class", "method") or entry.path == file_path:
            return name
        if not entry.module:
            return f"\\{name}" if _namespaces(text) or not text else name
        is_taken = self.has_namesake(entry, file_path, files, "\\")
        return f"\\{entry.module}\\{name}" if is_taken else name

    def _autoloading(
        self, entry: Record, file_path: str, files: Neighbours
    ) -> tuple[bool, str | None]:
        """Whether Composer loads it for that file, and after which step; None for no way at all."""
        name, in_test = _class_name(entry.kind, entry.module, entry.symbol), self.is_test(file_path)
        own, theirs = composer.above(file_path, files), composer.above(entry.path, files)
        if not own:
            return False, ""
        if own[0].loads(entry.path, name):
            return True, ""
        if own[0].loads(entry.path, name, "autoload-dev"):
            return True, "" if in_test or own[0].is_for_development(file_path) else None
        if not theirs or theirs[0].path == own[0].path:  # a monorepo may load all from its root
            return any(package.loads(entry.path, name) for package in own[1:]), ""
        if theirs[0].loads(entry.path, name):
            return True, composer.missing_step(own[0], theirs[0], in_test, files)
        # Another package is installed elsewhere, so no path leads from this file to its files.
        is_anothers = theirs[0].name and theirs[0].path not in (package.path for package in own)
        return False, None if is_anothers else ""


def _class_name(kind: str, namespace: str, symbol: str) -> str:
    """The whole name that an autoloader is asked for; "" for a function, for which it is not."""
    name = f"{namespace}\\{symbol.partition('.')[0]}".lstrip("\\")
    return "" if kind == "function" else name


def _use(entry: Record) -> str:
    keyword = "use function" if entry.kind == "function" else "use"
    return f"{keyword} {entry.module}\\{entry.symbol.partition('.')[0]};"


def _namespaces(text: str) -> set[str]:
    return set(re.findall(r"(?m)(?:^|<\?php|;)[ \t]*namespace\s+([\w\\]+)\s*[;{]", text))


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


LANGUAGE = Php()
