"""Tells tests and generated code from a product's own, by rules that every language shares."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.language import Language

_TEST_FOLDERS = {
    *("test", "tests", "__tests__", "__test__", "spec", "specs", "e2e", "cypress", "regress"),
    *("mock", "mocks", "__mocks__", "testutil", "testutils", "test-utils", "test_utils"),
    *("testhelpers", "test-helpers", "test_helpers"),
}
_TEST_FOLDER_ENDINGS = ("_test", "_tests", "-test", "-tests", ".test", ".tests", ".unittests")
_TEST_FILES = (
    r"(?!run_).*_test\.\w+|.*[_.-]mocks?\.\w+|(?:.*[_.-])?test[_-]?(?:kit|utils?|helpers?)\.\w+"
)
_GENERATED = (
    # Not indented, or it is about one function and not the file.
    r"^(?:#|//|/\*|[ \t]*\*|\"\"\")[ \t#*/!=<-]{0,80}(?:"
    r".{0,200}@generated|.{0,200}generated.{0,200}do not (?:edit|modify)"
    r"|do not (?:edit|modify).{0,200}generated"
    r"|(?:this (?:is an?|(?:file|code) (?:is|was|has been)) |code |makefile(?:\.in)? |cmake )?"
    r"(?:auto(?:matically)?[- ]?generated|generated (?:by|from|with|automatically|file))\b)"
)
_HEAD = 1500


def is_test(path: str, language: Language | None) -> bool:
    folder, _, name = path.rpartition("/")
    folders = (language.own_folders(folder) if language else folder).split("/")
    if any(map(is_test_folder, folders)):
        return True
    lowered = name.lower()
    # The patterns take a while to compile, and few names have any of these in them.
    if not any(word in lowered for word in ("test", "mock", "spec", "e2e", "stories", "bench")):
        return False
    return matches(_TEST_FILES, name) or bool(language and matches(language.test_files, name))


def is_test_folder(name: str) -> bool:
    return name.lower() in _TEST_FOLDERS or name.lower().endswith(_TEST_FOLDER_ENDINGS)


def matches(pattern: str, file_name: str) -> bool:
    return bool(pattern) and re.fullmatch(pattern, file_name) is not None


def has_generated_mark(text: str) -> bool:
    head = text[:_HEAD]
    flags = re.IGNORECASE | re.MULTILINE
    return "generated" in head.lower() and re.search(_GENERATED, head, flags) is not None
