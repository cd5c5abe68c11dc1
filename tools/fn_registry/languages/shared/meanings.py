"""What a name that a function does not declare means, seen from where it stands. Hook path."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property

from fn_registry.languages.shared.language import FRAME
from fn_registry.languages.shared.syntax_trees import ancestors, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.syntax import Syntax

    Key = tuple[str, ...]

WILDCARD = "*"
_STRING = r'''(?s)""".*?"""|\b[rR]"[^"]*"|@"[^"]*"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`'''
_PACKAGE = r"(?m)^(?:<\?php\s+)?[ \t\ufeff]*(?:package|namespace)[ \t]+([\w.\\]+)"


class Declared:
    """An import has an `origin`, a constant a `value`, and a helper a `function`."""

    def __init__(
        self,
        name: str,
        origin: Key = (),
        value: list[Node | None] | None = None,
        function: Node | None = None,
    ) -> None:
        self.name = name
        self.origin = origin
        self.value = [node for node in value or () if node]  # its type, if it has one, is first
        self.function = function
        self.is_of_the_file = False  # where others of its package cannot see it
        self.may_be_a_member = False  # an extension, which is called as one


class Meaning:
    def __init__(self, key: Key, home: str = "") -> None:
        self.key = key  # its whole name
        self.home = home  # where known, what tells two of one key apart
        self.maybe: list[Key] = []  # what it is, should something of that name exist
        self.sources: set[Key] = set()  # wildcards, of which only one may have it
        self.declared: Declared | None = None
        self.is_of_the_receiver = False

    def is_also(self, other: Meaning, ours: Key = (), theirs: Key = ()) -> bool:
        """Whether the two, each followed by those members, name one thing."""
        if self.home and other.home and self.home != other.home:
            return False
        if self.sources - other.sources and other.sources - self.sources:
            return False
        return any(key + ours == other.key + theirs for key in (self.key, *self.maybe)) or any(
            key + theirs == self.key + ours for key in other.maybe
        )


class Names:
    """The declarations in a file, read as they are needed."""

    def __init__(self, syntax: Syntax, path: str, text: str, root: Node) -> None:
        self.syntax, self.path, self.text, self.root = syntax, path, text, root
        self._tables: dict[int, dict[str, list[Declared]]] = {}

    def within(self, container: Node) -> dict[str, list[Declared]]:
        if container.id not in self._tables:
            table = self._tables[container.id] = {}
            for declared in self._declared(container):
                table.setdefault(declared.name, []).append(declared)
        return self._tables[container.id]

    def _declared(self, container: Node) -> Iterator[Declared]:
        for node in container.named_children:
            if node.is_error:  # it may declare any word in it
                yield from map(Declared, set(re.findall(r"\w+", text_of(node))))
            else:
                yield from self.syntax.declared(node)
        holder = container.parent
        for node in holder.named_children if holder and holder.type in self.syntax.classes else ():
            if "parameter" in node.type or node.type == "primary_constructor":
                yield from map(Declared, _parameter_names(node))

    @cached_property
    def packages(self) -> list[tuple[int, Key]]:
        """Each `package` or `namespace` line's row and name."""
        return [
            (self.text.count("\n", 0, found.start()), tuple(re.findall(r"\w+", found[1])))
            for found in re.finditer(_PACKAGE, self.text)
        ]


