"""Records shaped like the client's own."""

import json
import re
from itertools import count
from pathlib import Path

_ids = count()


# fn:distinct - the driver is one file that runs alone
def tool_use(name, call_id="", **given):
    call_id = call_id or f"toolu_{next(_ids):024}"
    return {"type": "tool_use", "id": call_id, "name": name, "input": given}


def bash(command, call_id=""):
    return tool_use("Bash", call_id, command=command)


def assistant(*blocks, cwd="/home/ana/shop", session="s1", time="2026-03-01T12:00:00Z"):
    message = {"role": "assistant", "content": list(blocks)}
    place = {"cwd": str(cwd), "sessionId": session, "timestamp": time}
    return {"type": "assistant", **place, "message": message}


def nested(record):
    """A subagent's record, as its parent's transcript holds it."""
    inner = {"type": record["type"], "message": record["message"]}
    return {**record, "type": "progress", "message": None, "data": {"message": inner}}


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def save(project, *commands):
    """Where the client would. The commands take turns in two conversations."""
    slug = re.sub(r"[^a-zA-Z0-9]", "-", str(project.root))
    folder = Path.home() / ".claude/projects" / slug
    folder.mkdir(parents=True, exist_ok=True)
    records = (
        assistant(bash(command), cwd=project.root, session=f"s{number % 2}")
        for number, command in enumerate(commands)
    )
    (folder / "talk.jsonl").write_bytes(lines(*records))
    return folder
