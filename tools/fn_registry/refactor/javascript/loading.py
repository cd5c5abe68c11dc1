"""What happens when one module is loaded: what it loads in turn, and whether it acts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.javascript.importers import TYPESCRIPT
from fn_registry.languages.shared import grammars
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax import words
from fn_registry.languages.shared.syntax_trees import ancestors, child, field, text_of
from fn_registry.refactor.javascript import names, outline
from fn_registry.refactor.javascript.outline import Import, Outline
from fn_registry.refactor.shared.trees import walk

# Calls that only build a value, by their whole callee.
_BUILDS = re.compile(
    r"""(?:Weak)?(?:Map|Set)|RegExp|Symbol(?:\.for)?|Text(?:En|De)coder|Intl\.\w+|URL|\w*Error
    |Object\.(?:freeze|keys|values|entries|fromEntries|create)|Array(?:\.from|\.of|\.isArray)?
    |(?:Ui|I)nt\d+Array|Math\.(?!random)\w+|String(?:\.raw|\.fromCharCode)?|Number|Boolean|BigInt
    |parse(?:Int|Float)|JSON\.stringify|Promise\.resolve|Buffer\.from|EventEmitter|require
    |(?:React\.)?(?:createContext|forwardRef|memo|lazy|cache)|cva|(?:util\.)?promisify
    |(?:path\.)?(?:join|dirname|basename)|fileURLToPath|createRequire|(?:vi|jest)\.fn
    |(?:z|\w+Schema)\s*\.(?![\s\S]*[pP]arse)[\s\S]*""",
    re.VERBOSE,
)
_READS = words("""map flatMap filter join concat slice split replace replaceAll trim includes
    toLowerCase toUpperCase toString keys values entries repeat find some every has""")
_OF_THE_HOST = words("""process window document navigator location localStorage sessionStorage
    globalThis global self""")
_FIXED = re.compile(r"process\.(?:platform|arch|env\.(?:NODE_ENV|NEXT_PUBLIC_\w+))\b")
_ACTIONS = words("""await_expression assignment_expression augmented_assignment_expression
    update_expression decorator class_static_block delete""")
_ONLY_DECLARE = words("""ambient_declaration function_signature empty_statement
    type_alias_declaration interface_declaration import_statement""")
_IS_MAIN = re.compile(r"\(require\.main ===? module\)")
_REQUIRED = re.compile(r"""\brequire\(\s*["']([^"']+)["']\s*\)""")


class Load(NamedTuple):
    specifier: str
    is_bare: bool = False  # it is there for what it does
    is_erasable: bool = False  # only its types are used, though it does not say so


class Loading(NamedTuple):
    steps: tuple[Load | int, ...] = ()  # in order; a number is the line of an action
    directives: frozenset[str] = frozenset()
    exports: frozenset[str] = frozenset()

    @property
    def first_action(self) -> int:
        return next((step for step in self.steps if isinstance(step, int)), 0)


def read(path: str, text: str) -> Loading:
    """It skips the search for definitions, which takes longer than parsing."""
    language = languages.for_path(path)
    if not language or languages.family(languages.of_path(path)) != "js":
        return Loading(() if path.endswith((".json", ".svg", ".png")) else (1,))
    file = Parsed(language, path, text)
    file.source = language.code_of(file).encode(errors="replace") + b"\n"
    file.root = grammars.load(language.grammar_of(file), language.definition_types).parse(
        file.source
    )
    if file.root is None:
        return Loading((1,))
    file.top = file.root.named_children
    module = Outline(file)
    said = frozenset(text_of(node).strip("\"';") for node in module.directives)
    return Loading(tuple(_steps(module)), said, frozenset(module.exports))


def _steps(module: Outline) -> Iterator[Load | int]:
    imports = {found.statement: found for found in module.imports}
    for node in module.statements[len(module.directives) :]:
        if found := imports.get(node):
            if not found.is_type:
                is_bare = not found.bindings
                yield Load(found.specifier, is_bare, not is_bare and _is_erasable(module, found))
        elif node.type == "export_statement" and (source := field(node, "source")):
            if not re.match(r"export\s+type\b", text_of(node)):
                yield Load(source[1:-1])
        elif node != module.statements[-1] or not _is_only_for_main(node):
            if module.keyword == "require":
                calls = (part for part in _evaluated(node) if part.type == "call_expression")
                yield from (Load(m[1]) for c in calls if (m := _REQUIRED.fullmatch(text_of(c))))
            if acts(module, node):
                yield node.start_point[0] + 1


def _is_only_for_main(statement: Node) -> bool:
    condition = field(statement, "condition") if statement.type == "if_statement" else ""
    return bool(_IS_MAIN.fullmatch(condition)) and not field(statement, "alternative")


def _is_erasable(module: Outline, found: Import) -> bool:
    def is_value(node: Node) -> bool:
        if node.type == "type_identifier" or names.holds(found.statement, node):
            return False
        around = (above.type for above in ancestors(node)[:3])
        return {"type_query", "nested_type_identifier"}.isdisjoint(around)

    values = (binding.local for binding in found.bindings if not binding.is_type)
    uses = (use for name in values for use in names.occurrences(module.root, module.source, name))
    is_typed = module.path.endswith(TYPESCRIPT) and found.statement.type == "import_statement"
    return is_typed and not any(map(is_value, uses))


def acts(module: Outline, statement: Node) -> bool:
    """Whether it could matter when the statement runs, or that it does."""
    node = outline.inner(statement)
    if node.type in _ONLY_DECLARE:
        return False
    target, value = outline.assignment_of(statement)
    owner, dot, _ = target.partition(".")
    if value and dot and (owner in ("module", "exports") or _is_own_function(module, owner)):
        node = value
    elif not node.type.endswith(("_declaration", "export_statement")):
        return True
    return any(map(_is_action, _evaluated(node)))


def _is_own_function(module: Outline, name: str) -> bool:
    """Or a component: a variable might be another module's object."""
    found = module.declarations.get(name, ())
    return any(name[0].isupper() or outline.inner(n).type in outline.HOISTED for n in found)


