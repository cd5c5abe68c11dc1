"""Two scripted weeks of work, small enough to count by hand."""

from fn_registry.usage_log import log
from tests.support import card

DUMP, SLUG, PORT = "dump_database_bash_db", "slugify_title_py_text", "free_port_bash_net"

REGISTRY = {
    "functions/db/dump_database.md": card(
        "dump_database",
        "bash",
        "db",
        "Dumps a PostgreSQL database to a compressed file.",
        replaces='["pg_dump --no-owner shop | gzip"]',
    ),
    "functions/db/dump_database.sh": (
        'dump_database() {\n  pg_dump --no-owner "$1" | gzip > "$1.sql.gz"\n}\n'
    ),
    "functions/net/free_port.md": card("free_port", "bash", "net", "Libera un puerto en conexión."),
    "functions/net/free_port.sh": 'free_port() {\n  echo "freed $1"\n}\n',
    "functions/text/slugify_title.md": card(tags="[permalink]"),
    "functions/text/slugify_title.py": "def slugify_title(title):\n    return title.lower()\n",
}

EXPECTED = {
    "days": 7,
    "current": {
        "calls": 12,
        "registry_calls": 3,
        "reg_percent": 25.0,
        "violations": 5,
        "rewrite_rate": 41.7,
        "followed": 3,
        "median_seconds_to_use": 30.0,
        "late": 0,
        "command_rewrites": 4,
        "command_rewrite_percent": 33.3,
        "writes": 2,
        "code_rewrites": 1,
        "code_rewrite_percent": 50.0,
        "review_findings": 3,
        "review_gone": 2,
        "review_gone_percent": 66.7,
    },
    "previous": {
        "calls": 6,
        "registry_calls": 1,
        "reg_percent": 16.7,
        "violations": 3,
        "rewrite_rate": 50.0,
        "followed": 2,
        "median_seconds_to_use": 500.0,
        "late": 0,
        "command_rewrites": 3,
        "command_rewrite_percent": 50.0,
        "writes": 0,
        "code_rewrites": 0,
        "code_rewrite_percent": None,
        "review_findings": 0,
        "review_gone": 0,
        "review_gone_percent": None,
    },
    "change": {
        "calls": 6,
        "registry_calls": 2,
        "reg_percent": 8.3,
        "violations": 2,
        "rewrite_rate": -8.3,
        "followed": 1,
        "median_seconds_to_use": -470.0,
        "late": 0,
        "command_rewrites": 1,
        "command_rewrite_percent": -16.7,
        "writes": 2,
        "code_rewrites": 1,
        "code_rewrite_percent": None,
        "review_findings": 3,
        "review_gone": 2,
        "review_gone_percent": None,
    },
    "top": [{"id": DUMP, "uses": 3}, {"id": SLUG, "uses": 2}],
    "rewritten": [
        {"id": DUMP, "count": 2, "followed": 2},
        {"id": PORT, "count": 2, "followed": 0},
        {"id": SLUG, "count": 1, "followed": 1},
    ],
    "never_followed": [{"id": PORT, "hints": 2}],
    "skipped_lines": 0,
}


def write(repo, now):
    def add(days_ago, seconds, session, tool="Bash", **fields):
        moment = now - days_ago * log.DAY + seconds
        log.append(repo, log.Event(moment, tool, session=session, **fields))

    add(20, 0, "too old", used=[PORT], match=SLUG, shape="kill")

    add(10, 0, "a", match=DUMP, hinted=True, shape="pg_dump; gzip")
    add(10, 600, "a", "run", used=[DUMP])  # followed after 600 s
    add(10, 700, "a", match=PORT, hinted=True, shape="kill")
    add(9, 0, "a")
    add(9, 1, "a", shape="ffmpeg; scp")
    add(7, -200, "b", match=DUMP, hinted=True, shape="pg_dump; gzip")

    add(7, 200, "b", used=[DUMP])  # follows the earlier window's violation, after 400 s
    add(3, 0, "c", match=DUMP, hinted=True, shape="pg_dump; gzip")
    add(3, 60, "c", match=DUMP, shape="pg_dump; gzip")  # not hinted again, but a violation
    add(3, 89, "c", used=[DUMP], runs_fn=True, match=PORT, hinted=True)  # only the violation counts
    add(3, 90, "c", "run", used=[DUMP])  # follows both: 90 s and 30 s
    add(2, 0, "d", "Write", match=SLUG, hinted=True, code=True)
    add(2, 10, "d", "Edit", used=[SLUG], code=True)  # a use, after 10 s, but no call
    add(2, 15, "d", "review", rechecked=3, gone=2)
    add(2, 20, "d", match=PORT, shape="kill")
    add(1, 0, "e", used=[DUMP, SLUG])  # one call, two uses
    for second in range(3):
        add(1, 10 + second, "e", shape="ffmpeg; scp")
        add(1, 20 + second, "e")
