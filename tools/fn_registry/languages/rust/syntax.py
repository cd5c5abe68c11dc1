"""Rust's scopes and names. Hook path."""

from __future__ import annotations

import re
from collections import Counter

from fn_registry.languages.rust import modules
from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning
from fn_registry.languages.shared.syntax import Syntax, before, roles, words
from fn_registry.languages.shared.syntax_trees import child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site

# Those that take their first string as a format, and never see how a name is spelt.
_FORMATTING = words("""format format_args print println eprint eprintln write writeln panic todo
    unreachable unimplemented anyhow bail""")
_TRANSPARENT = _FORMATTING | words("""vec matches assert assert_eq assert_ne debug_assert
    debug_assert_eq ensure""")


class RustSyntax(Syntax):
    functions = words("function_item closure_expression")
    scopes = words("block if_expression while_expression for_expression match_arm")
    blocks = words("block")
    classes = words("impl_item trait_item")
    namespaces = words("mod_item")
    containers = words("declaration_list")
    imports = words("use_declaration")
    names = words("identifier type_identifier")
    outside_names = words("crate super")
    members = words("field_identifier lifetime label")
    accesses = words("scoped_identifier scoped_type_identifier field_expression")
    strings = words("string_literal raw_string_literal")
    literals = words("integer_literal float_literal boolean_literal char_literal")
    types = words("type_arguments type_parameters primitive_type")
    parameters = words("parameter")
    patterns = words("""tuple_pattern tuple_struct_pattern struct_pattern slice_pattern or_pattern
        ref_pattern mut_pattern reference_pattern captured_pattern match_pattern field_pattern""")
    punctuated = words(
        """token_tree array_expression tuple_pattern tuple_type expression_statement"""
    )
    shorthands = {"shorthand_field_initializer": "field_initializer"}
    places = roles(
        declares="const_item.name match_arm.pattern",
        declares_after="let_declaration.pattern let_condition.pattern for_expression.pattern",
        generic="type_parameter.name",
        inherits="parameter.pattern",
        member="scoped_identifier.name scoped_type_identifier.name field_expression.field",
        outside="macro_invocation.macro",
        outer="if_expression.alternative",
        use="match_pattern.condition",
        ask="""token_tree>identifier token_tree>string_literal token_tree>raw_string_literal
            scoped_identifier.path field_pattern.name static_item.name""",
    )
    layout = Syntax.layout | {":"}
    branches = Syntax.branches | {"loop"}
    receivers = words("self Self")
    builtins = words("""std core alloc Some None Ok Err Option Result Vec String Box Default Clone
        Copy Send Sync Sized Fn FnMut FnOnce From Into AsRef Iterator IntoIterator ToString Ord Eq
        PartialEq PartialOrd drop bool char str f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize
        cfg allow inline must_use test derive""") | (_TRANSPARENT - {"anyhow", "bail", "ensure"})
    plain_methods = words("""and_then as_bytes as_ref as_str chars clone cloned collect contains
        ends_with entry enumerate expect filter find get insert into into_iter is_empty is_none
        is_some iter join len lines map map_err max min next ok or_insert parse push push_str
        replace split starts_with sum to_lowercase to_owned to_string trim unwrap unwrap_or""")
    of_the_file = words("file module_path include include_str include_bytes env option_env")
    of_the_function = words("line column")
    exits = words("return ? bail ensure")
    embedded = r"(?<!\{)(?:\{\{)*\{([^\W\d]\w*)(?=[}:])|(?<=[:.<>^])([^\W\d]\w*)(?=\$)"
    held = r"let .*\.(?:lock|borrow_mut|enter)\(\)(?:\.unwrap\(\)|\.await|\?)?;"
    shadows = True
    names_its_receiver = True
    returns_last = True
    declaration = "let {name} = {call}"
    awaited = "{call}.await"
    static_call = "{owner}::{name}"

    def role_of(self, parent: Node, node: Node) -> str:
        if parent.type == "static_item":
            return "declares" if _cannot_change(parent) else "unique"
        if parent.type == "field_pattern":
            return "shorthand" if node.type == "shorthand_field_identifier" else "member"
        if parent.type == "scoped_identifier":
            return (
                "module" if node.type == "self" else "" if text_of(node)[0].isupper() else "outside"
            )
        outermost = parent
        while outermost.parent and outermost.parent.type == "token_tree":
            outermost = outermost.parent
        macro = field(outermost.parent or parent, "macro").rpartition("::")[2]
        if node.type in self.strings:
            is_format = parent == outermost and child(parent, *self.strings) == node
            return "embeds" if is_format and macro in _FORMATTING else "may_embed"
        return _role_in_macro(parent, node, macro in _TRANSPARENT)

    def can_declare(self, name: str) -> bool:
        return not name[0].isupper()

    def gives_result(self, function: Node) -> bool:
        return function.type == "closure_expression" or bool(field(function, "return_type"))

    def heading(self, function: Node) -> list[Node]:
        return before(function, "attribute_item")

    def receiver(self, function: Node) -> tuple[Node, str] | None:
        listed = function.child_by_field_name("parameters")
        found = child(listed, "self_parameter") if listed else None
        return (found, "self") if found else None

    def passed(self, argument: str, own_type: str, parameter_type: str) -> str:
        """One `&` too many does no harm."""
        is_lent = argument.startswith(("&", '"')) or own_type.startswith("&")
        if is_lent or not parameter_type.startswith("&"):
            return argument
        return ("&mut " if "mut " in parameter_type else "&") + argument

    def traits(self, site: Site) -> set[Key]:
        """What is imported and never named again is there for its methods."""
        found = {key for key in site.wildcards if key[-1] == "prelude"}
        counts = Counter(re.findall(r"\b[A-Z]\w*", site.names.text))
        for name, entries in site.names.within(site.names.root).items():
            if name in ("_", "Write") or name.endswith("Ext") or counts[name] == 1:
                keys = (self.imported(entry.origin, site).key for entry in entries if entry.origin)
                found.update(key for key in keys if key[0] != "std" or key[-1] == "Write")
        return found

    def declared(self, node: Node) -> Iterable[Declared]:
        name, value = field(node, "name"), node.child_by_field_name("value")
        holder = node.parent.parent if node.parent else None
        if node.type == "use_declaration":
            for path in modules.paths_in(field(node, "argument")):
                origin = path[: path.index("as")] if "as" in path else path
                origin = origin[:-1] if origin[-1] in ("self", WILDCARD) else origin
                yield Declared(origin[-1] if path[-1] == "self" else path[-1], tuple(origin))
        elif not name or (holder and holder.type in self.classes):
            return  # only `Self::` reaches it
        elif node.type == "const_item" or (node.type == "static_item" and _cannot_change(node)):
            yield Declared(name, value=[node.child_by_field_name("type"), value])
        else:
            yield Declared(name, function=node if node.type == "function_item" else None)

    def module(self, site: Site) -> Meaning:
        found = modules.locate(site.files, site.path)
        crate = found.package.library_name if found.is_library else found.root
        return Meaning((crate, *found.names))

    def imported(self, origin: Key, site: Site) -> Meaning:
        inline = site.nesting[: len(site.nesting) - len(site.classes)]
        module, first = (*site.module.key, *inline), origin[0]
        if first == "crate":
            return Meaning((module[0], *origin[1:]))
        if first in ("self", "super"):
            rest = [word for word in origin if word not in ("self", "super")]
            return Meaning((*module[: max(len(module) - origin.count("super"), 1)], *rest))
        found = site.declarations(first)[0]
        if found and not found[0].origin:
            return Meaning((*module, *origin))
        if found and found[0].origin[0] != first and len(origin) > 1:
            return self.imported((*found[0].origin, *origin[1:]), site)
        return Meaning(origin)

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        if name in ("crate", "super"):
            return self.imported((name,), site)
        manifest = (
            site.files.text(site.files.nearest(site.path, "Cargo.toml")) if site.wildcards else ""
        )
        is_a_crate = use == "type" and re.search(rf"(?m)^{name}\s*[=.]", manifest.replace("-", "_"))
        return site.from_wildcards(name, is_there=bool(is_a_crate))

    def owner(self, site: Site) -> Key:
        kinds = (field(node, "type") or field(node, "name") for node in site.classes)
        return (site.path, *kinds) if site.classes else site.identity


def _role_in_macro(tokens: Node, name: Node, is_transparent: bool) -> str:
    earlier, later = name.prev_sibling, name.next_sibling
    following = later.type if later else ""
    if earlier and earlier.type in (".", "::"):
        return "member"
    if following in ("::", "!"):
        return "outside"
    is_key = following in (":", "=") or tokens.children[0].type == "{"
    is_callee = following == "token_tree" and text_of(later).startswith("(")
    if text_of(name)[0].isupper():
        return ""
    return "" if is_transparent and not is_key else "pinned" if is_callee else "spelt"


def _cannot_change(static: Node) -> bool:
    pattern = (
        r"&(?:'static )?(?:str|\[&str\])|[iuf]\d+|usize|(?:\w+::)*Lazy(?:Lock)?<(?:\w+::)?Regex>"
    )
    return not child(static, "mutable_specifier") and bool(
        re.fullmatch(pattern, field(static, "type"))
    )


SYNTAX = RustSyntax()
