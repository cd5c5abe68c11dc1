"""What discovery leaves out unless `include` asks for it, and why."""

import posixpath
from collections.abc import Callable
from functools import lru_cache

from fn_registry import languages, tasks
from fn_registry.languages.shared import file_kinds, stand_alone

TESTS = "tests"  # their helpers are indexed all the same, but not listed
GENERATED = "generated"
HIDDEN = "hidden"
SETUP = "set-up files"

_FOLDERS = {
    name: reason
    for reason, names in {
        "test data": "testdata test_data test-data fixture fixtures __fixtures__ __snapshots__",
        "vendored": """vendor vendored _vendor third_party third-party thirdparty 3rdparty
            node_modules bower_components site-packages venv""",
        GENERATED: "dist generated __generated__ _generated _build htmlcov __pycache__",
    }.items()
    for name in names.split()
}
_FOLDER_ENDINGS = {".egg-info": GENERATED, "_fixtures": "test data", "-fixtures": "test data"}

# Other hidden folders belong to tools: caches, environments, git hooks, editor settings.
_HIDDEN_BUT_OURS = frozenset((".github", ".ci", ".circleci", ".buildkite", ".scripts"))


def reason(path: str) -> tuple[str, str]:
    """Why a file is left out, by its path alone, and the folder that says so if one does.

    Both are empty for a file that is read like any other.
    """
    folder, _, name = path.rpartition("/")
    language = languages.for_path(path) or (None if "." in name else languages.get("bash"))
    if tasks.is_task_file(path):  # mise, for one, looks under .config/
        folder = tasks.home(path)
    own = language.own_folders(folder) if language else folder
    if found := _of_folder(own, language.vendored_folders if language else ()):
        return found
    # A Python file may be in a package, which takes the other files to tell: `samples_folder`.
    if (found := stand_alone.kind_of(posixpath.join(folder, name), lambda _: True))[0]:
        return found
    if language and file_kinds.matches(language.generated_files, name):
        return GENERATED, ""
    if language and file_kinds.matches(language.setup_files, name):
        return SETUP, ""
    if not languages.is_test(path):
        return "", ""
    names = folder.split("/")
    depth = next((n for n, name in enumerate(names, 1) if file_kinds.is_test_folder(name)), 0)
    return TESTS, "/".join(names[:depth])


def samples_folder(path: str, exists: Callable[[str], bool]) -> str:
    """The folder of samples that holds a file, such as a `demo/` that is no Python package."""
    kind, folder = stand_alone.kind_of(path, lambda folder: exists(f"{folder}/__init__.py"))
    return folder if kind == stand_alone.EXAMPLES else ""


@lru_cache(maxsize=4096)
def _of_folder(folder: str, vendored: tuple[str, ...]) -> tuple[str, str] | None:
    if not folder:
        return None
    parent, _, name = folder.rpartition("/")
    name = name.lower()
    if name.startswith("."):
        why = "" if name in _HIDDEN_BUT_OURS else HIDDEN
    elif name in vendored:
        why = "vendored"
    else:
        endings = (why for ending, why in _FOLDER_ENDINGS.items() if name.endswith(ending))
        why = _FOLDERS.get(name) or next(endings, "")
    return _of_folder(parent, vendored) or ((why, folder) if why else None)
