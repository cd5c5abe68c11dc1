"""What discovery passed over and why, in a line or two."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterable

from fn_registry import languages
from fn_registry.core import listing
from fn_registry.core.config import Config
from fn_registry.core.repo import Repo
from fn_registry.core.text import without_controls
from fn_registry.sources import discovery, exclusions, readers

_NAMED = 4
# Source files, going by GitHub's Linguist, in languages that `languages` has no row for.
_OTHER_CODE = frozenset(
    """
    .adb .asm .astro .awk .bat .bats .cgi .cjsx .clj .cljc .cljs .cmd .cob .coffee .cr .cshtml .cu
    .cuh .d .dart .el .elm .erb .erl .ex .exs .f .f90 .f95 .fish .fs .fsx .gd .gleam .gradle .groovy
    .hrl .hs .hx .ino .ipynb .jl .jsp .lisp .m .ml .mli .mm .mojo .nim .nix .nu .odin .pas .pm .psm1
    .purs .pxd .pyw .pyx .qmd .r .rake .razor .res .rkt .rmd .sc .scala .scm .sol .sv .svelte .tcl
    .v .vala .vb .vbs .vhd .vim .zig .zsh
    """.split()  # noqa: SIM905
)
_NAMED_AS_CODE = ("Jenkinsfile", "Rakefile", "Snakefile", "Vagrantfile")
_OWN_PLUGIN = ".opencode/plugins/fn.js"


def is_source(path: str) -> bool:
    """By its name, whether or not fn reads its language."""
    name = posixpath.basename(path)
    suffix = posixpath.splitext(name)[1].lower()
    is_known = bool(suffix) and bool(languages.of_path(name))
    return is_known or suffix in _OTHER_CODE or name in _NAMED_AS_CODE


def summary(repo: Repo, config: Config) -> list[str]:
    """At most two lines; none where nothing was left out. The user's own `exclude` is no news."""
    if not config.discover:
        return []
    tracked, untracked = listing.list_files(repo)
    paths = {p for p in tracked | untracked if not discovery.is_included(p, config.exclude)}
    lines = (_by_rule(paths, config), _without_reader(paths))
    return [without_controls(line) for line in lines if line]


def _by_rule(paths: Collection[str], config: Config) -> str:
    places: Counter[str] = Counter()
    tests = 0
    for path in paths:
        if path == _OWN_PLUGIN or not languages.is_read_by_name(path):
            continue
        why, folder = exclusions.reason(path)
        if not why and (folder := exclusions.samples_folder(path, paths.__contains__)):
            why = "examples"
        if not why or why == exclusions.SETUP or discovery.is_included(path, config.include):
            continue
        # Nobody misses their tests, but a `spec/` might hold a product's own code.
        if why == exclusions.TESTS and (not folder or "test" in posixpath.basename(folder).lower()):
            tests += 1
        else:
            places[f"in {folder}/ ({why})" if folder else why] += 1
    ranked = sorted(places, key=lambda place: (-places[place], place))
    counts = [(places[place], place) for place in ranked[:_NAMED]]
    counts += [(sum(places[place] for place in ranked[_NAMED:]), "elsewhere"), (tests, "for tests")]
    listed = ", ".join(f"{count} {place}" for count, place in counts if count)
    total = _files(places.total() + tests)
    return listed and f"Left out {total}: {listed}. `include` in fn.toml brings them back."


def _without_reader(paths: Iterable[str]) -> str:
    suffixes: Counter[str] = Counter()
    for path in paths:
        has_functions = is_source(path) and languages.of_path(path) != "sql"
        if has_functions and not readers.may_read(path) and not exclusions.reason(path)[0]:
            suffixes[posixpath.splitext(path)[1].lower()] += 1
    if not suffixes:
        return ""
    ranked = sorted(suffixes, key=lambda suffix: (-suffixes[suffix], suffix))
    named = ", ".join(f"{suffixes[suffix]} {suffix}" for suffix in ranked[:_NAMED])
    more = ", …" if ranked[_NAMED:] else ""
    return (
        f"Not read: {_files(suffixes.total())} in a language that fn has no reader for"
        f" ({named}{more}). A card describes a function in any language."
    )


def _files(count: int) -> str:
    return f"{count} source file{'' if count == 1 else 's'}"
