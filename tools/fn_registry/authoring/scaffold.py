"""Writes the card, and for a new function the source skeleton too."""

import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from fn_registry import languages
from fn_registry.authoring import duplicates, naming, nearest
from fn_registry.core import files, git, lock
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.function import Function, make_id
from fn_registry.indexer.workspace import Workspace
from fn_registry.match import access
from fn_registry.render import templates
from fn_registry.shell import outline, quoting
from fn_registry.sources import card_fields, cards
from fn_registry.store import catalog

# Go leaves a file out of the build when its name ends in a platform or in "test".
_GO_BUILD_SUFFIX = re.compile(
    r"_(test|linux|darwin|windows|freebsd|android|ios|js|wasm|amd64|arm64|arm)$"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """What a new shell function starts with, where more is known than its name."""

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


def create(
    workspace: Workspace,
    name: str,
    lang: str,
    domain: str,
    description: str,
    tags: Sequence[str] = (),
    force: bool = False,
    draft: Draft | None = None,
) -> Function:
    lang, domain = languages.canonical(lang), domain.strip().lower()
    function = Function(
        id=make_id(name, lang, domain),
        name=name,
        lang=lang,
        domain=domain,
        description=" ".join(description.split()),
        tags=tuple(tag.strip() for tag in tags if tag.strip()),
        created=date.today().isoformat(),
        path="",
    )
    _check_fields(workspace, function)
    workspace.refresh()
    _check_is_new(workspace, function, force)

    stem = f"{cards.CARDS_DIR}/{domain}/{name}"
    if os.path.lexists(workspace.repo.path(f"{stem}.md")) or (
        lang == "go" and _GO_BUILD_SUFFIX.search(name)
    ):
        stem += f"_{lang}"
    source = stem + languages.SUFFIXES.get(lang, (f".{lang}",))[0]
    env = templates.environment(workspace.repo, workspace.config)
    skeleton = f"new/{lang}.j2" if f"new/{lang}.j2" in env.list_templates() else "new/other.j2"
    if lang in ("bash", "py", *map(languages.canonical, workspace.config.runners)):
        function = replace(function, usage=f"fn run {function.id}")
    if draft:
        example = f"{function.usage} {quoting.join(list(draft.arguments))}".strip()
        given = {"function": function, "draft": draft, "example": example}
        code = templates.render(env, "draft/function.sh.j2", **given)
        card = templates.render(env, "draft/card.md.j2", **given)
        _require_one_function(code, name)
    else:
        code = templates.render(env, skeleton, function=function)
        card = templates.render(env, "card.md.j2", function=function)
    return _register(workspace, function.id, {source: code, f"{stem}.md": card})


def card_for(workspace: Workspace, found: Function) -> Function:
    """Write a card that points at a found function where it is, and keeps its id."""
    if found.card:
        raise FnError(f"{found.id} has this card already; edit it", found.card)
    folder = f"{cards.CARDS_DIR}/{found.domain}"
    path = f"{folder}/{found.name}.md"
    if os.path.lexists(workspace.repo.path(path)):
        path = f"{folder}/{found.id}.md"
    described = replace(found, description=found.description or _placeholder(found))
    env = templates.environment(workspace.repo, workspace.config)
    return _register(
        workspace, found.id, {path: templates.render(env, "card.md.j2", function=described)}
    )


def _placeholder(found: Function) -> str:
    """A card needs a description, and the source has no doc comment."""
    return f"Runs {found.usage}" if found.is_command else found.name.replace("_", " ").capitalize()


def _check_fields(workspace: Workspace, function: Function) -> None:
    if fault := naming.fault(function.name, workspace.config, function.description):
        raise FnError(fault)
    for field, example in (("name", "wait_for_port"), ("lang", "py"), ("domain", "infra")):
        value = getattr(function, field)
        if not card_fields.is_word(value) or (field == "lang" and cards.may_be_card(f".{value}")):
            raise FnError(
                f"the {field} `{value}` cannot be used; give a short word such as `{example}`"
            )
    if fault := naming.domain_fault(function.domain, workspace.config):
        raise FnError(fault)
    if not function.description:
        raise FnError("the description is empty; say in a sentence what the function does")


def _check_is_new(workspace: Workspace, function: Function, force: bool) -> None:
    with workspace.index() as index:
        if same := index.by_id([function.id]):
            raise FnError(f"{function.id} exists already; use or edit it", same[0].path)
        fields = (function.name, function.lang, function.description, function.tags)
        if not force and (similar := duplicates.likely_duplicate(index, *fields)):
            about = similar.description or similar.usage
            if advice := access.advice(similar):
                about = f"{similar.path}:{similar.line}, {advice}"
            refusal = (
                f"likely a duplicate of {similar.id} ({about});"
                " use that one, or add --force if the job is another"
            )
            others = nearest.as_lines(nearest.to(index, function, besides=similar.id))
            raise FnError("\n".join([refusal, "Also near:", *others]) if others else refusal)


def _register(workspace: Workspace, function_id: str, texts: dict[str, str]) -> Function:
    repo = workspace.repo
    with lock.acquire(repo) as held:
        for path in texts:
            if os.path.lexists(repo.path(path)):
                raise FnError(
                    "fn will not overwrite this file; move it, or choose another name", path
                )
            if repo.inside(path) is None:
                raise FnError("a link leads this path out of the repository", path)
        for path in git.ignored(repo, texts):
            raise FnError(
                "git ignores this path, so it would not be indexed; mend .gitignore", path
            )
        with files.tentatively(repo, [Edit(path, None, text) for path, text in texts.items()]):
            held.close()  # the indexer takes it
            return _indexed(workspace, function_id, texts)


def _indexed(workspace: Workspace, function_id: str, paths: Collection[str]) -> Function:
    for problem in workspace.refresh().problems:
        if problem.path in paths and problem.severity == "error":
            raise FnError(f"{problem.message}. Nothing was written", problem.path, problem.line)
    with workspace.index() as index:
        return catalog.find(index, function_id)


def _require_one_function(source: str, name: str) -> None:
    """`fn run` sources the file, so none of a recorded command may end up outside the function."""
    with suppress(outline.ShellSyntaxError):
        found = outline.outline(source)
        spans = [span for span in found.functions if span.name == name]
        if spans and not source[spans[0].end :].strip():
            return
    raise FnError("these commands do not fit into a function; write it without `--from-gap`")
