"""Whether a file may use a function of another file, and whether it should."""

import posixpath
import re

from fn_registry import languages
from fn_registry.check.keeper import FOR_HELPERS
from fn_registry.languages.go import builds, modules
from fn_registry.languages.shared.neighbours import joined
from fn_registry.languages.shared.syntax import words
from fn_registry.refactor.go import effects
from fn_registry.refactor.go.packages import STANDARD, Packages, folder_of, is_test
from fn_registry.refactor.shared.merger import Copy
from fn_registry.refactor.shared.refusal import Cause, RefusalError

# Of the standard library: they make a program much larger, or tie it to some platforms.
_HEAVY = words("net net/http database/sql html/template text/template syscall testing os/user")
_RARE_PLATFORMS = ("freebsd", "plan9", "386", "wasm")
_MOST_TAGS = 4  # that `builds.cover` tries both ways
_FEW_FILES = 4
_FOR_TESTS = re.compile(r"test(?:ing|s|env|kit|lib|support|_?(?:util|helper)s?)?|\w*testutils?")


def is_for_helpers(package: str) -> bool:
    return package in FOR_HELPERS or package.endswith(("util", "utils", "helper", "helpers"))


def is_among_tests(path: str) -> bool:
    is_support = any(map(_FOR_TESTS.fullmatch, folder_of(path).split("/")))
    return is_support or languages.is_test(path)


def is_closed(packages: Packages, path: str) -> bool:
    """Whether nothing outside the repository can import the file."""
    is_internal = "internal" in packages.import_path(path).split("/")
    if packages.head(path).package == "main" and not is_test(path):
        return bool(packages.declaring("main", path))  # else a plugin, or the tasks of mage
    return is_internal or is_test(path)


def may_grow(packages: Packages, path: str) -> bool:
    """Whether a new exported name there is a promise to nobody."""
    root, module = packages.module(path)
    cannot_be_fetched = "." not in module and module != STANDARD
    folders = path.removeprefix(root).split("/")
    if is_closed(packages, path) or cannot_be_fetched or "cmd" in folders:
        return True
    own_command = joined(root, f"cmd/{modules.package_name(module)}")
    texts = map(packages.draft.text, packages.folder(root).code)
    is_a_library = any(re.search(r"\n(?:func|type) [A-Z]", text) for text in texts)
    is_a_program = packages.folder(root).name == "main" or (
        packages.folder(own_command).name == "main" and not is_a_library
    )
    # A program that sets `internal` apart from `pkg` offers the latter to others.
    internal = joined(root, "internal") + "/"
    is_offered = "pkg" in folders and any(f"{f}/".startswith(internal) for f in packages.tracked)
    return is_a_program and not is_offered


def is_built_with(theirs: str, ours: str) -> bool:
    """Whether the constraint `theirs` holds in each build that `ours` allows."""
    if theirs in ("", ours):
        return True
    tags = set(re.findall(r"[\w.]+", f"{ours} {theirs}"))
    if len(tags) > _MOST_TAGS or "go1." in theirs:
        return False
    # `cover` tries only the usual platforms and what the caller names, so name them all.
    named = (f"({tag}||!{tag})" for tag in sorted({*tags, *_RARE_PLATFORMS}))
    return builds.cover([theirs], "&&".join(filter(None, [ours, *named])))


def require(packages: Packages, user: str, kept: Copy, is_chosen: bool) -> None:
    """A home that `is_chosen` for the function is a fit one to import."""
    home = kept.path
    if is_among_tests(home) and not is_among_tests(user):
        raise RefusalError(Cause.TESTS, f"{home} is for tests, and {user} is not")
    if is_test(home) and not (is_test(user) and packages.are_together(user, home)):
        raise RefusalError(Cause.TESTS, f"only the tests of its own package can use {home}")
    if not is_built_with(packages.head(home).constraint, packages.head(user).constraint):
        raise RefusalError(Cause.BUILD, f"some builds have {user} without {home}")
    if packages.are_together(user, home):
        return
    if packages.head(home).package == "main":
        raise RefusalError(Cause.OUT_OF_REACH, f"{home} is in a `package main`")
    imported = packages.import_path(home)
    if not packages.module(home)[1] or packages.folder_for(imported) != folder_of(home):
        raise RefusalError(Cause.OUT_OF_REACH, f"{home} has no import path of its own")
    if packages.module(home) != packages.module(user):
        raise RefusalError(Cause.DEPENDENCY, f"{home} is in another module than {user}")
    require_import(packages, user, imported, is_chosen)
    is_known = imported in packages.sure_imports(user) or folder_of(user) == folder_of(home)
    if not (is_known or is_chosen or _is_there_to_be_used(packages, user, kept)):
        reason = f"{user} would come to depend on `{imported}`, which is no package of helpers"
        raise RefusalError(Cause.DEPENDENCY, reason)


