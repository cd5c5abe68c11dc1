"""The marketplace and the plugins of this project's checkout. `make plugins` writes them.

Claude Code, Codex and Copilot share one folder. Gemini CLI's hooks have the name of Claude Code's.
"""

import json
import os
from typing import Any

from fn_registry import __version__, clients
from fn_registry.clients import opencode
from fn_registry.clients.shared import hook_file, launcher
from fn_registry.clients.shared.client import SKILLS
from fn_registry.clients.shared.event import START
from fn_registry.core import files
from fn_registry.render import templates

_ABOUT = {
    "name": "fn",
    "version": __version__,
    "description": "Tells the agent what a repository already has, before it rewrites it",
}
_ADVICE = (
    "The fn plugin needs the fn program. To install it, run pipx install '.[mcp]' in a checkout of"
    " the repository that you added the plugin from. This is not said again."
)
# How each client spells its plugin's folder.
_ROOTS = {
    "claude": "${CLAUDE_PLUGIN_ROOT}",
    "codex": "${PLUGIN_ROOT}",
    "copilot": "${PLUGIN_ROOT}",
    "gemini": "${extensionPath}",
}
_MANIFESTS = {"claude": ".claude-plugin", "codex": ".codex-plugin", "copilot": ".plugin"}


def texts() -> dict[str, str]:
    """By their path in the checkout."""
    entry = {"name": "fn", "source": "./plugins/fn", "description": _ABOUT["description"]}
    data: dict[str, Any] = {
        ".claude-plugin/marketplace.json": {
            **_ABOUT,
            "owner": {"name": "fn"},
            "plugins": [entry],
        },
        "plugins/gemini/gemini-extension.json": _ABOUT | _server("gemini"),
        "plugins/gemini/hooks/hooks.json": _hooks("gemini"),
        "plugins/opencode/package.json": _ABOUT
        | {"name": "opencode-fn", "private": True, "type": "module", "main": "index.js"},
    }
    for name, folder in _MANIFESTS.items():
        parts = {"hooks": f"./{name}/hooks.json", "mcpServers": f"./{name}/mcp.json"}
        data[f"plugins/fn/{folder}/plugin.json"] = {**_ABOUT, **parts, "skills": "./skills/"}
        data[f"plugins/fn/{name}/hooks.json"] = _hooks(name)
        data[f"plugins/fn/{name}/mcp.json"] = _server(name)
    copied = {name: f"plugin/{name}.j2" for name in ("missing.sh", "mcp", "mcp.cmd")}
    copied |= {f"skills/{name}/SKILL.md": template for name, template in SKILLS.items()}
    return {
        **{path: json.dumps(value, indent=2) + "\n" for path, value in data.items()},
        **{f"plugins/{d}/{p}": _rendered(t) for p, t in copied.items() for d in ("fn", "gemini")},
        "plugins/opencode/index.js": _rendered("plugin/opencode.js.j2"),
        "plugins/opencode/hooks.js": opencode.program(opencode.CLIENT.for_user(clients.PLUGIN)),
    }


def _hooks(name: str) -> dict[str, Any]:
    client = clients.get(name).for_user(clients.PLUGIN)
    entries = {event: client.hook_entry(event) for event in client.events}
    first = next(event for event, kind in client.events.items() if kind == START)
    [handler] = entries[first].get("hooks", [entries[first]])
    key = "additionalContext" if name == "copilot" else "systemMessage"
    telling = f'sh "{_ROOTS[name]}/missing.sh" {key}; exit 0'
    line = hook_file.line_of(handler).replace("exit 0", telling)
    handler["bash" if "bash" in handler else "command"] = line
    return {**client.required_settings, "hooks": {e: [entry] for e, entry in entries.items()}}


def _server(name: str) -> dict[str, Any]:
    entry: dict[str, Any] = {"command": f"{_ROOTS[name]}/mcp"}
    if name == "codex":  # it knows either the plugin's folder or the project's, but not both
        entry = {"command": "/bin/sh", "args": ["-c", _rendered("plugin/mcp.j2"), "/"]}
    return {"mcpServers": {hook_file.SERVER: entry}}


def _rendered(template: str) -> str:
    env = templates.shipped_environment()
    return templates.render(env, template, advice=_ADVICE, scripts=launcher.FOR_USER)


if __name__ == "__main__":
    for path, text in texts().items():
        files.write_text(path, text)
        if text.startswith("#!"):
            os.chmod(path, 0o755)
