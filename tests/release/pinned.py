"""Each release as record.py stored it."""

import gzip
import json
import shlex
import sys
import time
from pathlib import Path

import pytest

import fn_registry
from tests.release import archive
from tests.support import FN, Project

DUMP = "dump_database_bash_db"
INLINE_DUMP = "pg_dump --no-owner shop | gzip > shop.sql.gz"


class Release:
    def __init__(self, version):
        self.version = version
        self.folder = Path(__file__).with_name(version)
        self.interface = json.loads(self.read("interface.json"))
        self.state = json.loads(self.read("state.json"))

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def restore(self, root):
        """The repository just after an upgrade in place: the record leads to today's code."""
        project, text = Project.create(root), self.read("repository.txtar")
        package = Path(fn_registry.__file__).parent
        for name, place in {"FN": FN, "PYTHON": sys.executable, "PACKAGE": package}.items():
            text = text.replace(f"@{name}@", shlex.quote(str(place)))
        archive.unpack(text, project.root)
        index = gzip.decompress((self.folder / "registry.db.gz").read_bytes())
        project.write({".fn/registry.db": index})
        archive.shift_log(project.root, int(time.time()) - self.state["time"] - 60)
        project.commit()
        return project


RELEASES = [
    Release(path.parent.name) for path in sorted(Path(__file__).parent.glob("*/state.json"))
]


def each_with(has):
    """Runs a test only for the releases that had what it is about."""
    chosen = list(filter(has, RELEASES))
    return pytest.mark.parametrize("release", chosen, ids=[release.version for release in chosen])