def require_open(packages: Packages, user: str, imported: str) -> None:
    parent, internal, _ = f"/{imported}/".rpartition("/internal/")
    if internal and not f"/{packages.import_path(user)}/".startswith(f"{parent}/"):
        raise RefusalError(Cause.OUT_OF_REACH, f"`{imported}` is internal, and closed to {user}")


def require_import(packages: Packages, user: str, imported: str, may_drag: bool) -> None:
    """Refuses an import that would not compile, or would load what acts or weighs."""
    require_open(packages, user, imported)
    if imported in packages.head(user).imports:
        return
    brought = packages.loaded([imported])
    is_external_test = is_test(user) and packages.head(user).package.endswith("_test")
    if not is_external_test:
        _require_no_cycle(packages, user, imported, brought)
    there = {*packages.sure_imports(user), *[packages.import_path(user)] * is_external_test}
    new = packages.loaded_beyond([imported], there)
    dragged = (p for p in new if p != imported and (p in _HEAVY or not packages.is_standard(p)))
    if not may_drag and (extra := next(dragged, "")):
        reason = f"importing `{imported}` would make {user} load `{extra}` too"
        raise RefusalError(Cause.DEPENDENCY, reason)
    for one in new:
        if action := effects.action(packages, one):
            raise RefusalError(Cause.ACTS_ON_IMPORT, f"{action}, which {user} does not do yet")
    if imported in new and not is_test(user):
        _require_same_start(packages, user, imported)


def require_still_loaded(packages: Packages, path: str, dropped: list[str]) -> None:
    """After the file has lost these imports."""
    if all(packages.is_standard(one) and not effects.action(packages, one) for one in dropped):
        return
    for one in packages.loaded_beyond(dropped, packages.sure_imports(path)):
        if action := effects.action(packages, one):
            raise RefusalError(Cause.ACTS_ON_IMPORT, f"{action}, which {path} would no longer do")


def _require_same_start(packages: Packages, user: str, imported: str) -> None:
    """Go starts packages in the order of their paths, but each only after what it imports."""
    own = packages.import_path(user)
    if not effects.has_init(packages, folder_of(user)):
        return
    below = packages.loaded([own])
    for folder, (path, *_) in packages.tracked.items():
        other = packages.import_path(path)
        is_between = own < other < imported and effects.has_init(packages, folder)
        if is_between and own not in packages.loaded([other]) and other not in below:
            reason = f"importing `{imported}` may run the `init` of `{own}` after that of `{other}`"
            raise RefusalError(Cause.ORDER, reason)


def _require_no_cycle(packages: Packages, user: str, imported: str, brought: set[str]) -> None:
    own = packages.import_path(user)
    if own in brought:
        raise RefusalError(Cause.CYCLE, f"`{imported}` loads the package of {user}")
    if is_test(user):
        return
    # A package's own tests are compiled into it, and so are their imports.
    folders = (folder for folder in map(packages.folder_for, brought) if folder is not None)
    by_tests = {one for folder in folders for one in packages.folder(folder).inner_test_imports}
    if own in packages.loaded(by_tests):
        reason = f"tests of `{imported}`, or of what it loads, load the package of {user}"
        raise RefusalError(Cause.CYCLE, reason)


def _is_there_to_be_used(packages: Packages, user: str, kept: Copy) -> bool:
    """A package of helpers, a small one, or one that lies below the user's."""
    home = kept.path
    if packages.module(home)[1] == STANDARD:  # a test of its own lists who may import what
        return False
    name = packages.head(home).package
    if (is_for_helpers(name) or _FOR_TESTS.fullmatch(name)) and serves(folder_of(home), user):
        return True
    imports = packages.folder(folder_of(home)).imports
    is_leaf = all(packages.folder_for(imported) is None for imported in imports)
    is_small = len(packages.folder(folder_of(home)).code) <= _FEW_FILES
    is_exported, own_name = kept.name[0].isupper(), packages.head(user).package
    if is_small and (is_leaf or is_exported) and not is_for_helpers(own_name):
        return True
    if is_exported and own_name == "main":
        return True
    below = packages.loaded(packages.sure_imports(user), is_sure=True)
    return (is_leaf or user.startswith(f"{folder_of(home)}/")) and packages.import_path(
        home
    ) in below


def serves(folder: str, user: str) -> bool:
    """`billing/util` has helpers for `billing`, and `pkg/util` for all."""
    *above, _ = folder.split("/")
    while above and (above[-1] in ("internal", "pkg", "lib") or is_for_helpers(above[-1])):
        above.pop()
    return user.startswith(posixpath.join("", *above, ""))
