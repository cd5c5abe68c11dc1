"""Where a file is in its crate's tree of modules, and how far an item is seen. Hook path.

Declarations are found without a grammar, since a hint reads several files for one line.
"""

from __future__ import annotations

import posixpath
import re
from functools import lru_cache

from fn_registry.languages.rust.packages import Package
from fn_registry.languages.shared.neighbours import joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Iterator

    from fn_registry.languages.shared.neighbours import Neighbours

FOR_TESTS = "test"
_IN_A_MACRO = "macro"  # which may well put a `#[cfg]` on what it holds
_TOKEN = r"""(?x)
    //.* | /\*(?s:.*?)(?:\*/|\Z) | \br(?P<fence>\#*+)"(?s:.*?)(?:"(?P=fence)|\Z)
    | "(?:[^"\\]|\\(?s:.))*+"? | '(?:[^'\\]|\\.)'
    | (?P<attribute>\#!?\[(?:[^]"]|"[^"]*+"){0,2000}+\])
    | \b(?P<pub>pub\b\s*+(?:\([^()]*+\)\s*+)?)?
      (?:mod\s++(?P<module>(?:r\#)?\w++)\s*+(?P<end>[;{]) | use\s(?P<use>[^;]{1,8000}+);)
    | (?P<mark>[{};])
"""
_CONDITION = r'#!?\[\s*cfg\s*\(((?:[^]"]|"[^"]*")*)\)\s*\]'
_MAX_FILES_READ = 200


class Step:
    """A module on the way to an item, and the place of its declaration."""

    def __init__(self, name: str, pub: str, parent: str, inside: tuple[str, ...]) -> None:
        self.name, self.pub = name, pub
        self.parent = parent  # the text of the file that declares it
        self.inside = inside  # the `mod` blocks there around the declaration
        self.conditions: frozenset[str] = frozenset()
        self.path = ""  # from `#[path]`


class Module:
    """A file's place. One that no `mod` line is found for is placed by its path alone."""

    def __init__(self, files: Neighbours, package: Package, root: str, steps: list[Step]) -> None:
        self._files, self.package, self.root, self.steps = files, package, root, steps
        self.names = [step.name for step in steps]
        self.conditions = frozenset().union(*(step.conditions for step in steps))
        self.is_library = bool(package.library_name) and root == package.library_root
        self.is_for_tests = FOR_TESTS in self.conditions or package.has_dev_dependencies(root)
        self.is_declared = True

    def shares_crate_with(self, path: str) -> bool:
        """For a file of the same package."""
        theirs = locate(self._files, path, self.package.folder)
        if theirs.root == self.root:
            return True
        # Several crates may declare one file, as each test does `tests/common/mod.rs`.
        steps = _Search(self._files, path, widely=False).below_root(self.root)
        return steps is not None and [step.name for step in steps] == theirs.names


def locate(files: Neighbours, path: str, guess: str = "") -> Module:
    return files.remembered(("module", path, guess), lambda: _locate(files, path, guess))


def _locate(files: Neighbours, path: str, guess: str) -> Module:
    package = Package(files, path, guess)
    roots = package.roots_for(path)
    if roots[0] == path:
        return Module(files, package, path, [])
    existing = list(filter(files.exists, roots))
    for widely in (False, True):
        for root in existing:
            if (steps := _Search(files, path, widely).below_root(root)) is not None:
                return Module(files, package, root, steps)
    return _by_path(files, package, path, existing or roots[:1])


def _by_path(files: Neighbours, package: Package, path: str, roots: list[str]) -> Module:
    """Under the nearest module above it that is declared."""
    folder = posixpath.dirname(stem := path.removesuffix(".rs").removesuffix("/mod"))
    step = Step(posixpath.basename(stem), "pub", "", ())
    root, above = roots[0], None
    for parent in (f"{folder}.rs", f"{folder}/mod.rs"):
        for candidate in roots if above is None and files.exists(parent) else ():
            if (above := _Search(files, parent, widely=False).below_root(candidate)) is not None:
                root = candidate
                break
    if above is None:
        between = posixpath.relpath(f"/{folder}", f"/{posixpath.dirname(root)}").split("/")
        above = [Step(name, "pub", "", ()) for name in between if name not in (".", "..")]
    module = Module(files, package, root, [*above, step])
    # With no root to read, the convention is all that there is to go by.
    module.is_declared = not files.exists(root)
    module.is_library &= files.exists(root)
    return module


