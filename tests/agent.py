"""Plays the client: sends payloads to the hook commands that `fn init` installed."""

import json
import os
import shutil

from tests.support import CHECKOUT

DEPLOY = "deploy_cpp_exe_to_windows_bash_infra"
SLUGIFY = "slugify_title_py_text"

REWRITE = (
    "taskkill.exe /IM viewer.exe /F; cp build/windows/viewer.exe"
    ' /mnt/c/Users/dev/Desktop/apps/viewer/ && cmd.exe /c start "" viewer.exe'
)
REWRITTEN_SLUGIFY = """\
import re
import unicodedata


def make_slug(title):
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")
"""

PATH_WITHOUT_FN = os.pathsep.join(
    folder for folder in os.environ["PATH"].split(os.pathsep) if not shutil.which("fn", path=folder)
)


def own_functions():
    paths = (path for path in CHECKOUT.glob("functions/*/*") if path.is_file())
    return {str(path.relative_to(CHECKOUT)): path.read_bytes() for path in paths}


def user_settings():
    return os.path.expanduser("~/.claude/settings.json")


class Agent:
    def __init__(self, project, session="first", settings=".claude/settings.json", waits=True):
        self.project = project
        self.waits = waits
        self.session = session
        self.hooks = json.loads(project.read(settings))["hooks"]
        self.env = {"CLAUDE_PROJECT_DIR": str(project.root), "PATH": PATH_WITHOUT_FN}

    def send_raw(self, event, stdin, env=None, **options):
        """The hook's stdout. Whatever happens, it must exit 0 and leave stderr empty."""
        command = self.hooks[event][-1]["hooks"][0]["command"]
        env = {**self.env, **(env or {})}
        if self.waits:
            self.project.wait_for_indexer()
        result = self.project.run("/bin/sh", "-c", command, stdin=stdin, env=env, **options)
        assert result.stderr == ""
        return result.stdout

    def send(self, event, cwd="", env=None, **fields):
        """The reply's `hookSpecificOutput`; {} for silence."""
        payload = {
            "hook_event_name": event,
            "session_id": self.session,
            "cwd": str(self.project.root / cwd),
            **fields,
        }
        output = self.send_raw(event, json.dumps(payload), env)
        reply = json.loads(output)["hookSpecificOutput"] if output else {}
        assert reply.get("hookEventName", event) == event
        return reply

    def call(self, tool, tool_input, event="PreToolUse", **options):
        return self.send(event, tool_name=tool, tool_input=tool_input, **options)

    def bash(self, command, **options):
        return self.call("Bash", {"command": command}, **options).get("additionalContext", "")

    def write(self, path, content, **options):
        tool_input = {"file_path": str(self.project.root / path), "content": content}
        return self.call("Write", tool_input, **options).get("additionalContext", "")

    def edit(self, path, old, new, **options):
        tool_input = {
            "file_path": str(self.project.root / path),
            "old_string": old,
            "new_string": new,
        }
        return self.call("Edit", tool_input, **options).get("additionalContext", "")

    def runs(self, command, meanwhile=lambda: None):
        """A whole shell call. As in Claude Code, one that fails has no event at its end."""
        self.bash(command)
        status = self.project.run("bash", "-c", command, status=None).returncode
        meanwhile()
        if not status:
            self.call("Bash", {"command": command}, event="PostToolUse")
        return status

    def saves(self, path, content):
        """A whole Write call."""
        self.write(path, content)
        self.project.write({path: content})

    def stop(self, **fields):
        return self.send("Stop", **fields).get("additionalContext", "")

    def prompt(self, text, **options):
        return self.send("UserPromptSubmit", prompt=text, **options).get("additionalContext", "")
