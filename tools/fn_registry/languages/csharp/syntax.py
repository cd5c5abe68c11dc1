"""The scopes and names of C#. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning, constant
from fn_registry.languages.shared.syntax import Syntax, roles, words
from fn_registry.languages.shared.syntax_trees import child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site

_OF_ANY_OBJECT = words("GetType GetHashCode ToString Equals MemberwiseClone")


class CSharpSyntax(Syntax):
    is_rewritten = True
    functions = words("""method_declaration constructor_declaration local_function_statement
        lambda_expression operator_declaration""")
    scopes = words("""block for_statement foreach_statement while_statement catch_clause
        using_statement switch_expression_arm switch_body query_expression""")
    blocks = words("block switch_section")
    wrappers = Syntax.wrappers | {"global_statement"}
    classes = words("class_declaration struct_declaration record_declaration interface_declaration")
    containers = words(
        """declaration_list namespace_declaration file_scoped_namespace_declaration"""
    )
    names = words("identifier implicit_parameter")
    accesses = words("member_access_expression qualified_name")
    strings = words(
        "string_literal verbatim_string_literal interpolated_string_expression raw_string_literal"
    )
    literals = words("integer_literal real_literal character_literal boolean_literal null_literal")
    types = words("type_argument_list type_parameter_list")
    parameters = words("parameter")
    punctuated = words("for_statement")
    places = roles(
        declares="""variable_declarator.name parameter.name parameter_list.name
            catch_declaration.name declaration_expression.name declaration_pattern.name
            recursive_pattern.name var_pattern.name parenthesized_variable_designation.name
            tuple_pattern.name from_clause.name""",
        declares_after="foreach_statement.left",
        generic="type_parameter.name",
        inherits="generic_name>identifier",
        member="""member_access_expression.name member_binding_expression.name qualified_name.name
            tuple_element.name attribute_argument.name labeled_statement>identifier""",
        keyword="argument.name",
        ask="""assignment_expression.left anonymous_object_creation_expression>identifier
            subpattern>identifier with_initializer>identifier argument>identifier""",
    )
    receivers = words("this base")
    builtins = words("""_ System nameof Action Array Console Convert DateTime DateTimeOffset
        Directory Dictionary Enum Enumerable Environment Exception File Func Guid HashSet
        ICollection IDictionary IDisposable IEnumerable IList IReadOnlyCollection
        IReadOnlyDictionary IReadOnlyList KeyValuePair List Math Path Random ReadOnlySpan Span
        Stream String StringComparer StringComparison StringSplitOptions Task TimeSpan Type Uri
        UriKind ValueTask ArgumentException ArgumentNullException ArgumentOutOfRangeException
        CancellationToken InvalidOperationException NotImplementedException NotSupportedException
        OperationCanceledException CultureInfo Encoding Regex RegexOptions StringBuilder
        BitConverter JsonSerializer MD5 SHA1 SHA256 Stopwatch Version MemoryStream StreamReader
        IPAddress HttpStatusCode WebUtility FormatException IOException FileNotFoundException
        KeyNotFoundException TimeoutException DirectoryInfo FileInfo FileStream StreamWriter Queue
        Stack Tuple Nullable NumberStyles DateOnly Thread Interlocked MidpointRounding""")
    also_members = words("Directory Encoding Environment File Path Stream Type Uri Version")
    held = r"(?:await )?using (?!\()"
    spelling = r"\b(?:nameof|ThrowIf\w+)\(([^()]*)"
    constant_makers = r"new(?: Regex)?(?=\(\s*\"\")|TimeSpan\.From\w+"
    has_implicit_receiver = True
    has_packages = True
    declaration = "var {name} = {call}"

    def role_of(self, parent: Node, node: Node) -> str:
        holder, following = parent.parent.type if parent.parent else "", node.next_sibling
        if parent.type == "assignment_expression":
            return "member" if holder == "initializer_expression" else ""
        if following and following.type in ("=", ":"):
            return "member"
        # These give the member that they make the variable's name.
        is_named = parent.type.startswith("anonymous") or holder == "tuple_expression"
        return "pinned" if is_named else ""

    def can_declare(self, name: str) -> bool:
        return name != "_"

    def gives_result(self, function: Node) -> bool:
        result = field(function, "returns") or field(function, "type")
        is_async = "async" in (
            text_of(node) for node in function.children if node.type == "modifier"
        )
        return result != "void" and not (is_async and result in ("Task", "ValueTask"))

    def declared(self, node: Node) -> Iterable[Declared]:
        name = field(node, "name")
        if node.type == "using_directive":
            origin = tuple(re.findall(r"\w+", text_of(node.named_children[-1])))
            yield Declared(name if child(node, "=") else WILDCARD, origin)
        elif variables := child(node, "variable_declaration"):
            yield from self._fields(node, variables)
        elif name and "namespace" not in node.type and "structor" not in node.type:
            found = Declared(name, function=node if node.type in self.functions else None)
            found.may_be_a_member = field(node, "parameters").startswith("(this ")
            yield found

    def _fields(self, node: Node, variables: Node) -> Iterator[Declared]:
        modifiers = {text_of(part) for part in node.children if part.type == "modifier"}
        kind = variables.child_by_field_name("type")
        is_plain = text_of(kind) in ("Regex", "TimeSpan") or (
            kind and kind.type == "predefined_type"
        )
        is_fixed = "const" in modifiers or (is_plain and modifiers >= {"static", "readonly"})
        for declarator in variables.named_children[1:]:
            value = declarator.children[-1] if is_fixed and child(declarator, "=") else None
            yield constant(self, field(declarator, "name"), value, kind)

    def module(self, site: Site) -> Meaning:
        return Meaning(site.package)

    def may_inherit(self, site: Site) -> bool:
        """Such members are properties, which a static method does not see."""
        is_static = any(text_of(part) == "static" for part in site.node.children[:4])
        return not is_static and any(map(_has_members_elsewhere, site.classes))

    def is_builtin(self, name: str, site: Site) -> bool:
        return name in self.builtins and not site.has_beside(f"{name}.cs")

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        if use != "call" and site.has_beside(f"{name}.cs"):
            return Meaning((*site.package, name))
        is_member = use == "call" or name[0] == "_" or name[0].islower()
        has_more = any(map(_has_members_elsewhere, site.classes)) or name in _OF_ANY_OBJECT
        if use != "type" and (has_more or (is_member and not site.wildcards)):
            return site.of_the_receiver(name)
        for namespace in site.wildcards:
            if _is_a_file_of(namespace, name, site):
                return Meaning((*namespace, name))
        return site.from_wildcards(name, site.package)


def _has_members_elsewhere(node: Node) -> bool:
    bases = text_of(child(node, "base_list"))
    is_partial = "partial" in (text_of(part) for part in node.children if part.type == "modifier")
    return is_partial or bool(bases and not re.match(r":\s*I[A-Z]", bases))


def _is_a_file_of(namespace: Key, name: str, site: Site) -> bool:
    """A type has a file, in folders that are named after its project and then its namespace."""
    if namespace[:1] != site.package[:1]:
        return False
    projects = range(1, len(namespace) + 1)
    paths = [
        posixpath.join(".".join(namespace[:n]), *namespace[n:], f"{name}.cs") for n in projects
    ]
    return bool(site.files.nearest(site.path, *paths))


SYNTAX = CSharpSyntax()
