"""What loading a package does."""

import re

from tree_sitter import Node

from fn_registry.languages.go.syntax import SYNTAX
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax import words
from fn_registry.languages.shared.syntax_trees import field
from fn_registry.refactor.go import scopes
from fn_registry.refactor.go.packages import Packages, folder_of
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.trees import walk

# Of the standard library: they register handlers, formats, hashes or zones.
_REGISTERING = re.compile(
    r"expvar|net/http/pprof|time/tzdata|image/(?:gif|jpeg|png)|crypto/(?:md5|sha3)|plugin|C"
)
_QUIET_CALLS = (SYNTAX.builtins - {"panic", "print", "println"}) | words("""
    errors.New fmt.Errorf fmt.Sprintf regexp.MustCompile strings.NewReplacer time.Duration
    big.NewInt reflect.TypeOf reflect.TypeFor sync.OnceFunc sync.OnceValue sync.OnceValues""")
_MAY_ACT = re.compile(r"^\s*(?:var\b|func\s+init\b)", re.MULTILINE)


def action(packages: Packages, imported: str) -> str:
    """A clause on what the package itself may do when it is loaded; "" for nothing."""
    folder = packages.folder_for(imported)
    if folder is None:
        is_quiet = packages.is_standard(imported) and not _REGISTERING.fullmatch(imported)
        return "" if is_quiet else f"`{imported}` may act when it is loaded"
    for path in packages.folder(folder).code:
        imports = packages.head(path).imports
        if any(alias == "_" and one not in ("embed", "unsafe") for one, alias in imports.items()):
            return f"{path} imports a package for what that does when it is loaded"
        file = packages.draft.parsed(path) if _MAY_ACT.search(packages.draft.text(path)) else None
        for name, node in scopes.top_level(file) if file else ():
            if file and (name == "init" or (node.type == "var_spec" and acts(node))):
                return f"{scopes.place(file, node)} runs when its package is loaded"
    return ""


def require_same_order(packages: Packages, file: Parsed, function: Node) -> None:
    """A variable is set after those that its function needs, so its turn would move with them."""
    if not any(node.type == "var_spec" for node in scopes.needed(file, [function])):
        return
    texts = packages.folder(folder_of(file.path)).texts
    members = (p for p in packages.members(file.path) if _MAY_ACT.search(texts[p]))
    files = filter(None, map(packages.draft.parsed, members))
    specs = ((one, node) for one in files for _, node in scopes.top_level(one))
    acting = list(
        dict.fromkeys(scopes.place(f, n) for f, n in specs if n.type == "var_spec" and acts(n))
    )
    if len(acting) > 1:
        reason = f"the variables at {acting[0]} and {acting[1]} may be set in another order"
        raise RefusalError(Cause.ORDER, reason)


def has_init(packages: Packages, folder: str) -> bool:
    """Of a package that can be imported: a program's own always starts last."""
    known = packages.folder(folder)
    return known.name != "main" and any("\nfunc init()" in known.texts[p] for p in known.code)


def acts(spec: Node) -> bool:
    calls = (node for node in walk(spec, but="func_literal") if "call_" in node.type)
    callees = (field(call, "function") for call in calls)
    return any(name not in _QUIET_CALLS and not name.startswith("(*") for name in callees)