class _Search:
    """For the `mod` lines that lead to a file. Unless `widely`, only through its own folders."""

    def __init__(self, files: Neighbours, wanted: str, widely: bool) -> None:
        self._files, self._wanted, self._widely = files, wanted, widely
        self._seen: set[str] = set()

    def below_root(self, root: str) -> list[Step] | None:
        return self._below(root, posixpath.dirname(root))

    def _below(self, path: str, folder: str) -> list[Step] | None:
        """`folder` is where the modules that `path` declares have their files."""
        if path == self._wanted:
            return []
        if path in self._seen or len(self._seen) >= _MAX_FILES_READ:
            return None
        self._seen.add(path)
        text = self._files.text(path)
        for steps in _scan(text).files:
            for source, inner in _sources(steps, path, folder):
                is_on_the_way = source == self._wanted or self._wanted.startswith(f"{inner}/")
                if not (self._widely or is_on_the_way or steps[-1].path):
                    continue
                if source != self._wanted and not self._files.exists(source):
                    continue
                if (rest := self._below(source, inner)) is not None:
                    return [*steps, *rest]
        return None


def _sources(steps: list[Step], parent: str, folder: str) -> list[tuple[str, str]]:
    """The files that a `mod name;` may mean, each with the folder of its own modules."""
    for depth, step in enumerate(steps):
        start = posixpath.dirname(parent) if step.path and not depth else folder
        folder = joined(start, step.path or step.name.removeprefix("r#"))
    if steps[-1].path:
        return [(folder, posixpath.dirname(folder))]
    return [(f"{folder}.rs", folder), (f"{folder}/mod.rs", folder)]


class _Declarations:
    def __init__(self) -> None:
        self.files: list[list[Step]] = []  # each `mod name;`, after the blocks around it
        self.uses: list[tuple[tuple[str, ...], str, str]] = []  # the blocks, `pub`, what is used
        self.conditions: frozenset[str] = frozenset()  # of `#![cfg]`

    def add(self, token: re.Match[str], attributes: str, braces: list[Step | None]) -> None:
        """A `mod` or a `use`. `braces` are those that are open, and gain an inline module's."""
        blocks, pub = [step for step in braces if step], (token["pub"] or "").strip()
        inside = tuple(step.name for step in blocks)
        conditions = conditions_in(attributes) | ({_IN_A_MACRO} if None in braces else set())
        if token["module"]:
            step = Step(token["module"], pub, token.string, inside)
            path = re.search(r'#\[\s*path\s*=\s*r?#*"([^"]*)"', attributes)
            is_moved = re.search(r"cfg_attr\b.*\bpath\s*=", attributes, re.DOTALL)
            step.path = path[1] if path else ""
            step.conditions = conditions | ({_IN_A_MACRO} if is_moved else set())
            if token["end"] == "{":
                braces.append(step)
            else:
                self.files.append([*blocks, step])
        elif pub and not conditions:
            self.uses.append((inside, pub, token["use"]))


@lru_cache(maxsize=64)
def _scan(text: str) -> _Declarations:
    found = _Declarations()
    if not re.search(r"\bmod\s+[\w#]+\s*;|\bpub\b.{0,40}\buse\s|#!\[\s*cfg", text):
        return found
    braces: list[Step | None] = []
    attributes = ""
    for token in re.finditer(_TOKEN, text):
        if attribute := token["attribute"]:
            is_inner = attribute.startswith("#!")
            attributes += "" if is_inner else attribute
            if is_inner and not braces:
                found.conditions |= conditions_in(attribute)
            continue
        if token["mark"] == "{":
            braces.append(None)
        elif token["mark"] == "}":
            del braces[-1:]
        elif token["module"] or token["use"]:
            found.add(token, attributes, braces)
        elif not token["mark"]:
            continue  # a comment or a literal
        attributes = ""
    for *_, step in found.files if found.conditions else ():
        step.conditions |= found.conditions
    return found


