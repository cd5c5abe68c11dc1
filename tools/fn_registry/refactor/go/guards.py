"""What ties a Go function to its name or to its package."""

import re

from tree_sitter import Node

from fn_registry.languages.go.syntax import SYNTAX
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, field, text_of
from fn_registry.refactor.go import scopes
from fn_registry.refactor.go.packages import Packages, folder_of
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.trees import walk

PREDECLARED = SYNTAX.builtins | {"complex64", "complex128", "imag", "real"}
_REDECLARED = re.compile(rf"\n(?:func|var|type|const) ({'|'.join(PREDECLARED - {'_'})})\b")
_DIRECTIVE = re.compile(r"//(?:go:\w+|export|line)\b")
_LOOKS_AT_THE_STACK = re.compile(r"\b(?:runtime\.(?:Callers?|Stack)|debug\.(?:Print)?Stack)\b")
_NAMES_TYPES = re.compile(r"%T|%#v|\breflect\.|\bgob\.")
_CALLED_BY_GO = re.compile(r"main|init|_")
_CALLED_BY_GO_TEST = re.compile(r"(?:Test|Benchmark|Fuzz|Example)(?![a-z]).*")
_NATIVE = (".s", ".S", ".c", ".h", ".cc", ".cpp", ".m")
_TEMPLATES = (".tmpl", ".tpl", ".gotmpl", ".templ", ".qtpl", ".y", ".rl", ".peg", ".in", ".rules")


def require_plain(packages: Packages, file: Parsed, function: Node) -> None:
    """Of a copy and of a keeper alike."""
    name, head = field(function, "name"), packages.head(file.path)
    at = f"`{name}` at {scopes.place(file, function)}"
    if head.is_script or file.path not in packages.folder(folder_of(file.path)).heads:
        raise RefusalError(Cause.SCRIPT, f"{file.path} is left out of its package's build")
    if function.type != "function_declaration":
        raise RefusalError(
            Cause.STATE, f"{scopes.place(file, function)} sets a variable, which may be set again"
        )
    is_test_case = file.path.endswith("_test.go") and _CALLED_BY_GO_TEST.fullmatch(name)
    if is_test_case or _CALLED_BY_GO.fullmatch(name):
        raise RefusalError(Cause.CALLERS, f"Go itself calls {at}")
    if "C" in head.imports:
        raise RefusalError(Cause.BUILD, f"{file.path} is built only with cgo")
    if "." in head.imports.values():
        raise RefusalError(Cause.NAME, f"a dot import hides where names in {file.path} come from")
    if directive := directive_above(file, function):
        raise RefusalError(Cause.BUILD, f"{at} has a `{directive}` directive")
    if not function.child_by_field_name("body"):
        raise RefusalError(Cause.BUILD, f"{at} has its body elsewhere")
    if found := _LOOKS_AT_THE_STACK.search(text_of(function)):
        raise RefusalError(Cause.REFLECTION, f"{at} looks at the stack with `{found[0]}`")
    if twins := [path for path in packages.declaring(name, file.path) if path != file.path]:
        raise RefusalError(Cause.BUILD, f"{at} has a twin for other builds in {twins[0]}")


def directive_above(file: Parsed, node: Node) -> str:
    """The compiler also heeds one that a blank line sets apart."""
    above = node.prev_named_sibling
    while above and above.type == "comment":
        found = _DIRECTIVE.match(text_of(above))
        if found and (found[0] != "//go:generate" or above in splices.comments_above(file, node)):
            return found[0]
        above = above.prev_named_sibling
    return ""


def require_portable(packages: Packages, file: Parsed, function: Node) -> None:
    """Refuses a function whose very text would mean something else in another package."""
    at = f"`{field(function, 'name')}` at {scopes.place(file, function)}"
    texts = map(packages.draft.text, packages.members(file.path))
    redeclared = {name for text in texts for name in _REDECLARED.findall(text)}
    for name in sorted(redeclared.intersection(map(text_of, scopes.free_names(function)))):
        if name not in dict(scopes.top_level(file)):  # which the proof has compared
            raise RefusalError(Cause.NAME, f"{at} uses its package's own `{name}`")
    gives_anything = re.search(r"\bany\b|\binterface\b", field(function, "result"))
    for node in walk(function):
        if node.type == "type_spec" and (gives_anything or _NAMES_TYPES.search(text_of(function))):
            raise RefusalError(Cause.REFLECTION, f"{at} shows a type that bears its package's name")
        if _is_a_private_member(node, function):
            reason = f"{at} spells a type with `{field(node, 'name')}`, which is its package's own"
            raise RefusalError(Cause.OUT_OF_REACH, reason)


