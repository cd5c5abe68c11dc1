"""A repository's few main areas, which are the groups of found functions."""

from collections import Counter
from collections.abc import Iterable

from fn_registry.sources.names import slug

MAX_AREAS = 12
_ROOT, _OTHER = "root", "other"

# Folders that only hold areas. They are left out of a name where it stays unique without them.
_CONTAINERS = {"src", "lib", "libs", "pkg", "internal", "packages", "apps", "crates", "modules"}
_DOMINANT_SHARE = 0.5  # of all functions: an area this big is split
_MIN_TO_SPLIT = 25  # fewer functions than this fit one page
_MIN_SHARE = 0.01  # a smaller part stays in the area that was split

_Folder = tuple[str, ...]


def areas(paths: Iterable[str]) -> dict[str, str]:
    """The group of each path. A path is given once for each function in it."""
    counts = Counter(paths)
    sizes: Counter[_Folder] = Counter()
    for path, count in counts.items():
        sizes[_folder(path)] += count
    area_of = {folder: folder[:1] for folder in sizes}
    split: set[_Folder] = {()}
    while area := _next_to_split(_totals(area_of, sizes), split):
        split.add(area)
        for folder in sizes:
            if area_of[folder] == area:
                area_of[folder] = folder[: len(area) + 1]
    kept = _keep_largest(area_of, sizes)
    names = _names(sorted({area for area in kept.values() if area is not None}))
    return {
        path: _OTHER if (area := kept[_folder(path)]) is None else names[area] for path in counts
    }


def _folder(path: str) -> _Folder:
    return tuple(path.split("/")[:-1])


def _totals(area_of: dict[_Folder, _Folder], sizes: Counter[_Folder]) -> Counter[_Folder]:
    totals: Counter[_Folder] = Counter()
    for folder, area in area_of.items():
        totals[area] += sizes[folder]
    return totals


def _next_to_split(totals: Counter[_Folder], split: set[_Folder]) -> _Folder:
    for area, size in sorted(totals.items()):
        is_dominant = size > _DOMINANT_SHARE * totals.total()
        if (
            area not in split
            and size >= _MIN_TO_SPLIT
            and (is_dominant or (area[-1] in _CONTAINERS and size * 4 > totals.total()))
        ):
            return area
    return ()


def _keep_largest(
    area_of: dict[_Folder, _Folder], sizes: Counter[_Folder]
) -> dict[_Folder, _Folder | None]:
    """Folds the smallest areas into their parents, and at the top into one for the rest."""
    totals = _totals(area_of, sizes)
    moved: dict[_Folder, _Folder | None] = {}
    rest = 0
    floor = _MIN_SHARE * totals.total()
    for area in sorted(totals, key=lambda area: (totals[area], area)):
        is_crowded = len(totals) + rest > MAX_AREAS
        if len(area) > 1 and (is_crowded or totals[area] < floor):
            moved[area] = area[:-1]
            totals[area[:-1]] += totals.pop(area)
        elif is_crowded and area and area not in moved.values():
            moved[area], rest = None, 1
            del totals[area]

    def final(area: _Folder | None) -> _Folder | None:
        while area is not None and area in moved and area not in totals:
            area = moved[area]
        return area

    return {folder: final(area) for folder, area in area_of.items()}


def _names(folders: list[_Folder]) -> dict[_Folder, str]:
    def spelt(parts: Iterable[str]) -> str:
        return "_".join(map(slug, parts))[:80] or _ROOT

    short = {
        folder: spelt([part for part in folder if part not in _CONTAINERS] or folder)
        for folder in folders
    }
    taken = Counter(short.values())
    names = {folder: name if taken[name] == 1 else spelt(folder) for folder, name in short.items()}
    # The index of the pages is README.md, and some file systems ignore case.
    return {
        folder: f"{name}_folder" if name == "readme" else name for folder, name in names.items()
    }
