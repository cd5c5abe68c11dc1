"""What a new shell function starts with, where more is known than its name."""

from dataclasses import dataclass

from fn_registry.core.errors import FnError
from fn_registry.shell import outline


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    body: str
    params: tuple[tuple[str, str], ...]  # name, description
    takes_more: bool  # the body passes further arguments on
    arguments: tuple[str, ...]  # for the example
    secrets: tuple[str, ...]  # the environment variables that it needs
    replaces: tuple[str, ...]
    programs: tuple[str, ...]  # the main one first
    pattern: str = ""  # the job in one line
    withheld: tuple[str, ...] = ()  # the parameters that stand for constant text
    recorded_at: str = ""  # the transcript and line of the call that it follows; not for a file


def require_one_function(source: str, name: str) -> None:
    """`fn run` sources the file, so none of a recorded command may end up outside the function."""
    try:
        found = outline.outline(source)
        spans = [span for span in found.functions if span.name == name]
        if spans and not source[spans[0].end :].strip():
            return
    except outline.ShellSyntaxError:
        pass
    raise FnError("these commands do not fit into a function; write it without `--from-gap`")
