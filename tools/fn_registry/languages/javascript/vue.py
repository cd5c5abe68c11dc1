"""The scripts inside Vue and Svelte components, which are read as JavaScript or TypeScript."""

from __future__ import annotations

import re

from fn_registry.languages.javascript.language import JavaScript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.parsed import Parsed

_SCRIPT = r"""^[ \t]*<script\b((?:[^>"']|"[^"]*"|'[^']*'){0,300}+)>(?s:(.*?))(?:</script>|\Z)"""


class Vue(JavaScript):
    test_files = r".*\.(?:test|spec|stories|story)\.\w+"

    def lang_of(self, file: Parsed) -> str:
        is_typed = re.search(r"""<script\b[^>]{0,300}\blang=["']?t""", file.text)
        return "ts" if is_typed or "<script" not in file.text else "js"

    def code_of(self, file: Parsed) -> str:
        """The scripts, and blank lines for the markup. An edit may be code with no tag at all."""
        if "<script" not in file.text:
            return "" if file.text.lstrip().startswith(("<", "{")) else file.text
        pieces, end = [], 0
        for script in re.finditer(_SCRIPT, file.text, re.MULTILINE):
            pieces += ["\n" * file.text.count("\n", end, script.start(2)), script[2]]
            end = script.end(2)
        return "".join(pieces)

    def settle(self, file: Parsed) -> None:
        """Only a module's named exports can be imported. The rest belongs to the component."""
        super().settle(file)
        modules = [
            range(file.text.count("\n", 0, each.start()), file.text.count("\n", 0, each.end()) + 1)
            for each in re.finditer(_SCRIPT, file.text, re.MULTILINE)
            if "module" in each[1] or (file.path.endswith(".vue") and "setup" not in each[1])
        ]
        for each in file.definitions:
            if each.form.endswith("default") or not any(each.line - 1 in rows for rows in modules):
                each.listed, each.form = False, ""
                each.visibility = "local" if each.visibility == "local" else "private"


LANGUAGE = Vue()
