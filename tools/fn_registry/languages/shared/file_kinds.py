"""Tells tests and generated code from a product's own, by rules that every language shares."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.language import Language

_TEST_FOLDERS = {
    *("test", "tests", "__tests__", "__test__", "spec", "specs", "e2e", "cypress", "regress"),
    *("mock", "mocks", "__mocks__", "testutil", "testutils", "test-utils", "test_utils"),
    *("testhelpers", "test-helpers", "test_helpers"),
}
_TEST_PROJECT_ENDINGS = (".test", ".tests", ".unittests")
# `smoke-test/` holds tests, and `speed-test/` a feature. In the plural, tests are the likelier.
_KINDS_OF_TEST = frozenset(
    """
    unit integration e2e end functional acceptance smoke system regression api ui browser component
    contract compat conformance fuzz snapshot
    """.split()  # noqa: SIM905
)
_TESTS_AS_FEATURES = frozenset(
    """
    ab b split speed lab blood medical covid drug hearing typing driving placement personality
    aptitude practice statistical stat hypothesis
    """.split()  # noqa: SIM905
)
_TEST_FILES = (
    r"(?!run_).*_test\.\w+|.*[_.-]mocks?\.\w+|(?:.*[_.-])?test[_-]?(?:kit|utils?|helpers?)\.\w+"
)
# Not indented, or it is about one function and not the file.
_COMMENT = r'(?:#|//|/\*|[ \t]*\*|""")[ \t#*/!=<-]{0,80}(.{0,400})'
_HANDS_OFF = r"(?:do not|don't) (?:edit|modify)(?! (?:them|these|those|their)\b)"
_CERTAIN = (
    rf"^(?:(?:this|auto\w*) [\w ]{{0,40}})?@generated|[.:] @generated"
    rf"|generated.*{_HANDS_OFF}|{_HANDS_OFF}.*generated"
    r"|^(?:\w+[:!] )?this (?:is an?|(?:file|code|class|module) (?:is|was|has been)) "
    r"(?:auto(?:matically)?[- ]?generated|generated (?:by|from|with|automatically|file))\b"
)
_LABEL = (
    r"(?:code |makefile(?:\.in)? |cmake )?(?:generated (?:by|from|with|automatically)\b"
    r"|(?:auto(?:matically)?[- ]?generated(?: (?:file|code|source|module|class|header|bindings))?"
    r"|generated file)(?=\s*$|\s*[^\w\s]| (?:by|from|with|using|via|on|at)\b))"
)
# OpenAPI Generator and Swagger Codegen write it in every language, also inside a docstring.
_OF_AN_API_CLIENT = r"^\W*do not edit the class manually\.\s*$"
_VERB = r"\b(?:is|are|was|were|gets?|needs?|must|can|may|have|has|becomes?)\b"
# The tools write these files' skeletons, into whatever folder their settings name.
_MIGRATION = (
    r"^down_revision\b|^class Migration\(migrations\.|^class \w+ < ActiveRecord::Migration\b"
    r"|^Sequel\.migration do|^impl MigrationTrait for|\bvoid Up\(MigrationBuilder "
    r"|^(?:export |public |final )*class \w+ "
    r"(?:implements MigrationInterface|extends (?:Abstract|BaseJava)Migration)\b"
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
    name = name.lower()
    if name in _TEST_FOLDERS or name.endswith(_TEST_PROJECT_ENDINGS):
        return True
    *_, kind, last = "", *name.replace("-", "_").split("_")
    if last == "test":
        return kind in _KINDS_OF_TEST
    return last == "tests" and kind not in _TESTS_AS_FEATURES


def matches(pattern: str, file_name: str) -> bool:
    return bool(pattern) and re.fullmatch(pattern, file_name) is not None


def has_generated_mark(text: str) -> bool:
    """Whether the file's opening says that a tool wrote it, or is that of a tool's migration."""
    head = text[:_HEAD]
    lowered = head.lower()
    may_migrate = "migration" in lowered or "down_revision" in head
    if may_migrate and re.search(_MIGRATION, head, re.MULTILINE):
        return True
    if "generated" not in lowered:
        return False
    if "class manually" in lowered and re.search(_OF_AN_API_CLIENT, lowered, re.MULTILINE):
        return True
    above = ""
    for line in head.split("\n"):
        found = re.match(_COMMENT, line)
        comment = found[1].strip() if found else ""
        goes_on = above.count(" ") > 2 and above[-1].isalpha() and comment[:1].islower()
        if "generated" in comment.lower() and _is_a_mark(comment.lower(), lowered, goes_on):
            return True
        above = "" if line.startswith("#!") else comment
    return False


def _is_a_mark(comment: str, head: str, goes_on: bool) -> bool:
    """A mark is a label. "Auto-generated ids are sorted here" is a sentence about the code."""
    if re.search(_CERTAIN, comment):
        return True
    if comment.startswith(("auto", "generated")) and re.search(_HANDS_OFF, head):
        return True
    if goes_on or not re.match(_LABEL, comment):
        return False
    sentence = re.split(r"[.;:!] | - ", comment)[0]
    return not re.search(_VERB, sentence) or bool(re.search("edit|overwrit|lost", comment))


def may_deprecate(text: str) -> bool:
    return any(word in text for word in ("eprecat", "EPRECAT", "Obsolete"))