class Site:
    """Where a function stands. For a fragment, `real` has the names of the file that it is for."""

    def __init__(self, names: Names, node: Node, files: Neighbours, real: Names | None) -> None:
        self.syntax, self.path, self.node, self.files = names.syntax, names.path, node, files
        self.folder = posixpath.dirname(self.path)
        self.names = real or names
        self.identity: Key = (self.path, str(id(names)), str(node.start_byte))
        around = list(ancestors(node)) or [node]
        self._containers = [(names, holder) for holder in around if self._is_container(holder)]
        if real:
            holders = self._around_a_fragment(real)
            self._containers += [(real, holder) for holder in holders]
            around = [node for node in around if field(node, "name") != FRAME]
            around += ancestors(holders[0])
        self.classes = [holder for holder in around if holder.type in self.syntax.classes]
        self.nesting = self._nesting(around)

    def _is_container(self, node: Node) -> bool:
        return node.type in self.syntax.containers or node.parent is None

    def _around_a_fragment(self, real: Names) -> list[Node]:
        """Where a file has one class, a fragment is taken to be in that."""
        found, syntax = [real.root], self.syntax
        holders = syntax.classes | syntax.namespaces | syntax.containers
        while syntax.has_implicit_receiver:
            inner = [node for node in found[0].named_children if node.type in holders]
            is_inside = len(found) > 1 and found[1].type in syntax.classes
            if len(inner) != 1 or is_inside:
                break
            found.insert(0, inner[0])
        return list(filter(self._is_container, found))

    def _nesting(self, around: list[Node]) -> Key:
        named = self.syntax.classes | self.syntax.namespaces
        return tuple(
            part
            for node in reversed(around)
            if node.type in named and node.type != "companion_object"
            for part in (field(node, "name") or f"{self.path}:{node.start_byte}").split("::")
        )

    @cached_property
    def module(self) -> Meaning:
        return self.syntax.module(self)

    @cached_property
    def package(self) -> Key:
        """By the last line above it that names one."""
        lines = self.names.packages
        above = [name for row, name in lines if row <= self.node.start_point[0]]
        return above[-1] if above else lines[0][1] if lines else ()

    @cached_property
    def wildcards(self) -> list[Key]:
        tables = (names.within(holder) for names, holder in self._containers)
        found = (declared for table in tables for declared in table.get(WILDCARD, ()))
        return [self.syntax.imported(declared.origin, self).key for declared in found]

    def declarations(self, name: str) -> tuple[list[Declared], Node | None]:
        """Those of the nearest container that has any, and that container."""
        for names, holder in self._containers:
            if found := names.within(holder).get(name):
                return found, holder
        return [], None

    def bound(self, name: str) -> Meaning | None:
        """What the file says of a name; None for nothing."""
        found, holder = self.declarations(name)
        if holder is None:
            return None
        if all(declared.origin and declared.origin == found[0].origin for declared in found):
            return self.syntax.imported(found[0].origin, self)
        around = list(ancestors(holder))
        start = (self.path,) if found[0].is_of_the_file else self.module.key
        meaning = Meaning((*start, *self._nesting(around), name), self.module.home)
        meaning.declared = found[0] if len(found) == 1 else None
        meaning.is_of_the_receiver = bool(around) and around[0].type in self.syntax.classes
        return meaning

    def known_as(self, key: Key) -> Meaning:
        return Meaning(key)

    def says(self, pattern: str, name: str) -> bool:
        """Whether the file has this pattern, in which `@` is the name."""
        return re.search(pattern.replace("@", re.escape(name)), self.names.text) is not None

    def own(self, name: str) -> Meaning:
        """What no other file has."""
        return Meaning(("file", self.path, name))

    def of_the_receiver(self, name: str) -> Meaning:
        meaning = Meaning(("member", *self.syntax.owner(self), name))
        meaning.is_of_the_receiver = True
        return meaning

    def from_wildcards(self, name: str, package: Key = (), is_there: bool = False) -> Meaning:
        """A name of the package, or else of a wildcard import, unless it surely `is_there`."""
        if is_there or not self.wildcards:
            return Meaning((*package, name))
        if package and name[0].isupper():  # a compiler refuses a type that two wildcards have
            meaning = Meaning((WILDCARD, *package, name))
            meaning.sources = set(self.wildcards)
        else:
            meaning = Meaning((WILDCARD, *package, *sorted(map(".".join, self.wildcards)), name))
        meaning.maybe = [(*key, name) for key in (*self.wildcards, *filter(None, [package]))]
        return meaning

    def has_beside(self, file_name: str) -> bool:
        return self.files.exists(posixpath.join(self.folder, file_name))


def constant(syntax: Syntax, name: str, value: Node | None, kind: Node | None = None) -> Declared:
    """A name that is never set again. It is a constant if what it holds cannot change either."""
    if value is None:
        return Declared(name)
    code = "" if "regex" in value.type else re.sub(_STRING, '""', text_of(value))
    code = re.sub(r"(?m)(?:#|//) .*", "", code)
    if syntax.constant_makers:
        code = re.sub(rf"(?<![\w.])(?:{syntax.constant_makers})\s*\(\s*[\[{{]?", " (", code)
    may_change = re.search(r"[\[{&]|[\w>)!]\(|\b(?:new|lambda|await|for)\b|[=-]>|%[wi]", code)
    return Declared(name) if may_change else Declared(name, value=[kind, value])


def _parameter_names(node: Node) -> Iterator[str]:
    """Of a class: its type parameters, and those of a constructor in its header."""
    if node.type.endswith("parameter"):
        names = (text_of(child) for child in node.named_children if "identifier" in child.type)
        yield field(node, "name") or next(names, "")
    else:
        for child in node.named_children:
            yield from _parameter_names(child)
