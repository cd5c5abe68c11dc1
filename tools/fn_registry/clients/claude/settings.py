"""The client's JSON settings files, read strictly and written back in their own style."""

import json
import re
from typing import Any

from fn_registry.clients.claude import paths
from fn_registry.core import files
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo


class JsonFile:
    def __init__(self, repo: Repo, path: str) -> None:
        self.path = path
        self.text = files.read_text(repo.path(path))
        self.data = self._parse()

    def edit(self) -> Edit:
        """The change that saves `data`. If that is as it was read, so is every byte."""
        if self.data == self._parse():
            return Edit(self.path, self.text, self.text)
        old = self.text or "\n"
        indent = re.search(r"^[ \t]+(?=\S)", old, re.MULTILINE)
        text = json.dumps(self.data, indent=indent[0] if indent else 2, ensure_ascii=False)
        text += "\n" if old.endswith("\n") else ""
        bom = "\ufeff" if old.startswith("\ufeff") else ""
        return Edit(self.path, self.text, bom + text.replace("\n", files.newline_of(self.text)))

    def section(self, key: str) -> dict[str, Any]:
        """A top-level object, attached to `data` only when the caller stores it."""
        value = self.data.get(key)
        if not isinstance(value, dict | None):
            raise self.refusal(f'"{key}" must be a JSON object')
        return value or {}

    def refusal(self, cause: str, line: int = 0) -> FnError:
        return FnError(f"{cause}; mend that and try again. The file is as it was", self.path, line)

    def _parse(self) -> dict[str, Any]:
        text = (self.text or "").removeprefix("\ufeff")
        if "\0" in text:
            raise self.refusal("the file is not UTF-8", 1)
        try:
            data = json.loads(text.rstrip() or "{}", object_pairs_hook=self._object)
        except json.JSONDecodeError as error:
            cause = f"not valid JSON ({error.msg}): JSON has no comments and no trailing commas"
            raise self.refusal(cause, error.lineno) from error
        if not isinstance(data, dict):
            raise self.refusal("the file must hold one JSON object", 1)
        return data

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if key in merged:  # writing the file back would lose one of the two
                raise self.refusal(f'the key "{key}" is given twice in one object')
            merged[key] = value
        return merged


def in_force(repo: Repo) -> dict[str, Any]:
    """The top-level settings after the project's have overridden the user's."""
    layers = (str(paths.config_dir() / "settings.json"), paths.SETTINGS, paths.LOCAL_SETTINGS)
    return {key: value for path in layers for key, value in JsonFile(repo, path).data.items()}
