"""The MCP server. No tool runs a function: that would go around the client's shell permissions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from fn_registry import __version__
from fn_registry.api import Registry
from fn_registry.clients.shared.hook_file import SERVER
from fn_registry.core.errors import FnError
from fn_registry.mcp import project
from fn_registry.mcp.transport import Server

Folder = Annotated[
    str, Field(description="Your current folder, if it is in another worktree than at the start.")
]


def serve() -> None:
    server = Server(SERVER, version=__version__, log_level="WARNING")
    for tool in (fn_search, fn_show, fn_list, fn_check, fn_merge_plan):
        server.add_tool(tool, annotations=ToolAnnotations(read_only_hint=True))
    server.add_tool(fn_create_function, annotations=ToolAnnotations(destructive_hint=False))
    server.serve()


def fn_search(
    query: Annotated[str, Field(description="A shell command, some code, or a few words.")],
    top: Annotated[int, Field(ge=1, le=50)] = 3,
    cwd: Folder = "",
) -> dict[str, Any]:
    """Find this repository's functions that already do a job. Search before writing a helper."""
    with _registry(cwd) as registry:
        answer = registry.search(query.encode(errors="replace").decode(), top=top)
        answer.require_words()
        return answer.as_json()


def fn_show(
    id: Annotated[str, Field(description="An id, or a name that is unique.")], cwd: Folder = ""
) -> dict[str, Any]:
    """Everything about one function: how to call it, its parameters, example and source."""
    with _registry(cwd) as registry:
        return registry.function(id).as_json()


def fn_list(
    group: str = "",
    offset: Annotated[int, Field(ge=0)] = 0,
    limit: Annotated[int, Field(ge=1, le=500)] = 100,
    cwd: Folder = "",
) -> dict[str, Any]:
    """List the functions, or those of one group, a page at a time."""
    with _registry(cwd) as registry:
        functions = registry.functions(group or None)
    keys = ("id", "description", "signature", "path", "usage")
    return {
        "total": len(functions),
        "groups": sorted({name for function in functions for name in function.groups}),
        "functions": [{key: getattr(f, key) for key in keys} for f in functions[offset:][:limit]],
    }


def fn_check(
    base: Annotated[str, Field(description="A branch or commit; by default HEAD.")] = "",
    paths: tuple[str, ...] = (),
    cwd: Folder = "",
) -> dict[str, Any]:
    """Find code in your change that this repository already has. Check before you finish."""
    with _registry(cwd) as registry:
        return registry.check(paths, base=base).as_json()


def fn_merge_plan(
    paths: Annotated[tuple[str, ...], Field(description="PATH, or PATH:LINE for one group.")] = (),
    base: Annotated[str, Field(description="A branch or commit; by default HEAD.")] = "",
    all: Annotated[bool, Field(description="The copies that stand, not your change's.")] = False,
    into: Annotated[str, Field(description="The file to keep them in.")] = "",
    limit: Annotated[int, Field(ge=1, le=200, description="How many plans.")] = 10,
    cwd: Folder = "",
) -> dict[str, Any]:
    """What `fn merge` would remove, as a diff, and a plan for each group that it would leave."""
    with _registry(cwd) as registry:
        found = registry.merge(paths, base=base, all=all, into=into, dry_run=True).as_json()
    return found | {"left": found["left"][:limit], "total_left": len(found["left"])}


def fn_create_function(
    name: Annotated[str, Field(description="snake_case, with a verb and an object.")],
    lang: Annotated[str, Field(description="Such as bash, py, go or ts.")],
    domain: Annotated[str, Field(description="One word for its area, such as infra.")],
    description: Annotated[str, Field(description="One sentence on what it does.")],
    tags: tuple[str, ...] = (),
    force: Annotated[bool, Field(description="Even if it looks like a duplicate.")] = False,
    cwd: Folder = "",
) -> dict[str, Any]:
    """Write a new function's card and source skeleton. Then write its body in the file `path`."""
    with _registry(cwd) as registry:
        return registry.create(name, lang, domain, description, tags, force).as_json()


@contextmanager
def _registry(cwd: str) -> Iterator[Registry]:
    """An expected failure reaches the model as its message."""
    try:
        yield Registry(project.folder(cwd))
    except FnError as error:
        raise ToolError(str(error)) from error
