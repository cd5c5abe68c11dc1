"""Edits that take several steps, each on the file as the last one left it."""

import re
from collections.abc import Callable

from fn_registry.refactor.javascript import callers, comments, importing, loading, outline, style
from fn_registry.refactor.javascript.graph import Loaded
from fn_registry.refactor.javascript.importing import Wanted
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.javascript.reach import Reach
from fn_registry.refactor.javascript.style import Style
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.trees import walk


class Editor:
    """Of one file. It remembers how that was written, and what it loaded, before the edits."""

    def __init__(
        self, draft: Draft, reach: Reach, module: Outline, look: Style | None = None
    ) -> None:
        self._draft, self._reach, self.path = draft, reach, module.path
        self.look = look or style.of(draft, module)
        self._keyword = module.keyword
        self._bracketed = _bracketed(module)
        self._loaded: Loaded = reach.graph.loaded(module.path)

    @property
    def module(self) -> Outline:
        return outline.of(self._draft.editable(self.path))

    def add_import(self, wanted: Wanted, keyword: str, last: bool = False) -> None:
        self._draft.edit(self.path, importing.added(self.module, self.look, keyword, wanted, last))

    def finish(self, wanted: Wanted | None, keyword: str, used: list[str]) -> None:
        """Adds the import where it leaves the order of loading alone, and drops unused names."""

        def with_import(last: bool) -> None:
            if wanted:
                self.add_import(wanted, keyword, last)
            self.prune(used)
            if self._keyword == "import" and not self.module.keyword:
                raise RefusalError(Cause.BUILD, f"{self.path} would no longer be a module")
            self.require_undisturbed()

        _first_that_works(self._draft, lambda: with_import(False), lambda: with_import(True))

    def require_undisturbed(self) -> None:
        if _bracketed(self.module) < self._bracketed:
            reason = f"for want of a semicolon, two statements of {self.path} would become one"
            raise RefusalError(Cause.LAYOUT, reason)
        self._reach.require_same_loading(self.path, self._loaded)

    def is_global(self, name: str) -> bool:
        """Whether the file is a classic script, and another one has that name too."""
        return not self._keyword and self._draft.mentioning(name) != [self.path]

    def prune(self, used: list[str]) -> None:
        """Of these names, those that are private and no longer used, and then what they used."""
        pending = list(used)
        while pending:
            module, name = self.module, pending.pop(0)
            if module.uses(name) or module.exported_as(name) or self._is_implied(module, name):
                continue
            if name in module.imported:
                change = importing.dropped(module, self.look, *module.imported[name])
                self._draft.edit(self.path, [change])
            elif len(found := module.declarations.get(name, [])) == 1 and not self.is_global(name):
                statement = found[0]
                if outline.declared_by(statement) == [name] and not loading.acts(module, statement):
                    pending += module.needs(statement)
                    self._draft.edit(self.path, [comments.deletion(module, statement)])

    def _is_implied(self, module: Outline, name: str) -> bool:
        """JSX may be compiled to calls of it, and JavaScript has its types in comments."""
        text = module.file.text
        if name in ("React", "h") and has_classic_jsx(self._reach, module.path):
            return any(node.type.startswith("jsx") for node in walk(module.root))
        in_a_type = rf"@\w+ *\{{[^}}\n]*\b{re.escape(name)}\b"
        return "js" in module.path.rpartition(".")[2] and bool(re.search(in_a_type, text))


def has_classic_jsx(reach: Reach, path: str) -> bool:
    return str(reach.graph.settings(path).options.get("jsx", "react")) == "react"


def _bracketed(module: Outline) -> int:
    """How many statements could also be read as the rest of the one before."""
    return sum(module.source.startswith(callers.RUNS_ON, n.start_byte) for n in module.statements)


def _first_that_works(draft: Draft, first: Callable[[], None], second: Callable[[], None]) -> None:
    try:
        with draft.attempt():
            first()
    except RefusalError:
        second()
