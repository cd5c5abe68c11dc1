import os
import shutil
import tempfile
from pathlib import Path


def write_file_atomically(path: str, text: str) -> None:
    """Replace a file's content so that readers see the old text or the new, never a part."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(f"no such folder: {target.parent}")
    exists = target.exists()
    if exists and not target.is_file():
        raise ValueError(f"not a regular file: {path}")
    # A rename would succeed over a read-only file.
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(f"not writable: {path}")

    # A private folder hides the draft, yet lets a new file take its mode from the umask.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(target, draft)
        draft.replace(target)
