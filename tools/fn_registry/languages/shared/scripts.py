"""Files that are run as a whole, in any language."""

import posixpath

from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree
from fn_registry.languages import shebang
from fn_registry.languages.shared import comments
from fn_registry.shell.quoting import path_word, quote

# These say nothing about the job, so the folder names the script.
_ANONYMOUS = {"__main__", "main", "index"}


def script(
    tree: Tree, path: str, text: str, *, lang: str, runner: str, comment: list[str], body: str
) -> Function:
    """The entry for a script. `runner` starts it when it has no shebang."""
    folder, file_name = posixpath.split(path)
    stem = posixpath.splitext(file_name)[0]
    interpreter = shebang(text)
    if interpreter:
        runner = "" if tree.is_executable(path) else " ".join(map(quote, interpreter))
    doc = comments.from_comment(line for line in comment if line.strip() not in (file_name, path))
    return Function(
        name=snake_case(posixpath.basename(folder) if folder and stem in _ANONYMOUS else stem),
        lang=lang,
        path=path,
        kind="script",
        symbol=file_name,
        description=_without_title(doc.description, file_name),
        notes=doc.notes,
        signature=f"{file_name} {comments.usage_arguments(comment, file_name) or ''}".strip(),
        end_line=text.rstrip("\n").count("\n") + 1,
        native=f"{runner} {path_word(path)}" if runner else path_word(f"./{path}"),
        runner=runner,
        body=body,
    )


def _without_title(description: str, file_name: str) -> str:
    """Many headers open with the file's own name: "deploy.sh - Copies the build"."""
    title, _, rest = description.partition(" ")
    if posixpath.basename(title.rstrip(":")) == file_name and "." in file_name:
        rest = rest.lstrip("-–—: ")
        return rest[:1].upper() + rest[1:] if rest.partition(" ")[0].isalpha() else rest
    return description
