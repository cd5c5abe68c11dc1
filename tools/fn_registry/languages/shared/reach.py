"""Whether a file can import or call a function. Hook path."""

from __future__ import annotations

from fn_registry import languages
from fn_registry.languages import family as family
from fn_registry.languages import is_test as is_test
from fn_registry.languages.shared.invocation import language_of, neighbours_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.function import Record
    from fn_registry.core.repo import Repo
    from fn_registry.languages.shared.neighbours import Neighbours

_PROSE_AND_DATA = (
    *("md", "mdx", "markdown", "rst", "adoc", "txt", "log", "csv", "tsv", "lock"),
    *("json", "jsonl", "yaml", "yml", "toml", "ini", "cfg", "xml", "env"),
)
_NOT_CALLED = ("constructor", "__construct", "__destruct", "default", "main")


def can_use(entry: Record, file_path: str, repo: Repo | Neighbours | None = None) -> bool:
    """True for no `file_path`: a command or a prompt may use anything.

    With a `repo`, it also sees what only other files tell, such as an import cycle.
    """
    if not file_path:
        return True
    wanted = family_of(file_path)
    if wanted == "bash":
        if entry.kind in ("script", "task"):
            return True
    elif not wanted or entry.kind == "task":
        return False
    if wanted.startswith("."):
        return wanted[1:] == entry.lang or entry.path.lower().endswith(wanted)
    if wanted != family(entry.lang):
        return False
    if entry.path in (file_path, entry.card):
        return True
    language = language_of(entry)
    return language is None or language.offers(entry, file_path, neighbours_of(repo))


def can_call(entry: Record, file_path: str, repo: Repo | Neighbours | None = None) -> bool:
    """As it stands: a nested function would have to be moved out first."""
    return entry.visibility != "local" and can_use(entry, file_path, repo)


def is_called_by_name(entry: Record) -> bool:
    """Not a constructor, an entry point or a function that has no name of its own."""
    owner, _, name = entry.symbol.rpartition(".")
    is_special = name in _NOT_CALLED or name.startswith("operator ") or not name.strip("_")
    is_for_the_language = owner and name.startswith("__") and name.endswith("__")
    is_constructor = name.lstrip("~") == owner.rpartition(".")[2] and entry.lang != "go"
    is_go_init = entry.lang == "go" and entry.symbol == "init"
    is_ruby_init = entry.lang == "ruby" and name == "initialize"
    unnamed = is_special or is_for_the_language or is_constructor or is_go_init or is_ruby_init
    return bool(entry.card) or not unnamed


def is_in_a_suite(entry: Record, files: Neighbours) -> bool:
    """Whether it lies among test cases, and not in a file of helpers for them."""
    language = language_of(entry)
    is_plain = language and entry.is_test_helper and not entry.card
    return bool(language and is_plain and language.is_suite(entry.path, files.text(entry.path)))


def needs_an_object(entry: Record) -> bool:
    """Whether it is a method that its import line alone does not let one call."""
    language = language_of(entry)
    return language.needs_an_object(entry) if language else entry.kind == "method"


def can_run(entry: Record, lang: str) -> bool:
    """Whether a command, or the code in `lang` that it runs inline, could give way to a function.

    Commands name a project's code all day, to test or inspect it. That is no rewrite.
    """
    is_command = entry.kind in ("script", "task") or entry.lang == "bash"
    return is_command or bool(entry.card) or family(entry.lang) == family(lang)


def family_of(file_path: str) -> str:
    """The language a file calls into: its suffix when that is unknown, "" for prose and data."""
    name = file_path.rpartition("/")[2]
    if "." not in name:
        return "bash" if name.islower() else ""  # bin/deploy, but not LICENSE
    suffix = name.rpartition(".")[2].lower()
    if suffix in _PROSE_AND_DATA:
        return ""
    if suffix == "astro":  # its code is not read, but it imports as JavaScript does
        return "js"
    return family(languages.of_path(name)) or f".{suffix}"