def conditions_of_file(text: str) -> frozenset[str]:
    return _scan(text).conditions if "#![cfg" in text else frozenset()


def conditions_in(attributes: str) -> frozenset[str]:
    """What must all hold, each without spaces: `#[cfg(all(unix, test))]` has two."""
    found: set[str] = set()
    for condition in re.findall(_CONDITION, attributes) if "cfg" in attributes else ():
        condition = "".join(condition.split())
        simple = re.fullmatch(r"all\(([^()]*)\)", condition)
        found.update(filter(None, simple[1].split(",")) if simple else [condition])
    return frozenset(found)


def opposites_of(condition: str) -> set[str]:
    negated = re.fullmatch(r"not\((.*)\)", condition)
    other = {"unix": "windows", "windows": "unix"}.get(condition, "")
    return {negated[1] if negated else f"not({condition})", other}


def are_met(conditions: Iterable[str], features: Collection[str]) -> bool:
    """By these features alone. Of any other condition nothing is known."""

    def is_on(condition: str) -> bool:
        any_of = re.fullmatch(r"any\(([^()]*)\)", condition)
        options = any_of[1].split(",") if any_of else [condition]
        return any(f'feature="{feature}"' in options for feature in features)

    return all(map(is_on, conditions))


def depth_of(pub: str, depth: int) -> int:
    """How many modules deep the scope of a `pub` in a module of that `depth` is; -1 for none."""
    if pub == "pub":
        return -1
    steps = re.findall(r"[\w#]+", re.sub(r"^pub\s*\(\s*(?:in\b)?", "", pub))
    if not steps or steps[0] in ("self", "super"):
        return max(depth - steps.count("super"), 0)
    return min(len(steps) - steps.count("crate"), depth)


def visible(name: str, pub: str, steps: list[Step]) -> tuple[list[str], list[str] | None]:
    """The path to an item, and the module that it is visible in: None for outside its crate too.

    A module that hides it may be got round by a `pub use` beside that module's declaration.
    """
    path = names = [step.name for step in steps]
    scope = own = depth_of(pub, len(names))
    for depth, step in reversed(list(enumerate(steps))):
        outside = max(scope, depth_of(step.pub, depth))
        for inside, use_pub, used in _scan(step.parent).uses if outside > own else ():
            wider = max(own, depth_of(use_pub, depth))
            if inside == step.inside and wider < outside:
                gives_it = [[*place, last] for place in (path, names) for last in (name, "*")]
                if any(_whole(leaf, names[:depth]) in gives_it for leaf in paths_in(used)):
                    path, outside = names[:depth], wider
        scope = outside
    return path, None if scope < 0 else names[:scope]


def paths_in(used: str) -> Iterator[list[str]]:
    """The paths in `a::{b, c::*}`. One that is renamed keeps `as` in it, and so fits no item."""
    starts: list[list[str]] = [[]]
    path: list[str] = []
    for word in [*re.findall(r"[\w#]+|[*{},]", re.sub("//.*", "", used)), ","]:
        if word == "{":
            starts.append([*starts[-1], *path])
        elif word not in ",}":
            path.append(word)
            continue
        elif path:
            yield [*starts[-1], *path]
        if word == "}" and len(starts) > 1:
            starts.pop()
        path = []


def _whole(path: list[str], module: list[str]) -> list[str]:
    """A path that is written in `module`, from the crate's root on."""
    if path[0] == "crate":
        return path[1:]
    rest = [word for word in path if word not in ("self", "super")]
    return module[: max(len(module) - path.count("super"), 0)] + rest
