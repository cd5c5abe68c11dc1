"""Files whose place gives them a part: tests, routes, scripts, and the two sides of a network."""

import posixpath
import re

from fn_registry import languages
from fn_registry.check.keeper import FOR_HELPERS
from fn_registry.languages.javascript.packages import stem_of
from fn_registry.languages.shared import stand_alone
from fn_registry.languages.shared.syntax import words
from fn_registry.refactor.javascript.graph import Graph, Loaded
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.shared.refusal import Cause, RefusalError

_OF_ANY_FRAMEWORK = re.compile(
    r"""(?:^|/)app/(?:.*/)?(?:page|layout|route|loading|not-found|template|global-error)$
    |(?:^|/)(?:pages/api|netlify/functions|supabase/functions)/(?!_)|/\+[\w.@()]+$
    |\.(?:stories|story|config|setup)$|(?:^|/)(?:\.\w+rc|gatsby-\w+|[gG](?:ulp|runt)file)$""",
    re.VERBOSE,
)
_ROUTED = {
    "next": r"(?:src/)?(?:pages/|(?:middleware|proxy|instrumentation[\w-]*)$"
    r"|app/(?:.*/)?(?:error|default|sitemap|robots|manifest|[\w-]*(?:icon|-image))$)",
    "nuxt": r"(?:app/)?(?:server|middleware|plugins|composables|utils)/",
    **dict.fromkeys(("astro", "gatsby"), r"src/pages/"),
    "expo-router": r"(?:src/)?app/",
    **dict.fromkeys(
        ("@remix-run/react", "@react-router/dev", "@tanstack/react-router", "@solidjs/start"),
        r"(?:app|src)/(?:routes/|root$|entry\.)",
    ),
}
_SCRIPTS = words("script scripts bin .github")
_SIDES = _SCRIPTS | words("""server backend client frontend browser electron renderer preload worker
    workers edge public static docs tools""")
_SHARED = FOR_HELPERS | {"lib", "libs", "core"}
_VARIANTS = r"\.(server|client|browser|node|native|ios|android|web|worker)$"


def has_meaningful_exports(graph: Graph, path: str) -> bool:
    package, stem = graph.package(path), stem_of(path)
    inside = stem.removeprefix(package.folder).lstrip("/")
    routed = (rule for name, rule in _ROUTED.items() if package.depends_on(name))
    if _OF_ANY_FRAMEWORK.search(stem) or any(re.match(rule, inside) for rule in routed):
        return True
    return "use server" in graph.loading(path).directives


def require_importable(graph: Graph, module: Outline) -> None:
    path, text = module.path, module.file.text
    if module.file.language.is_suite(path, text) and module.statements:
        raise RefusalError(Cause.TESTS, f"{path} holds test cases, which an import would run")
    if has_meaningful_exports(graph, path) or "__mocks__/" in path:
        raise RefusalError(Cause.OUT_OF_REACH, f"a framework gives the exports of {path} a meaning")
    if text.startswith("#!") or (module.statements and not module.exports):
        raise RefusalError(Cause.SCRIPT, f"{path} is run, and is no module to import")
    _require_no_sample(path)


def _require_no_sample(path: str) -> None:
    if kind := stand_alone.kind_of(path, lambda _: False)[0]:
        raise RefusalError(Cause.SCRIPT, f"{path} is among {kind}, which stand alone")


def require_neighbourly(graph: Graph, ours: Outline, home: str, loaded: Loaded) -> None:
    """Refuses a first import across a line that the project seems to keep."""
    path, text = ours.path, ours.file.text
    _require_no_sample(path)
    is_script = text.startswith("#!") or not _SCRIPTS.isdisjoint(path.split("/")[:-1])
    is_set_apart = re.search(r"\.config$|(?:^|[./-])(?:sw|worker|preload)$", stem_of(path))
    is_alone = len(loaded.importers) == 1 and (is_script or is_set_apart)
    if is_alone or re.search(r"typeof (?:module|exports|define)\b|\bimportScripts\(", text):
        raise RefusalError(Cause.SCRIPT, f"{path} stands alone, and imports none of the project")
    if graph.package(path).folder != graph.package(home).folder:
        return
    variant = re.search(_VARIANTS, stem_of(home))
    if variant and not stem_of(path).endswith(variant[0]):
        raise RefusalError(Cause.BUILD, f"{home} is only for the {variant[1]} build")
    for folder in _apart(path, home):
        if not any(file.startswith(f"{folder}/") for file in loaded.importers):
            raise RefusalError(Cause.BUILD, f"{path} loads nothing from {folder}/ so far")
    if home.endswith("sx") and not path.endswith("sx") and not languages.is_test(path):
        reason = f"{path} would come to depend on the components in {home}"
        raise RefusalError(Cause.DEPENDENCY, reason)


def _apart(path: str, home: str) -> list[str]:
    """The folders above `home` that may be built or shipped without `path`."""
    common = posixpath.commonpath([posixpath.dirname(path), posixpath.dirname(home)])
    ours, theirs = (one[len(common) :].lstrip("/").split("/")[:-1] for one in (path, home))
    is_from_a_side = bool(ours) and ours[0] in _SIDES
    return [
        posixpath.join(common, *theirs[: depth + 1])
        for depth, name in enumerate(theirs)
        if name in _SIDES or (is_from_a_side and not depth and name not in _SHARED)
    ]
