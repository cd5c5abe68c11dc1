"""Which of a build's source sets, such as `main` or `jvmMain`, see which. Hook path."""

import re

from fn_registry.languages.shared.dependencies import would_close_cycle

SOURCE_SET = r"(.*?\bsrc/)(\w+)/(?:java|kotlin)(?:/|$)"

# Kotlin's default hierarchy: how a target's name starts, and the shared sets that it builds on.
_SHARED_BY = (
    (r"(ios|macos|tvos|watchos)|apple", ("apple", "native")),
    (r"(linux|mingw|androidNative)|native", ("native",)),
    (r"(?:js|wasmJs|web)$", ("web",)),
    (r"wasm", ()),
)
_NAME = r"\b(\w+(?:Main|Test))\b"


def of(path: str) -> tuple[str, str]:
    """The `src/` folder that holds the file's source set, and that set's name; "" for none."""
    found = re.match(SOURCE_SET, path)
    return (found[1], found[2]) if found else ("", "")


def is_for_tests(name: str) -> bool:
    return "test" in name.lower()


def sees(own: str, theirs: str, build: str, is_same_project: bool) -> bool:
    """Whether the set `own` is compiled with `theirs`. `build` is the text of the former's."""
    if not own or not theirs or theirs == "commonMain":
        return True
    if is_for_tests(theirs) and not (is_same_project and is_for_tests(own)):
        return theirs == "testFixtures" and is_for_tests(own)
    if theirs in ("main", "testFixtures"):
        return is_same_project or not (own.startswith("common") or _shared(own) is not None)
    if not is_same_project and own in ("main", "test"):  # it takes its own platform's variant
        return theirs == "jvmMain" or (theirs == "androidMain" and "android" in build)
    stated = _stated_parents(build)
    return would_close_cycle(theirs, own, lambda name: [*_parents(name), *stated.get(name, ())])


def _parents(name: str) -> list[str]:
    found = re.fullmatch(r"(\w+?)(?:Unit|Instrumented|Host|Device)?(Main|Test)", name)
    if found is None:
        return []
    shared = [target + found[2] for target in (*(_shared(name) or ()), "common")]
    return [*shared, f"{found[1]}Main"]


def _shared(name: str) -> list[str] | None:
    """None for a set that is not known to be off the JVM."""
    for start, targets in _SHARED_BY:
        if found := re.match(start, re.sub(r"(?:Main|Test)$", "", name)):
            return [*filter(None, found.groups()), *targets]
    return None


def _stated_parents(build: str) -> dict[str, list[str]]:
    """Each `dependsOn` belongs to the set that was named last outside of one."""
    parents: dict[str, list[str]] = {}
    latest = ""
    for parent, named in re.findall(rf"\bdependsOn[ (][^\n;}}]*?{_NAME}|{_NAME}", build):
        latest = named or latest
        parents.setdefault(latest, []).extend([parent] if parent else [])
    return parents
