"""A function at the top level of a file, and the uses of it that a merge would change."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from fn_registry.core.names import snake_case
from fn_registry.languages.javascript.exports import CASTS, DEFAULT
from fn_registry.languages.shared.parsed import Definition
from fn_registry.languages.shared.syntax import words
from fn_registry.languages.shared.syntax_trees import ancestors, field, text_of
from fn_registry.refactor.javascript import loading, names, outline
from fn_registry.refactor.javascript.graph import SOURCES
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.javascript.survey import Survey
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError

# They call what they are given, and look at nothing else of it.
_ONLY_CALL = words("""map flatMap filter find findIndex findLast findLastIndex some every sort
    toSorted forEach reduce reduceRight from replace replaceAll then catch finally setTimeout
    setInterval useMemo useCallback useState useReducer useEffect useSyncExternalStore refine
    transform preprocess beforeEach afterEach beforeAll afterAll""")
_SERIALISES = re.compile(r"String|\$*eval\w*|addInitScript|waitForFunction|execute\w*Script")
_HOISTED_BY_A_RUNNER = re.compile(r"(?:[^=(]*= (?:await )?)?(?:vi|jest)\.(?:mock|hoisted)\(")
_JUST_NAMES_IT = ("export_specifier", "export_statement", "type_query", "jsx_expression")
_TESTS_SWAP = r"""(?:spyOn|stub|spy|replace\w*|method)\([^()]*["'`]@["'`]|\.@\s*=(?![=>])"""
_LOOKS_INSIDE = r"(?<![\w$'\"`/-])@\.(?:name|length|toString|prototype|[\w$]+\s*=(?![=>]))(?![\w$])"


class Function(NamedTuple):
    module: Outline
    local: str  # its name in its own file
    statement: Node
    node: Node
    is_assigned: bool = False  # as in `exports.name = function () {}`, so its file has no such name

    @property
    def exported(self) -> list[str]:
        return [self.local] if self.is_assigned else self.module.exported_as(self.local)

    def require_declared(self) -> None:
        if self.is_assigned:
            raise RefusalError(Cause.LAYOUT, f"`{self.local}` at {self.place} is only assigned")

    @property
    def place(self) -> str:
        return self.module.place(self.statement)

    @property
    def parameters(self) -> list[str]:
        found = self.node.child_by_field_name("parameters")
        texts = map(text_of, outline.items(found)) if found else [field(self.node, "parameter")]
        return [re.split(r"[^\w$]", text.lstrip("."))[0] for text in texts]


def of(definition: Definition) -> Function:
    module, node = outline.of(definition.file), definition.node
    statement = outline.top_of(node)
    declared, place = outline.declared_by(statement), module.place(statement)
    holder = next(above for above in ancestors(node) if above.type not in CASTS)
    if definition.visibility == "local":
        reason = f"`{definition.name}` is not a function at the top level of {module.path}"
        raise RefusalError(Cause.NOT_TOP_LEVEL, reason)
    if holder.type == "arguments":
        reason = f"`{definition.name}` at {place} is made by a call, and may keep state"
        raise RefusalError(Cause.STATE, reason)
    if name := _assigned_name(module, statement, node):
        return Function(module, name, statement, node, is_assigned=True)
    is_plain = outline.inner(statement) in (node, holder.parent)
    if len(declared) != 1 or not is_plain:
        reason = f"`{definition.name}` at {place} has no declaration of its own"
        raise RefusalError(Cause.LAYOUT, reason)
    if len(module.declarations[declared[0]]) > 1 or declared[0] in module.imported:
        reason = f"`{declared[0]}` at {place} has overloads, or another declaration"
        raise RefusalError(Cause.NAME, reason)
    return Function(module, declared[0], statement, node)


def _assigned_name(module: Outline, statement: Node, function: Node) -> str:
    """If the file sets that export once, and otherwise only calls it."""
    target, value = outline.assignment_of(statement)
    name = target.partition("exports.")[2]
    if value != function or name not in module.exports or name in names.RESERVED:
        return ""
    others = re.findall(rf"(?:exports|this)\.{re.escape(name)}(?![\w$(])", module.file.text)
    is_hidden = names.at_top_level(module.root, module.source, name)
    return name if name.isidentifier() and len(others) == 1 and not is_hidden else ""


def require_plain(draft: Draft, function: Function) -> None:
    """Refuses one that is replaced, or looked into."""
    module, name = function.module, function.local
    if found := re.search(r"(?m)(?<![\w$.])eval\(|^\s*with ?\(", module.file.text):
        line = module.file.text.count("\n", 0, found.end()) + 1
        reason = f"{module.path}:{line} may reach `{name}` through a string"
        raise RefusalError(Cause.REFLECTION, reason)
    if function.exported and re.search(r"\bexports\b[.\w$]*\s*=(?!=)", text_of(function.node)):
        raise RefusalError(Cause.STATE, f"`{name}` at {function.place} changes its file's exports")
    for path in draft.mentioning(name) if function.exported else ():
        pattern = f"{_TESTS_SWAP}|{_LOOKS_INSIDE}".replace("@", re.escape(name))
        is_code = re.search(r"\.(?:[cm]?[jt]sx?|vue|svelte)$", path) and path != module.path
        text = re.sub(rf"exports\.{re.escape(name)}\b", "", draft.text(path)) if is_code else ""
        if re.search(pattern, text):
            raise RefusalError(Cause.REFLECTION, f"{path} replaces `{name}`, or looks inside it")
    _handed_on(module, name)


def _handed_on(module: Outline, name: str) -> list[Node]:
    """The uses that give it to unknown code. Refuses those that surely do more than call it."""
    found = names.at_top_level(module.root, module.source, name)
    imported = module.imported[name][0].statement if name in module.imported else None
    uses = (use for use in found if not names.scope_of(use) and outline.top_of(use) != imported)
    return [use for use in uses if _is_handed_on(module, use)]


def _is_handed_on(module: Outline, use: Node) -> bool:
    node, about = use, f"`{text_of(use)}` at {module.place(use)}"
    # The grammar takes `await f<T>(x)` for a call of `await f`.
    while node.parent and node.parent.type in (*CASTS, "await_expression"):
        node = node.parent
    parent, target = ancestors(node)[0], names.pattern_around(node)
    if "assignment" in ancestors(target)[0].type and names.is_field(target, "left"):
        raise RefusalError(Cause.STATE, f"{about} is set again")
    if parent.type in ("member_expression", "subscript_expression"):
        if field(parent, "property") in ("call", "apply", "bind"):
            return False
        if names.is_field(parent, "left"):
            raise RefusalError(Cause.STATE, f"{about} is given a property")
        raise RefusalError(Cause.REFLECTION, f"{about} is looked into")
    is_compared = parent.type == "binary_expression" and field(parent, "operator") not in (
        "??",
        "||",
        "&&",
    )
    if is_compared or parent.type in ("new_expression", "template_substitution", "switch_case"):
        raise RefusalError(Cause.REFLECTION, f"the identity or the source of {about} is used")
    if parent.type == "arguments":
        callee = field(ancestors(parent)[0], "function").rpartition(".")[2]
        if _SERIALISES.fullmatch(callee):
            raise RefusalError(Cause.REFLECTION, f"the source of {about} is sent elsewhere")
        return callee not in _ONLY_CALL
    exported = outline.assignment_of(outline.top_of(use))
    is_exported = "exports" in exported[0] and exported[1] in (node, parent, parent.parent)
    is_called = parent.type == "call_expression" or parent.type.startswith("jsx")
    return not (is_called or is_exported or parent.type in _JUST_NAMES_IT)


def require_interchangeable(draft: Draft, survey: Survey, copy: Function, kept: Function) -> None:
    """Code that is handed a function can read its name, and tell it from another."""
    for function in (copy, kept):
        above = function.statement.prev_named_sibling
        if above and above.type == "comment" and "@deprecated" in text_of(above):
            reason = f"`{function.local}` at {function.place} is deprecated"
            raise RefusalError(Cause.CALLERS, reason)
        if copy.exported and _has_exported_properties(function):
            reason = f"{function.module.path} exports `{function.local}`, and gives it properties"
            raise RefusalError(Cause.STATE, reason)
        require_plain(draft, function)
    for use in copy.module.uses(copy.local) if copy.module.path != kept.module.path else ():
        if _HOISTED_BY_A_RUNNER.match(text_of(outline.top_of(use))):
            reason = f"the mock at {copy.module.place(use)} is made before any import"
            raise RefusalError(Cause.ORDER, reason)
    for module, use in _handed_on_anywhere(draft, copy):
        is_named = ancestors(use)[0].type == "arguments" or survey.reads_names_from(module.path)
        is_renamed = copy.local != kept.local and is_named
        if is_renamed or any(_handed_on_anywhere(draft, kept)):
            what = "its name" if is_renamed else "its identity"
            reason = f"`{copy.local}` is handed on at {module.place(use)}, and {what} would change"
            raise RefusalError(Cause.REFLECTION, reason)


def _has_exported_properties(function: Function) -> bool:
    """After `module.exports = f`, each further export is set on `f`."""
    found = re.search(r"\bexports\.[\w$]+\s*=(?!=)", function.module.file.text)
    return bool(found) and DEFAULT in function.exported


def _handed_on_anywhere(draft: Draft, function: Function) -> Iterator[tuple[Outline, Node]]:
    """In its own file, and in those that import something of its name."""
    yield from ((function.module, use) for use in _handed_on(function.module, function.local))
    for path in draft.mentioning(function.local) if function.exported else ():
        is_other = path.endswith(SOURCES) and path != function.module.path
        if is_other and _may_hand_on(draft.text(path), function.local):
            file = draft.parsed(path)
            module = outline.of(file) if file and file.root else None
            for local, (_, binding) in module.imported.items() if module else ():
                if module and function.local in (binding.name, local):
                    yield from ((module, use) for use in _handed_on(module, local))


def _may_hand_on(text: str, name: str) -> bool:
    """Most files only import it once and call it, and need not be parsed."""
    others = re.findall(rf"(?<![\w$<]){re.escape(name)}(?![\w$(])( as |:)?", text)
    return len(others) > 1 or any(others)


def require_no_siblings(ours: Function, theirs: Function) -> None:
    """`canView` and `canEdit` in one file are two ideas, which only happen to agree for now."""
    own, other = (set(snake_case(one.local).split("_")) for one in (ours, theirs))
    are_siblings = own & other and len(own - other) == len(other - own) == 1
    parameters = {word for one in (ours, theirs) for word in one.parameters}
    if are_siblings and ((ours.exported and theirs.exported) or own ^ other <= parameters):
        reason = f"{ours.module.path} tells `{ours.local}` from `{theirs.local}` on purpose"
        raise RefusalError(Cause.NAME, reason)


def require_defined_in_time(kept: Function) -> None:
    kept.require_declared()
    module = kept.module
    needed = (module.declarations.get(name, []) for name in module.all_needs(kept.statement))
    for statement in (kept.statement, *(node for found in needed for node in found)):
        is_hoisted = outline.inner(statement).type in (*outline.HOISTED, *outline.TYPES)
        if not is_hoisted and statement.start_byte > loading.first_caller(module):
            reason = f"`{kept.local}` could be called before {module.place(statement)} has run"
            raise RefusalError(Cause.ORDER, reason)
