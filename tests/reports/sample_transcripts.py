"""Records shaped like the client's own."""

import json
from itertools import count

_ids = count()


def tool_use(name, call_id="", **given):
    call_id = call_id or f"toolu_{next(_ids):024}"
    return {"type": "tool_use", "id": call_id, "name": name, "input": given}


def bash(command, call_id=""):
    return tool_use("Bash", call_id, command=command)


def assistant(*blocks, cwd="/home/ana/shop", session="s1"):
    message = {"role": "assistant", "content": list(blocks)}
    return {"type": "assistant", "cwd": str(cwd), "sessionId": session, "message": message}


def nested(record):
    """A subagent's record, as its parent's transcript holds it."""
    inner = {"type": record["type"], "message": record["message"]}
    return {**record, "type": "progress", "message": None, "data": {"message": inner}}


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()
