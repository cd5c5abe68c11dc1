"""A client's JSON settings file, read strictly and written back in its own layout."""

import json
from functools import cached_property
from typing import Any

from fn_registry.clients.shared import json_layout, originals
from fn_registry.core import files, jsonc, system
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo


class JsonFile:
    def __init__(self, repo: Repo, path: str, allows_comments: bool = False) -> None:
        """An absolute `path` is one of the user's own files; any other must stay in `repo`."""
        self.path, self._repo = path, repo
        self._allows_comments = allows_comments
        self._is_link = system.islink(repo.path(path))
        self.text = files.read_text(path) if system.isabs(path) else files.read(repo, path)
        self.data = self._parse()

    @cached_property
    def original(self) -> originals.Original | None:
        return originals.find(self._repo, self.path)

    def edit(self) -> Edit:
        """The change that saves `data`. A file that fn created goes once it is left empty."""
        before = self._parse()
        if self.data == before:
            return Edit(self.path, self.text, self.text)
        old, newline = self.text or "", files.newline_of(self.text)
        bom = "\ufeff" if old.startswith("\ufeff") else ""
        body = old.removeprefix(bom)
        if not jsonc.without_comments(body).strip():
            body = f"{body.rstrip()}{newline}{{}}{newline}".lstrip()
        data = self._with_their_blanks(before, self.data)
        text = bom + json_layout.rewritten(body, data, newline)
        return Edit(self.path, self.text, text if data else self._emptied(text))

    def section(self, key: str) -> dict[str, Any]:
        """A top-level object, attached to `data` only when the caller stores it."""
        value = self.data.get(key)
        if not isinstance(value, dict | None):
            raise self.refusal(f'"{key}" must be a JSON object')
        return value or {}

    def refusal(self, cause: str, line: int = 0) -> FnError:
        return FnError(f"{cause}; mend that and try again. The file is as it was", self.path, line)

    def _with_their_blanks(
        self, old: dict[str, Any], new: dict[str, Any], pointer: str = ""
    ) -> dict[str, Any]:
        """`new`, and the empty lists and objects that the user had before fn filled them."""
        kept = dict(new)
        for key, value in old.items():
            place = f"{pointer}/{key}"
            if key not in new and self.original and (blank := self.original.outline.get(place)):
                kept[key] = json_layout.Blank(blank)
            elif not pointer and isinstance(value, dict):
                inner = new.get(key, {})
                if inner := self._with_their_blanks(value, inner, place):
                    kept[key] = inner
        return kept

    def _emptied(self, text: str) -> str | None:
        left = json_layout.squeezed(text)
        if self.original is None:
            return None if left == "{}" and not self._is_link else text
        was = self.original.outline.get("")
        is_same = was is not None and json_layout.squeezed(was) in (left, left.removesuffix("{}"))
        return was if is_same else text

    def _parse(self) -> dict[str, Any]:
        text = (self.text or "").removeprefix("\ufeff")
        if "\0" in text:
            raise self.refusal("the file is not UTF-8", 1)
        if self._allows_comments:
            text = jsonc.without_comments(text)
        try:
            data = json.loads(text.rstrip() or "{}", object_pairs_hook=self._object)
        except json.JSONDecodeError as error:
            raise self.refusal(f"not valid JSON ({_cause(error)})", error.lineno) from error
        except (RecursionError, ValueError) as error:
            raise self.refusal("it nests too deep, or a number is too long", 1) from error
        if not isinstance(data, dict):
            raise self.refusal("the file must hold one JSON object", 1)
        return data

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if key in merged:  # there is no telling which of the two to change
                raise self.refusal(f'the key "{key}" is given twice in one object')
            merged[key] = value
        return merged


def _cause(error: json.JSONDecodeError) -> str:
    """The parser has no words for the two commonest slips."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "this file cannot have such a comment"
    is_trailing = before.endswith(",") and rest.startswith(("]", "}"))
    return "a trailing comma" if is_trailing else error.msg
