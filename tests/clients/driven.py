"""A real client, offline, in a repository and with the test's scratch home."""

import json
import sys
from pathlib import Path

from tests.agent import PATH_WITHOUT_FN
from tests.support import CHECKOUT

PROGRAMS = CHECKOUT / ".client/node_modules/.bin"
DRIVER = CHECKOUT / "tests/clients/others/drive_client.py"
CLAUDE_DRIVER = CHECKOUT / "tests/clients/drive_client.py"
REWRITE = 'taskkill.exe /IM viewer.exe /F; cmd.exe /c start "" viewer.exe'
RAN = "stand-in cmd.exe ran"
SHELLS = {"claude": "Bash", "codex": "exec_command", "gemini": "run_shell_command"}
FLAGS = {
    "codex": ["--", "--trust", "--dangerously-bypass-hook-trust", "-m", "gpt-5.5"],
    "gemini": ["--env", "GEMINI_CLI_TRUST_WORKSPACE=true"],
    "opencode": [],
    "copilot": ["--", "--trust-folder"],
}


class Driven:
    def __init__(self, name, project, folder):
        self.name, self.project, self.folder = name, project, folder
        self.home, self.out = Path.home(), folder / "requests.jsonl"
        self.start = project.root
        self.env = {"PATH": f"{folder / 'bin'}:{PATH_WITHOUT_FN}"}
        (folder / "bin").mkdir()
        for program in ("taskkill.exe", "cmd.exe"):
            (folder / "bin" / program).write_text(f"#!/bin/sh\necho stand-in {program} ran\n")
            (folder / "bin" / program).chmod(0o755)

    def shell(self, command):
        tool = SHELLS.get(self.name, "bash")
        given = (
            {"cmd": command} if self.name == "codex" else {"command": command, "description": "d"}
        )
        return {"name": tool, "input": given | ({"login": False} if self.name == "codex" else {})}

    def write(self, path, text):
        full = f"{{{{PROJECT}}}}/{path}"
        added = "".join(f"+{line}\n" for line in text.splitlines())
        tool, given = {
            "codex": (
                "apply_patch",
                f"*** Begin Patch\n*** Add File: {path}\n{added}*** End Patch\n",
            ),
            "gemini": ("write_file", {"file_path": path, "content": text}),
            "opencode": ("write", {"filePath": full, "content": text}),
            "copilot": ("create", {"path": full, "file_text": text}),
        }[self.name]
        return {"name": tool, "input": given}

    def converse(self, *calls, prompt="hello"):
        """Each request of the agent's to the model, as text."""
        result = self.project.run(*self.command(calls, "--prompt", prompt), env=self.env)
        self.shown = result.stdout + result.stderr
        return self.requests()

    def manage(self, *arguments):
        """Runs one of the client's own commands, such as `plugin install`."""
        trust = FLAGS["gemini"] if self.name == "gemini" else []
        command = [*self._driver([]), *trust, "--", *map(str, arguments)]
        return self.project.run(*command, env=self.env).stdout

    def command(self, calls, *options):
        return [*self._driver(calls), *options, *FLAGS.get(self.name, [])]

    def _driver(self, calls):
        script = self.folder / "calls.json"
        script.write_text(json.dumps(calls))
        program = PROGRAMS / self.name
        driver = (DRIVER, "--client", self.name, "--bin", program)
        if self.name == "claude":
            driver = (
                CLAUDE_DRIVER,
                "--claude",
                program,
                "--allow",
                "Bash,PowerShell,mcp__plugin_fn_fn",
            )
        return [
            *(sys.executable, *driver, "--project", self.start, "--calls", script),
            *("--out", self.out, "--home", self.home, "--timeout", "300"),
            *("--env", "FN_DEADLINE_MS=20000"),
        ]

    def requests(self):
        lines = self.out.read_text().split("\n")[:-1] if self.out.exists() else []
        requests = map(json.loads, lines)
        return [json.dumps(each, ensure_ascii=False) for each in requests if each.get("tools")]
