"""The copies that a change takes out, found by judging the change backwards."""

from fn_registry import languages
from fn_registry.core.action import Change
from fn_registry.match.code.difference import difference
from fn_registry.match.code.finding import Finding
from fn_registry.match.code.sources import InGit
from fn_registry.match.judge import Judge
from fn_registry.store.reader import Entry, Index


def of(index: Index, changes: list[Change], in_git: InGit) -> list[Finding]:
    """Their lines are those from before the change."""
    losing = [one for one in changes if one.old and difference(one.old, one.new)[1]]
    backwards = [Change(one.path, one.new, one.old) for one in losing]
    before = {change.path: change.old for change in changes}
    found, moved = [], set()
    for finding in Judge(index).written(backwards, None, in_git).to_tell(backwards):
        kept = finding.existing[0]
        # The first that is like a new function has only moved there.
        if kept.id not in moved and kept.path in before and _is_new(kept, before[kept.path]):
            moved.add(kept.id)
        else:
            found.append(finding)
    return found


def _is_new(entry: Entry, old_text: str) -> bool:
    file = languages.parse(entry.path, old_text)
    return not file or all(definition.symbol != entry.symbol for definition in file.definitions)
