"""What a language says about its trees and names, so that two can be compared. Hook path.

In doubt a table errs towards "spelt alike and meant alike": a declaration that it misses only
hides a renaming, whereas a key that it takes for a variable would prove something false.
"""

from __future__ import annotations

import sys

from fn_registry.languages.shared.syntax_trees import child, field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tree_sitter import Node

    from fn_registry.languages.shared.language import Language
    from fn_registry.languages.shared.meanings import Declared, Key, Meaning, Site

    Part = tuple[Node, str | None]  # a child and its field


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def roles(**places: str) -> dict[str, dict[str, str]]:
    """For each parent's type, the roles of its children, from `parent.field` or `parent>type`.

    declares        a local of the scope that it is in
    declares_after  likewise, but unknown to the value that it is given
    declares_above  a local of the scope around the one that its parent opens
    assigns         a local of the whole function
    generic         a type parameter
    inherits        the role of its parent, which is a pattern
    member          a member, key or label, which means only its spelling
    later_member    a member, unless it is the first named child
    key             a field, unless `is_a_key` says that it is a variable
    keyword         the name of an argument
    outside         never a local
    shared          declared to be the file's variable, and not the function's
    captured        declared to be the variable of a function around it
    spelt           a local whose spelling counts, if there is one of that name; else a word
    pinned          an ordinary name, whose spelling counts if it is a local
    named           a word that names a variable
    shorthand       a key that is also the name of its value
    module          a word or string that names a module
    embeds          a string in which `embedded` finds names; with `may_embed` they are `spelt`
    use             an ordinary name, although its parent is a pattern
    outer           evaluated in the scope around this one
    unique          makes each copy of the function behave in its own way
    ask             whatever `role_of` says
    """
    table: dict[str, dict[str, str]] = {}
    for role, selectors in places.items():
        for selector in selectors.split():
            parent, _, child = selector.replace(">", ".>").partition(".")
            table.setdefault(parent, {})[child] = role
    return table