def require_named_only_in_code(packages: Packages, path: str, name: str) -> None:
    """Before the name goes: refuses one that is reached in a way that no edit follows."""
    draft, imported = packages.draft, packages.import_path(path)
    word = re.compile(rf"\b{name}\b")
    for other, line in packages.rare_uses:
        is_about_it = f"{imported}.{name}" in line or folder_of(other) == folder_of(path)
        if line.startswith("//") and is_about_it and word.search(line):
            raise RefusalError(Cause.REFLECTION, f"a `//go:linkname` in {other} names `{name}`")
    for other in packages.files(folder_of(path)):
        if other.endswith(_NATIVE + _TEMPLATES) and word.search(draft.text(other)):
            cause = Cause.BUILD if other.endswith(_NATIVE) else Cause.REFLECTION
            raise RefusalError(cause, f"{other} names `{name}`")
    folder = packages.folder(folder_of(path))
    for other, head in folder.heads.items():
        file = draft.parsed(other) if name in folder.texts[other] else None
        for start, leaf in scopes.mentions(file, name) if file else ():
            assert file
            is_qualified = file.source.endswith(
                f"{packages.head(path).package}.".encode(), 0, start
            )
            if _reaches(leaf, name, is_qualified or head.is_script):
                reason = f"{scopes.place(file, leaf)} may reach `{name}` by its name"
                raise RefusalError(Cause.REFLECTION, reason)


def require_not_named_elsewhere(packages: Packages, path: str, name: str) -> None:
    """Of an exported name: by an example, or by a generator that would go on writing it."""
    qualified = f"{packages.head(path).package}.{name}"
    for other in packages.folder(folder_of(path)).heads:
        if re.search(rf"\nfunc Example{name}[_(]", packages.draft.text(other)):
            raise RefusalError(Cause.REFLECTION, f"an example in {other} is named for `{name}`")
    for other in packages.draft.mentioning(name):
        if not other.endswith((".go", *_TEMPLATES)) or qualified not in packages.draft.text(other):
            continue
        file = packages.draft.parsed(other) if other.endswith(".go") else None
        leaves = (leaf for _, leaf in scopes.mentions(file, name)) if file else ()
        if not file or any(_reaches(leaf, name, qualified in text_of(leaf)) for leaf in leaves):
            raise RefusalError(Cause.REFLECTION, f"{other} spells `{qualified}` outside code")


def require_no_identity(file: Parsed, use: Node) -> None:
    is_called = use.parent and use.parent.type == "call_expression"
    if not is_called and re.search(r"\bFuncForPC\b|\.(?:Unsafe)?Pointer\(\)", file.text):
        reason = f"{scopes.place(file, use)} may look at which function `{text_of(use)}` is"
        raise RefusalError(Cause.REFLECTION, reason)


def callee_around(leaf: Node) -> str:
    """What the nearest call around it calls."""
    calls = (node for node in ancestors(leaf) if node.type == "call_expression")
    return next((field(call, "function") for call in calls), "")


def is_in_a_failure_message(leaf: Node) -> bool:
    return bool(re.fullmatch(r"(?:t|b|tb)\.(?:Error|Fatal|Log)f?", callee_around(leaf)))


def _reaches(leaf: Node, name: str, is_spelt_as_code: bool) -> bool:
    if leaf.type == "comment":
        return text_of(leaf).startswith("//go:generate")
    if "string_literal" not in leaf.type or is_in_a_failure_message(leaf):
        return False
    is_looked_up = text_of(leaf) == name and callee_around(leaf).endswith("Lookup")
    return is_spelt_as_code or is_looked_up


def _is_a_private_member(node: Node, function: Node) -> bool:
    """Two packages that spell a type with one have two types."""
    if node.type not in ("method_elem", "field_declaration") or field(node, "name")[:1].isupper():
        return False
    body = function.child_by_field_name("body")
    is_compared = any(
        holder.type in ("type_assertion_expression", "type_case") for holder in ancestors(node)
    )
    return node.type == "method_elem" or is_compared or not (body and scopes.holds(body, node))
