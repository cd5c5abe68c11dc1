"""The packages of a draft: their files, their names, and what they load."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from fn_registry.core.source import MAX_SOURCE_BYTES
from fn_registry.languages.go import builds, modules
from fn_registry.languages.shared.neighbours import joined
from fn_registry.refactor.go import scopes
from fn_registry.refactor.shared.draft import Draft

STANDARD = "std"  # the module whose import paths do not start with its name
_NEARLY_ALL = MAX_SOURCE_BYTES * 9 // 10  # its text has lost any carriage returns
_TOKEN = re.compile(r'//.*|/\*(?s:.*?)\*/|["`][^"`\n]*["`]|\w+|\.')
_FOR_ANY_HELPER = re.compile(r"(?:test_?)?(?:util|helper)s?|common|shared")
_RARE_USE = re.compile(r'\n(?://go:linkname .*|(?:import)?[ \t]+\.[ \t]+"[^"\n]+")')


class Head(NamedTuple):
    """What a file says before its first declaration."""

    package: str
    constraint: str
    imports: dict[str, str]  # by path, its alias or ""

    @property
    def is_script(self) -> bool:
        return bool(self.constraint and re.search(r"(?<![!\w])ignore\b", self.constraint))


class Folder:
    """It is read anew after each edit, so it works out only what is asked."""

    def __init__(self, texts: dict[str, str], head: Callable[[str, str], Head]) -> None:
        self.texts = texts
        heads = zip(texts, map(head, texts, texts.values()), strict=True)
        self.heads = {path: head for path, head in heads if head.package}

    @cached_property
    def name(self) -> str:
        return next((head.package for _, head in self._built(are_tests=False)), "")

    @cached_property
    def code(self) -> list[str]:
        return [path for path, _ in self._built(are_tests=False)]

    @cached_property
    def imports(self) -> set[str]:
        return _imports(map(self.heads.__getitem__, self.code))

    @cached_property
    def sure_imports(self) -> set[str]:
        return self.imports_under({""}, with_tests=False)

    @cached_property
    def inner_test_imports(self) -> set[str]:
        tests = self._built(are_tests=True)
        return _imports(head for _, head in tests if head.package == self.name)

    def imports_under(self, constraints: set[str], with_tests: bool) -> set[str]:
        heads = (head for path, head in self.heads.items() if with_tests or not is_test(path))
        return _imports(head for head in heads if head.constraint in constraints)

    def _built(self, are_tests: bool) -> Iterator[tuple[str, Head]]:
        heads = self.heads.items()
        return ((p, head) for p, head in heads if is_test(p) == are_tests and not head.is_script)


class Packages:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._head, self._declared = cache(_read_head), cache(self._read_declared)
        self._listing, self._module = cache(self._list), cache(self._find_module)
        self._unedited = cache(self._read_folder)
        self.folder_for = cache(self._find_folder)
        self._edited: dict[str, set[str]] = defaultdict(set)  # ever: an edit may be taken back

    def note_edit(self, path: str) -> None:
        self._edited[folder_of(path)].add(path)

    def head(self, path: str) -> Head:
        return self._head(path, self.draft.text(path))

    def folder(self, folder: str) -> Folder:
        if folder not in self._edited:
            return self._unedited(folder)
        return self.draft.remembered(("go folder", folder), lambda: self._read_folder(folder))

    def files(self, folder: str) -> list[str]:
        """Of any kind, with those that git ignores: a build takes them too."""
        return self._listing(folder)

    def members(self, path: str) -> list[str]:
        """The files of this one's package, in any build, with its tests."""
        package, heads = self.head(path).package, self.folder(folder_of(path)).heads
        return [member for member, head in heads.items() if head.package == package]

    def are_together(self, path: str, other: str) -> bool:
        is_beside = folder_of(path) == folder_of(other)
        return is_beside and self.head(path).package == self.head(other).package

    def holding(self, name: str, path: str) -> list[str]:
        """The files of this one's package that may have the word."""
        word = re.compile(rf"{name}\b(?<!\w{name})")
        texts = self._texts_with(name, path)
        return [member for member, text in texts if word.search(text) or is_cut_short(text)]

    def declaring(self, name: str, path: str) -> list[str]:
        """The files of this one's package that have the name at their top level."""
        likely = re.compile(rf"{name}(?<![\w.]{name})(?:\b[^.(]|(?<=\s{name})\()")
        found = ((one, text) for one, text in self._texts_with(name, path) if likely.search(text))
        return [member for member, text in found if name in self._declared(member, text)]

    def import_names(self, path: str) -> dict[str, str]:
        """The import path behind each name that the file's imports give it."""
        imports = self.head(path).imports.items()
        return {alias or self.name_of(imported): imported for imported, alias in imports}

    def name_of(self, imported: str) -> str:
        folder = self.folder_for(imported)
        known = self.folder(folder).name if folder is not None else ""
        return known or modules.package_name(imported)

    def module(self, path: str) -> tuple[str, str]:
        """Its folder and its name."""
        return self._module(folder_of(path))

    def import_path(self, path: str) -> str:
        root, name = self.module(path)
        inside = folder_of(path).removeprefix(root).strip("/")
        return inside if name == STANDARD else joined(name, inside)

    def is_standard(self, imported: str) -> bool:
        return "." not in imported.partition("/")[0] and self.folder_for(imported) is None

    def loaded(self, imports: Iterable[str], is_sure: bool = False) -> set[str]:
        """These and what they import, in some build or surely in all."""
        found = set(pending := list(imports))
        while pending:
            if (folder := self.folder_for(pending.pop())) is not None:
                known = self.folder(folder)
                further = (known.sure_imports if is_sure else known.imports) - found
                found |= further
                pending += further
        return found

    def sure_imports(self, path: str) -> set[str]:
        """What is imported beside this file in each build that has it."""
        folder, head = self.folder(folder_of(path)), self.head(path)
        constraints = set() if head.is_script else {"", head.constraint}
        return {*head.imports, *folder.imports_under(constraints, with_tests=is_test(path))}

    def loaded_beyond(self, imports: Iterable[str], there: Iterable[str]) -> list[str]:
        """What the imports may load that those `there` do not surely bring along."""
        found = set(known := self.loaded(there, is_sure=True))
        pending = list(imports)
        while pending:
            if (imported := pending.pop()) not in found:
                found.add(imported)
                folder = self.folder_for(imported)
                pending += self.folder(folder).imports if folder is not None else ()
        return sorted(found - known)

    @cached_property
    def rare_uses(self) -> list[tuple[str, str]]:
        """Each file and line that is a `//go:linkname` or a dot import."""
        texts = self.draft.texts((".go",))
        return [(path, line.strip()) for path, text in texts for line in _RARE_USE.findall(text)]

    @cached_property
    def tracked(self) -> dict[str, list[str]]:
        """By folder."""
        found = defaultdict(list)
        for path in self.draft.paths:
            found[folder_of(path)].append(path)
        return dict(found)

    @cached_property
    def for_any_helper(self) -> set[str]:
        """Folders such as `util`. The name of a `fileutil` says what belongs there."""
        return {f for f in self.tracked if _FOR_ANY_HELPER.fullmatch(posixpath.basename(f))}

    @cached_property
    def _modules(self) -> dict[str, str]:
        manifests = (p for p in self.draft.paths if posixpath.basename(p) == "go.mod")
        real = (p for p in manifests if not {"testdata", "vendor"} & set(p.split("/")))
        return {name: root for root, name in map(self.module, real) if name}

    def _texts_with(self, name: str, path: str) -> list[tuple[str, str]]:
        """The files of this one's package that are worth a closer look for the name."""
        folder, package = self.folder(folder_of(path)), self.head(path).package
        return [
            (member, text)
            for member, text in folder.texts.items()
            if (name in text or len(text) > _NEARLY_ALL // 4)
            and self._head(member, text).package == package
        ]

    def _find_folder(self, imported: str) -> str | None:
        """None for a package from outside the repository."""
        name = imported
        while name and name not in self._modules:
            name = name.rpartition("/")[0]
        if name:
            return joined(self._modules[name], imported[len(name) + 1 :])
        root = self._modules.get(STANDARD)
        folder = None if root is None else joined(root, imported)
        return folder if folder in self.tracked else None

    def _find_module(self, folder: str) -> tuple[str, str]:
        return modules.module_in(self.draft, posixpath.join(folder, "go.mod"))

    def _list(self, folder: str) -> list[str]:
        return sorted({*self.tracked.get(folder, ()), *self.draft.beside(folder, ("",))})

    def _read_folder(self, folder: str) -> Folder:
        paths = sorted({*self.files(folder), *self._edited.get(folder, ())})
        return Folder({p: self.draft.text(p) for p in paths if _is_read_by_go(p)}, self._head)

    def _read_declared(self, path: str, _text: str) -> frozenset[str]:
        file = self.draft.parsed(path)
        return frozenset(name for name, _ in scopes.top_level(file)) if file else frozenset()


folder_of: Callable[[str], str] = cache(posixpath.dirname)


def is_cut_short(text: str) -> bool:
    """Of a file that is too large to be read to its end."""
    return len(text) > _NEARLY_ALL // 4 and len(text.encode()) > _NEARLY_ALL


def is_test(path: str) -> bool:
    return path.endswith("_test.go")


@cache
def _is_read_by_go(path: str) -> bool:
    return path.endswith(".go") and not path.rpartition("/")[2].startswith(("_", "."))


def _imports(heads: Iterable[Head]) -> set[str]:
    return {imported for head in heads for imported in head.imports}


def _read_head(path: str, text: str) -> Head:
    package, last, imports = "", "", {}
    for token in _opening_tokens(text):
        if last == "package":
            package = token
        elif token[0] in '"`':
            imports[token[1:-1]] = "" if last == "import" or last[:1] in '"`' else last
        last = token
    return Head(package, builds.constraint_of(path, text), imports)


def _opening_tokens(text: str) -> Iterator[str]:
    for found in _TOKEN.finditer(text):
        if found[0] in ("func", "type", "var", "const"):
            return
        if not found[0].startswith("/"):
            yield found[0]