class Syntax:
    grammar = ""  # only for a language that is otherwise read without one
    is_rewritten = False  # whether `code_of` hides code from the grammar

    # Types of nodes
    functions: frozenset[str] = frozenset()
    scopes: frozenset[str] = frozenset()  # other than functions
    blocks: frozenset[str] = frozenset()  # whose children are statements
    classes: frozenset[str] = frozenset()
    bases: frozenset[str] = frozenset()  # what a class inherits from
    namespaces: frozenset[str] = frozenset()  # whose name is part of the names in them
    containers: frozenset[str] = frozenset()  # whose children go to `declared`, as the root's do
    imports: frozenset[str] = frozenset()  # those that may stand in a function
    names = words("identifier")  # which may be locals
    outside_names: frozenset[str] = frozenset()  # which never are
    members: frozenset[str] = frozenset()
    accesses: frozenset[str] = frozenset()  # `a.b`
    strings: frozenset[str] = frozenset()
    unparsed: frozenset[str] = frozenset()  # code that the grammar leaves as text
    literals: frozenset[str] = frozenset()  # other than strings
    types: frozenset[str] = frozenset()  # other than what a field marks as one
    wrappers = words("parenthesized_expression expression_statement")  # of one child, to no effect
    parameters: frozenset[str] = frozenset()  # which only hold a name, a type and a default
    patterns: frozenset[str] = frozenset()  # whose children all inherit, unless they have a role
    punctuated: frozenset[str] = frozenset()  # in which commas and brackets mean something
    shorthands: dict[str, str] = {}  # `{a}`, and the type of `a: a`
    aliases: dict[str, str] = {}  # two spellings of one construct
    implicit_parameters: dict[str, tuple[str, ...]] = {}
    places: dict[str, dict[str, str]] = {}  # from `roles`

    # Words
    layout = words(", ; ( ) { }")
    branches = words("if elif for foreach while try switch match && || and or ??")
    receivers = words("this super")
    builtins: frozenset[str] = frozenset()
    also_members: frozenset[str] = frozenset()  # builtins whose names classes often take
    plain_methods: frozenset[str] = frozenset()  # which none of the `traits` would provide
    of_the_file: frozenset[str] = frozenset()  # names that tell where the code is
    of_the_function: frozenset[str] = frozenset()
    escapes = words("yield goto")  # which act otherwise in a caller than in what it calls
    exits = words("return")

    # Patterns
    spelling = ""  # code that sees the names of locals: those in its group, or without one all
    embedded = ""  # a name in a string that the grammar does not mark
    whole_names = ""  # an access that is looked up as one name
    opening_parameters = ""  # a statement that gives arguments their names
    constant_makers = ""  # callees whose result cannot change
    directives = ""  # a comment that the compiler obeys
    mangled = ""  # a member whose name includes that of the class where it is written
    held = ""  # a statement that holds something until its scope ends
    by_reference = ""  # code that needs the variable `@` itself, and not its value

    hoists = False  # whether a local is known in its scope before its declaration
    shadows = False  # whether a second declaration in one scope makes another variable
    assigns_outwards = False  # whether assigning sets a variable that is known, in any scope
    returns_last = False  # whether a body's last expression is its result
    quotes_differ = True  # in what an escape means
    always_embeds = False
    copies_arguments = False
    binds_methods = False  # whether `a.b` remembers `a` when it is passed
    names_its_receiver = False  # among the parameters of each method that has one
    has_implicit_receiver = False
    has_packages = False  # whose other files declare names for this one

    declaration = "{name} = {call}"
    statement = "{call};"
    awaited = "await {call}"
    keyword_argument = "{name}: {value}"
    static_call = "{owner}.{name}"
    method_call = "{receiver}.{name}"

    # Trees

    def role_of(self, parent: Node, node: Node) -> str:
        """For a place that is marked `ask`; "" for an ordinary use."""
        return ""

    def parts(self, function: Node) -> list[Part]:
        """A function's children. The fields `name`, `receiver`, `parameters` and `body` count."""
        return children(function)

    def heading(self, function: Node) -> list[Node]:
        """What belongs to a function but stands outside its node, such as a decorator."""
        return []

    def receiver(self, function: Node) -> tuple[Node, str] | None:
        """The parameter that is the receiver, and its name."""
        return None

    def makes_its_receiver(self, function: Node) -> bool:
        """A constructor is about its class, even if its body never says so."""
        return "structor" in function.type or field(function, "name") in (
            "constructor",
            "__construct",
        )

    def gives_result(self, function: Node) -> bool:
        """Whether a body that is an expression is returned."""
        return True

    def can_declare(self, name: str) -> bool:
        """Whether this name in a pattern is a new variable."""
        return True

    def is_local_unless_shared(self, name: str, function: Node) -> bool:
        """Whether a name needs no declaration to be a local."""
        return False

    def spelt_names(self, function: Node, source: bytes) -> Iterable[str]:
        """Locals whose spelling counts, other than by `spelling`."""
        return ()

    def call(self, name: str, arguments: list[str]) -> str:
        return f"{name}({', '.join(arguments)})"

    def passed(self, argument: str, own_type: str, parameter_type: str) -> str:
        """An argument as a call has to spell it. Its own type is "" where that is not written."""
        return argument

    # Names

    def declared(self, node: Node) -> Iterable[Declared]:
        """The names that a child of a container, or an import, declares."""
        return ()

    def module(self, site: Site) -> Meaning:
        """The module or package whose name starts those that the file declares."""
        raise NotImplementedError

    def imported(self, origin: Key, site: Site) -> Meaning:
        """What the `origin` of an import means in that file."""
        return site.known_as(origin)

    def overriding(self, name: str, use: str, site: Site) -> Meaning | None:
        """What may take the place of the file's declaration of a name, or of a builtin."""
        is_in_doubt = name in self.also_members and use != "type" and self.may_inherit(site)
        return site.of_the_receiver(name) if is_in_doubt else None

    def may_inherit(self, site: Site) -> bool:
        return any(child(node, *self.bases) for node in site.classes)

    def is_builtin(self, name: str, site: Site) -> bool:
        return name in self.builtins

    def is_a_key(self, node: Node, site: Site) -> bool:
        """Whether what looks like a field in a literal is evaluated."""
        return False

    def traits(self, site: Site) -> set[Key]:
        """The imports that may give methods to any value."""
        return set()

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        """A name that is no builtin and not declared. It is used as "type", "call" or "value"."""
        return site.from_wildcards(name)

    def owner(self, site: Site) -> Key:
        """The class of the receiver, or else what no other function has."""
        return (site.path, *site.nesting) if site.classes else site.identity


def children(node: Node) -> list[Part]:
    return [(child, node.field_name_for_child(at)) for at, child in enumerate(node.children)]


def before(node: Node, kind: str) -> list[Node]:
    """The siblings of this type that lead up to a node."""
    found: list[Node] = []
    while (sibling := node.prev_named_sibling) and (
        sibling.type == kind or "comment" in sibling.type
    ):
        found.insert(0, node := sibling)
    return found


def of(language: Language) -> Syntax:
    module = f"{type(language).__module__.rpartition('.')[0]}.{language.syntax_file}"
    __import__(module)
    syntax: Syntax = sys.modules[module].SYNTAX
    return syntax
