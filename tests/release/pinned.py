"""Release 0.1.0 as record.py stored it."""

import gzip
import json
import shlex
import sys
import time
from pathlib import Path

import fn_registry
from tests.release import archive
from tests.support import FN, Project

FOLDER = Path(__file__).with_name("0.1.0")
INTERFACE = json.loads((FOLDER / "interface.json").read_text("utf-8"))
STATE = json.loads((FOLDER / "state.json").read_text("utf-8"))

DUMP = "dump_database_bash_db"
INLINE_DUMP = "pg_dump --no-owner shop | gzip > shop.sql.gz"


def restore(root):
    """The repository just after an upgrade in place: the record's paths lead to today's code."""
    project = Project.create(root)
    text = (FOLDER / "repository.txtar").read_text("utf-8")
    places = {"FN": FN, "PYTHON": sys.executable, "PACKAGE": Path(fn_registry.__file__).parent}
    for name, place in places.items():
        text = text.replace(f"@{name}@", shlex.quote(str(place)))
    archive.unpack(text, project.root)
    project.write({".fn/registry.db": gzip.decompress((FOLDER / "registry.db.gz").read_bytes())})
    archive.shift_log(project.root, int(time.time()) - STATE["time"] - 60)
    project.commit()
    return project