def _evaluated(node: Node) -> Iterator[Node]:
    """The parts that run at once. A callback of `map` and its kin does."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type in names.FUNCTIONS and not _is_called_back(node):
            continue
        if node.type.endswith("field_definition") and not child(node, "static", "decorator"):
            continue
        yield node
        pending += reversed(node.named_children)


def _is_called_back(function: Node) -> bool:
    holder = function.parent
    call = holder.parent if holder and holder.type == "arguments" else None
    return bool(call and field(call, "function").rpartition(".")[2] in (*_READS, "from"))


def _is_action(node: Node) -> bool:
    if node.type in ("call_expression", "new_expression"):
        callee = field(node, "function") or field(node, "constructor")
        if callee == "require":
            return not _REQUIRED.fullmatch(text_of(node))
        _, dot, method = callee.rpartition(".")
        return not (_BUILDS.fullmatch(callee) or (dot and method in _READS))
    if node.type == "identifier" and text_of(node) in _OF_THE_HOST:
        around = [above for above in ancestors(node)[:2] if above.type == "member_expression"]
        is_asked = text_of(node.parent).startswith("typeof ")
        return not (is_asked or any(_FIXED.match(text_of(above)) for above in around))
    return node.type in _ACTIONS or node.is_error


def first_caller(module: Outline, name: str = "") -> int:
    """The offset of the first statement that could use `name`, or one of the file's functions."""
    for statement in module.statements:
        if outline.import_of(statement) or outline.inner(statement).type in _ONLY_DECLARE:
            continue
        is_acting = acts(module, statement)
        parts = walk(statement) if is_acting else _evaluated(statement)
        for part in () if child(statement, "export_clause") else parts:
            is_use = part.type in ("identifier", names.SHORTHAND) and not names.scope_of(part)
            declared = module.declarations.get(text_of(part), ()) if is_use else ()
            is_it = is_use and text_of(part) == name
            if is_it or any(_may_hold_code(other) for other in declared if other != statement):
                return statement.start_byte
    return len(module.source)


def _may_hold_code(statement: Node) -> bool:
    return any(part.type in names.FUNCTIONS for part in walk(statement))
