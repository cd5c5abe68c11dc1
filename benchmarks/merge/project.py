"""A real project, and the real tools that judge a merge in it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# By tool, its complaints or failing tests, without line numbers: a merge moves lines.
Problems = dict[str, set[str]]


class Project(NamedTuple):
    name: str
    # Given the mirror and an empty scratch folder, it returns the root of the pinned sources.
    prepare: Callable[[Path, Path], Path]
    # It gets that root, and leaves no file there that git does not ignore.
    problems: Callable[[Path], Problems]
