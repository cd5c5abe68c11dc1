"""Whether a statement at the top of a module does more than define things."""

import re
import sys

from tree_sitter import Node

from fn_registry.languages.python.syntax import SYNTAX
from fn_registry.languages.shared.syntax import words
from fn_registry.languages.shared.syntax_trees import field, text_of
from fn_registry.refactor.python import uses

_ACTIONS = words("""for_statement while_statement with_statement raise_statement assert_statement
    match_statement print_statement exec_statement""")
_ACTING_BUILTINS = words("print open input exec eval exit quit setattr delattr breakpoint next")
# Libraries whose calls make a value and touch nothing else.
_PURE_MODULES = words("""abc attr attrs base64 collections contextlib contextvars copy dataclasses
    datetime decimal enum fractions functools hashlib ipaddress itertools json math operator
    pathlib pydantic pytest re string struct textwrap types typing typing_extensions urllib.parse
    os.path platform uuid weakref zoneinfo""")
_PURE_CALLS = words("getLogger get_logger Lock RLock Event Semaphore Condition local Field Timeout")
# Read at another moment, or by another program, these may differ or be missing.
_SURROUNDINGS = re.compile(rb"\b(?:environ|getenv|argv)\b")
_PURE_METHODS = words("""get join split strip lstrip rstrip lower upper format replace encode decode
    items keys values union copy resolve with_name expanduser startswith endswith joinpath
    dirname abspath realpath""")
_ACTING_CALLS = re.compile(
    r"read|write|mkdir|touch|unlink|rmdir|rename|open|load$|dump$|exit|skip$|register|insert"
    r"|append|^set(?!$|ter)|finalize|iterdir|cwd"
)
_MODEL_BASES = re.compile(r"(?<!\w)(?:Model|Base|SQLModel)\b")  # an ORM lists their subclasses


def is_an_order(node: Node) -> bool:
    inner = node.named_child(0) if node.type == "expression_statement" else None
    return node.type in _ACTIONS or bool(inner and inner.type in ("call", "await"))


class Judge:
    """Reads one module from the top. In doubt, a statement acts."""

    def __init__(self) -> None:
        self.origins: dict[str, str] = {}  # by imported name, its module
        self._plain_classes: set[str] = set()
        self._own: set[str] = set()  # its functions, classes and containers

    def acts(self, node: Node) -> bool:
        if is_an_order(node):
            return True
        if node.type == "decorated_definition":
            *decorators, definition = uses.code_in(node)
            return any(map(self._decorates, decorators)) or self.acts(definition)
        if node.type == "class_definition":
            return self._class_acts(node)
        if node.type == "function_definition":
            self._own.add(field(node, "name"))
            listed = node.child_by_field_name("parameters")
            return bool(listed) and "(" in text_of(listed)[1:] and self._calls(listed)
        inner = node.named_child(0) if node.type == "expression_statement" else None
        target = field(inner, "left") if inner else ""
        value = inner.child_by_field_name("right") if inner else None
        if (
            value
            and value.type in ("list", "dictionary", "set")
            and inner
            and inner.type == "assignment"
        ):
            self._own.add(target)
        is_a_part = "." in target or "[" in target or (inner and "augmented" in inner.type)
        return bool(is_a_part and _root(target) not in self._own) or self._calls(node)

    def _class_acts(self, node: Node) -> bool:
        body = uses.code_in(node.child_by_field_name("body"))
        bases = field(node, "superclasses")
        self._own.add(field(node, "name"))
        has_constructor = re.search(rb"def __(?:init|new|post_init)__", node.text or b"")
        if not has_constructor and set(re.findall(r"\w+", bases)) <= {"NamedTuple", "BaseModel"}:
            self._plain_classes.add(field(node, "name"))
        plain = (inner for inner in body if inner.type != "function_definition")
        return bool(_MODEL_BASES.search(bases)) or any(map(self.acts, plain))

    def _decorates(self, decorator: Node) -> bool:
        called = text_of(decorator)[1:].partition("(")[0].strip()
        return not called.endswith((".setter", ".deleter")) and not self._is_pure(called)

    def _calls(self, node: Node | None) -> bool:
        if node and _SURROUNDINGS.search(node.text or b""):
            names = uses.descendants(node, "identifier")
            if any(_SURROUNDINGS.match(name.text or b"") for name in names):
                return True
        if not node or b"(" not in (node.text or b""):
            return False
        waiting = [node]
        while waiting:
            inner = waiting.pop()
            if inner.type == "call" and not self._is_pure(field(inner, "function")):
                return True
            if inner.type != "lambda":
                waiting += inner.named_children
        return False

    def _is_pure(self, called: str) -> bool:
        root, last = _root(called), called.rpartition(".")[2]
        if last in _PURE_CALLS or called in self._plain_classes:
            return True
        origin = self.origins.get(root, "")
        if origin in _PURE_MODULES or origin.partition(".")[0] in _PURE_MODULES:
            return not _ACTING_CALLS.search(last)
        if last != called:
            is_foreign = origin and origin.partition(".")[0] not in sys.stdlib_module_names
            return last in _PURE_METHODS and not (is_foreign and root.islower())
        is_builtin = not origin and called not in self._own and called in SYNTAX.builtins
        return is_builtin and called not in _ACTING_BUILTINS


def _root(expression: str) -> str:
    return re.split(r"\W", expression, maxsplit=1)[0]
