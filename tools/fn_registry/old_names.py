"""Keeps the import paths of earlier releases working. Loaded only when an import fails."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each released module that has moved, and where it is now, both below `fn_registry`.
MOVED = {
    "client.auto_memory": "clients.claude.auto_memory",
    "client.paths": "clients.claude.paths",
    "client.settings": "clients.claude.settings",
    "client.transcripts": "clients.claude.transcripts",
    "config": "core.config",
    "doctor.finding": "core.finding",
    "errors": "core.errors",
    "files": "core.files",
    "function": "core.function",
    "git": "core.git",
    "history": "indexer.history",
    "hooks.conversation": "clients.conversation",
    "index.catalog": "store.catalog",
    "index.fresh": "indexer.fresh",
    "index.ids": "indexer.ids",
    "index.lock": "core.lock",
    "index.past_sources": "indexer.past_sources",
    "index.reader": "store.reader",
    "index.reading": "indexer.reading",
    "index.schema": "store.schema",
    "index.search": "store.search",
    "index.search_writer": "store.search_writer",
    "index.snapshot": "indexer.snapshot",
    "index.staleness": "store.staleness",
    "index.store": "store.writer",
    "index.sync": "indexer.sync",
    "index.update": "indexer.update",
    "install.excludes": "clients.excludes",
    "install.record": "clients.record",
    "invocation": "languages.invocation",
    "launcher": "clients.launcher",
    "listing": "core.listing",
    "markdown": "core.markdown",
    "match.background": "terms.background",
    "match.carriers": "shell.inner_commands",
    "match.code_terms": "terms.code_terms",
    "match.duplicates": "authoring.duplicates",
    "match.intent": "terms.intent",
    "match.passage": "terms.passage",
    "match.passages": "terms.passages",
    "match.reach": "languages.reach",
    "match.shell": "shell.parser",
    "match.shell_syntax": "shell.syntax",
    "match.shell_terms": "terms.shell_terms",
    "match.spanish": "terms.spanish",
    "match.thesaurus": "terms.thesaurus",
    "match.typed": "terms.query_kind",
    "match.uses_in_code": "languages.uses_in_code",
    "match.words": "terms.words",
    "mcp_server": "mcp.server",
    "problems": "core.problems",
    "progress": "core.progress",
    "query": "cli.direct.match",
    "repo": "core.repo",
    "sources.areas": "store.areas",
    "sources.comments": "languages.comments",
    "sources.names": "core.names",
    "sources.preamble": "languages.preamble",
    "sources.python_modules": "languages.python_modules",
    "sources.readers.go": "languages.go",
    "sources.readers.javascript": "languages.javascript",
    "sources.readers.just": "tasks.just",
    "sources.readers.make": "tasks.make",
    "sources.readers.npm": "tasks.npm",
    "sources.readers.python": "languages.python",
    "sources.readers.shell": "languages.shell",
    "sources.references": "render.references",
    "sources.scripts": "languages.scripts",
    "sources.shell_syntax": "shell.outline",
    "sources.syntax_trees": "languages.syntax_trees",
    "sources.tasks": "tasks.definition",
    "sources.tree": "core.tree",
    "sqlite": "store.sqlite",
    "usage.audit": "reports.audit",
    "usage.charts": "reports.charts",
    "usage.checkouts": "reports.checkouts",
    "usage.counts": "usage_log.counts",
    "usage.gaps": "reports.gaps",
    "usage.log": "usage_log.log",
    "usage.recent": "usage_log.recent",
    "usage.report": "reports.report",
    "usage.shapes": "usage_log.shapes",
    "usage.stats": "reports.stats",
    "usage.tables": "reports.tables",
    "usage.vocabulary": "shell.programs",
    "usage.wording": "reports.wording",
    "workspace": "indexer.workspace",
}

# Released modules whose parts went to several places.
SPLIT = {"match.same_commands", "client.hook_entries", "client.hook_protocol", "running.tasks"}


class _Alias:
    """Loads a module by putting the one that it stands for in its place."""

    def __init__(self, target: str) -> None:
        self._target = target

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self._target)


def find_spec(name: str) -> ModuleSpec | None:
    old = name.removeprefix("fn_registry.")
    if old in MOVED:
        return ModuleSpec(name, _Alias(f"fn_registry.{MOVED[old]}"))  # type: ignore[arg-type]
    if any(each.startswith(f"{old}.") for each in MOVED):  # a folder that is gone
        return ModuleSpec(name, None, is_package=True)
    return None
