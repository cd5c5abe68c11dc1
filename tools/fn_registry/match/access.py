"""What stands between the reader and a definition that is not public."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry


def advice(entry: Entry) -> str:
    """Empty for one that any code may use."""
    if entry.card:
        return ""
    if entry.visibility == "local":
        return f"nested in {entry.owner or 'a function'}: move it out to call it from elsewhere"
    if entry.is_test_helper:
        reach = "that may import it" if entry.visibility == "public" else "beside it"
        return f"a test helper: only for tests {reach}; move it to use it elsewhere"
    if entry.visibility == "public":
        return ""
    if entry.visibility == "package":
        return "private to its package: call it from there, or export it"
    if entry.owner:
        return f"private to {entry.owner}: call it from there, or make it public"
    return "private to its file: call it from there, or export it or move it to a shared module"
