"""Keeps in the index the commands that the instruction files tell an agent to type."""

from collections.abc import Collection

from fn_registry.clients.shared import instructions
from fn_registry.core.tree import Tree
from fn_registry.shell import jobs, parser
from fn_registry.sources import instructed_commands
from fn_registry.store.writer import Store

_FILES = (
    *("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md"),
    ".github/copilot-instructions.md",
)
_ORIGIN = "//instructions"  # stands for all of them, and is no file's path
_MAX_CHARS = 200_000  # of each file
_MAX_JOBS = 2000


def sync(store: Store, tree: Tree, edited: Collection[str]) -> None:
    is_current = _ORIGIN in store.dependents(_FILES) - store.dependents(edited)
    if is_current:
        return
    texts: dict[str, str] = {}

    def read(path: str) -> str | None:
        if path not in _FILES and not tree.exists(path):
            return None
        text = tree.text_if_any(path)
        if (target := tree.repo.inside(path)) in tree.paths:
            tree.consulted.add(target)  # a link's own stamp does not show an edit
        texts[path] = instructed_commands.outside_blocks(text[:_MAX_CHARS])
        return texts[path] or None

    tree.consulted = set()
    paths = instructions.with_imports(read, _FILES)
    told = dict.fromkeys(each for path in paths for each in instructed_commands.told(texts[path]))
    commands = (command for text in told for command in parser.commands(text))
    found = (jobs.read(command.words, command.values, "", "") for command in commands)
    store.set_instructed([job for job in found if job][:_MAX_JOBS])
    store.set_reading(_ORIGIN, tree.consulted, [])
