"""A folder as one text file, so that no tool takes its cards and settings for this project's."""

import json
import re
import time
from collections import defaultdict

DAY = 86_400
LOG = ".git/fn/usage"
_HEADER = re.compile(r"^-- (\S+)( executable)? --\n", re.MULTILINE)


def pack(folder, paths):
    def entry(path):
        mode = " executable" if (folder / path).stat().st_mode & 0o100 else ""
        return f"-- {path}{mode} --\n{(folder / path).read_text('utf-8')}\n"

    return "".join(map(entry, sorted(paths)))


def unpack(text, folder):
    parts = _HEADER.split(text)[1:]
    for path, executable, content in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content.removesuffix("\n"), "utf-8")
        (folder / path).chmod(0o755 if executable else 0o644)


def shift_log(folder, seconds):
    """Move every event in time, and into the file of its new day."""
    days = defaultdict(str)
    for file in sorted((folder / LOG).iterdir()):
        for event in map(json.loads, file.read_text().splitlines()):
            event["t"] = round(event["t"] + seconds, 3)
            name = time.strftime("%Y-%m-%d.jsonl", time.gmtime(event["t"]))
            days[name] += json.dumps(event, separators=(",", ":")) + "\n"
        file.unlink()
    for name, lines in days.items():
        (folder / LOG / name).write_text(lines)
