"""Patterns of paths, as in .gitignore."""

from collections.abc import Callable
from functools import cache

from fn_registry.core.errors import FnError


@cache
def matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    if not patterns:
        return lambda path: False
    import re

    from pathspec import GitIgnoreSpec  # slow to import, and most repositories set no pattern

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except (ValueError, re.error) as error:
        raise FnError(f"{error}; write it as in .gitignore", "fn.toml") from error
