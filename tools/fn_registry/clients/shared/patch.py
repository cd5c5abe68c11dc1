"""Reads the patches that agents write: `apply_patch`'s format, and unified diffs. Hook path."""

from fn_registry.core.action import Change


def changes(patch: str) -> list[Change]:
    """A whole file for each one added or deleted, and a part for each hunk of the others."""
    sections: list[tuple[str, str, list[str]]] = []
    for line in patch.replace("\r\n", "\n").split("\n"):
        verb, is_header, path = line.removeprefix("*** ").partition(" File: ")
        if line.startswith("*** "):
            if is_header:
                sections.append((verb, path.strip(), []))
            elif line.startswith("*** End Patch"):
                break
        elif sections:
            sections[-1][2].append(line)
    found = []
    for verb, path, lines in sections:
        if verb == "Update":
            found += hunks(path, lines)
        else:
            found.append(Change(path, "", _side(lines, ("+",))))
    return found


def hunks(path: str, lines: list[str]) -> list[Change]:
    groups: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@@"):
            groups.append([])
        else:
            groups[-1].append(line)
    # Models leave out the space before an empty line of context.
    sides = ((_side(group, (" ", "", "-")), _side(group, (" ", "", "+"))) for group in groups)
    return [Change(path, old, new, whole=False) for old, new in sides if old != new]


def _side(lines: list[str], signs: tuple[str, ...]) -> str:
    return "".join(f"{line[1:]}\n" for line in lines if line[:1] in signs)
