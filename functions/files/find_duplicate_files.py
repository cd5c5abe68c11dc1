import hashlib
import os
import stat
from collections import defaultdict
from collections.abc import Iterator


def find_duplicate_files(folder: str = ".", min_bytes: int = 1) -> list[list[str]]:
    """Group the files under `folder` that have identical content, largest first."""
    if min_bytes < 0:
        raise ValueError(f"min_bytes cannot be negative: {min_bytes}")
    by_size: dict[int, list[str]] = defaultdict(list)
    for path, size in _distinct_files(folder):
        if size >= min_bytes:
            by_size[size].append(path)

    by_digest: dict[bytes, list[str]] = defaultdict(list)
    for _, paths in sorted(by_size.items(), reverse=True):
        if len(paths) > 1:
            for path in sorted(paths):
                with open(path, "rb") as file:
                    by_digest[hashlib.file_digest(file, "sha256").digest()].append(path)
    return [paths for paths in by_digest.values() if len(paths) > 1]


def _distinct_files(folder: str) -> Iterator[tuple[str, int]]:
    """Yield each regular file and its size once: a link is not a second copy."""
    seen: set[tuple[int, int]] = set()
    for parent, folders, names in os.walk(folder, onerror=_raise):
        folders[:] = sorted(name for name in folders if name != ".git")
        for name in sorted(names):
            path = os.path.join(parent, name)
            info = os.lstat(path)
            if stat.S_ISREG(info.st_mode) and (info.st_dev, info.st_ino) not in seen:
                seen.add((info.st_dev, info.st_ino))
                yield path, info.st_size


def _raise(error: OSError) -> None:
    raise error
