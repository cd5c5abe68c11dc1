"""Two files from one text, in which «ours¦theirs» marks where they differ."""

import re

from fn_registry import languages
from fn_registry.languages.shared.neighbours import Neighbours
from fn_registry.match.code.relation import Piece
from fn_registry.match.code.trees.comparison import compare

CHOICE = r"(?s)«(.*?)¦(.*?)»"


class Files(Neighbours):
    def __init__(self, texts):
        self.texts = texts

    def exists(self, path):
        return path in self.texts

    def text(self, path, limit=None):
        return self.texts.get(path, "")

    def beside(self, folder, suffixes):
        return [p for p in self.texts if p.rpartition("/")[0] == folder and p.endswith(suffixes)]


def whole(path, text, is_fragment=False):
    """The last function that is called `f` or `g`."""
    file = languages.parse(path, text, is_fragment)
    found = [d for d in file.definitions if d.name.lower() in ("f", "g")][-1]
    return Piece(file, found.line, found.end_line, True, is_fragment)


def related(suffix, text, ours="app/one", theirs="app/two", others=None):
    """It goes past the door, which would hide a crash. A line `-- path` starts another file."""
    text, *rest = re.split(r"\n-- (\S+)\s?", text)
    others = dict(zip(rest[::2], rest[1::2], strict=True)) | (others or {})
    opening = {"php": "<?php\n", "go": "package p\n" * ("package " not in text)}.get(suffix, "")
    texts = {
        f"{ours}.{suffix}": opening + re.sub(CHOICE, r"\1", text) + "\n",
        f"{theirs}.{suffix}": opening + re.sub(CHOICE, r"\2", text) + "\n",
    }
    pieces = [whole(path, code) for path, code in texts.items()]
    return compare(*pieces, Files(texts | others))


def cases(table):
    """Each case starts on a line of its own, with its suffix and the relation that it has."""
    parts = re.split(r"(?m)^(\w+) (same|variant|similar): ?", table)[1:]
    return [(*parts[at : at + 2], parts[at + 2].strip()) for at in range(0, len(parts), 3)]
