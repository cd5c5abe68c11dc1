"""Where a query stands: the functions that it has at hand, and those it could use. Hook path."""

from __future__ import annotations

from fn_registry import tasks
from fn_registry.languages.shared import reach
from fn_registry.terms.passage import CALL, PROSE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry, Index
    from fn_registry.terms.passage import Passage

_AROUND_PATHS = str.maketrans(dict.fromkeys("'\"<>();,=&|", " "))


class Setting:
    def __init__(
        self, index: Index, text: str, tool: str, lang: str, file_path: str, folder: str
    ) -> None:
        self._index, self.text, self.tool, self.lang = index, text, tool, lang
        self.file_path, self.folder = file_path, folder
        self.used = self._used(lang) if lang != PROSE else []

    def _used(self, lang: str) -> list[Entry]:
        from fn_registry.match import uses
        from fn_registry.shell import parser

        if self.file_path or lang != "bash":
            return uses.in_code(self._index, self.text, self.file_path)
        return uses.in_commands(self._index, parser.commands(self.text), self.folder)

    def has_at_hand(self, entry: Entry) -> bool:
        in_own_file = bool(self.file_path) and self.file_path in (entry.path, entry.card)
        is_named = self.tool == "Bash" and self._names_file(entry.path)
        return in_own_file or is_named or any(entry.id == used.id for used in self.used)

    def _names_file(self, path: str) -> bool:
        """As a command does that edits or rewrites the function's own source."""
        if path.rpartition("/")[2] not in self.text:
            return False
        from fn_registry.shell import folders, parser

        placed = folders.placed(self._index.root, parser.commands(self.text), self.folder)
        visited = {folder for _, folder in placed}
        typed = [word.removeprefix("./") for word in self.text.translate(_AROUND_PATHS).split()]
        named = (word for word in typed if word.endswith(path.rpartition("/")[2]))
        return any(f"/{at}/{word}".endswith(f"/{path}") for word in named for at in visited)

    def can_reach(self, entry: Entry, lang: str) -> bool:
        if entry.kind == "missing":
            return False
        if lang == PROSE:
            return True
        # Found methods and classes resemble their siblings by design; code calls no script.
        by_design = ("method", "class", "script" if self.file_path and lang != "bash" else "")
        # A test repeats its subject's words, and other tests' data.
        if not entry.card and (entry.kind in by_design or reach.is_test(self.file_path)):
            return False
        if tasks.holds_shell(self.file_path):
            return reach.can_use(entry, f"{self.file_path}.sh")
        if self.file_path:
            return reach.can_use(entry, self.file_path)
        return reach.can_run(entry, lang)


def is_called_in(passage: Passage, entry: Entry) -> bool:
    """By name alone, since an edit comes without its imports. One plain word could be anyone's."""
    name = entry.symbol.rpartition(".")[2]
    return CALL + name.lower() in passage.actions and ("_" in name or not name[1:].islower())
