"""A repository's few main areas, which are the groups of found functions."""

import heapq
from collections import Counter
from collections.abc import Iterable

from fn_registry.core.names import slug

MAX_AREAS = 12
_ROOT, _OTHER = "root", "other"

# Folders that only hold areas. They are split sooner, and name an area only as a last resort.
_CONTAINERS = {"src", "lib", "libs", "pkg", "internal", "packages", "apps", "crates", "modules"}
_DOMINANT_SHARE = 0.5  # of all functions: an area this big is split
_CONTAINER_SHARE = 0.25
_MIN_TO_SPLIT = 25  # fewer functions than this fit one page
_MIN_SHARE = 0.01  # a smaller part stays in the area that was split

_Folder = tuple[str, ...]


def areas(paths: Iterable[str]) -> dict[str, str]:
    """The group of each path. A path is given once for each function in it."""
    counts = Counter(paths)
    sizes: Counter[_Folder] = Counter()
    for path, count in counts.items():
        sizes[_folder(path)] += count
    area_of = _split(sizes)
    names = _names(_largest(_totals(area_of, sizes)))

    def name(path: str) -> str:
        area = area_of[_folder(path)]
        while len(area) > 1 and area not in names:
            area = area[:-1]
        return names.get(area, _OTHER)

    return {path: name(path) for path in counts}


def _folder(path: str) -> _Folder:
    return tuple(path.split("/")[:-1])


def _totals(area_of: dict[_Folder, _Folder], sizes: Counter[_Folder]) -> Counter[_Folder]:
    totals: Counter[_Folder] = Counter()
    for folder, area in area_of.items():
        totals[area] += sizes[folder]
    return totals


def _split(sizes: Counter[_Folder]) -> dict[_Folder, _Folder]:
    """Each folder's area: its top folder, or a deeper one while that holds too much."""
    area_of = {folder: folder[:1] for folder in sizes}
    total = sizes.total()
    while True:
        totals = _totals(area_of, sizes)
        deeper = {
            folder: folder[: len(area) + 1]
            for folder, area in area_of.items()
            if area != folder and _is_too_big(area, totals[area], total)
        }
        if not deeper:
            return area_of
        area_of |= deeper


def _is_too_big(area: _Folder, size: int, total: int) -> bool:
    share = _CONTAINER_SHARE if area[-1] in _CONTAINERS else _DOMINANT_SHARE
    return size >= _MIN_TO_SPLIT and size > share * total


def _largest(totals: Counter[_Folder]) -> list[_Folder]:
    """The areas left when the smallest have joined their parents or, at the top, the rest."""
    floor = _MIN_SHARE * totals.total()
    queue = [(size, area) for area, size in totals.items() if area]
    heapq.heapify(queue)
    were_split = {area[:1] for area in totals if len(area) > 1}
    has_rest = False
    while queue:
        size, area = heapq.heappop(queue)
        is_crowded = len(totals) + has_rest > MAX_AREAS
        if totals.get(area) != size or not (is_crowded or (len(area) > 1 and size < floor)):
            continue
        if area in were_split:  # it collects its small parts
            continue
        del totals[area]
        if parent := area[:-1]:
            totals[parent] += size
            heapq.heappush(queue, (totals[parent], parent))
        else:
            has_rest = True
    return sorted(totals)


def _names(folders: list[_Folder]) -> dict[_Folder, str]:
    """Each folder's own name, or its whole path where two would be the same."""

    def spelt(parts: _Folder) -> str:
        name = "_".join(map(slug, parts))[-80:].lstrip("_") or _ROOT
        # The index of the pages is README.md, and some file systems ignore case.
        return f"{name}_folder" if name == "readme" else name

    short = {
        folder: spelt(tuple(part for part in folder if part not in _CONTAINERS)[-1:] or folder)
        for folder in folders
    }
    taken = Counter(short.values())
    return {folder: name if taken[name] == 1 else spelt(folder) for folder, name in short.items()}
