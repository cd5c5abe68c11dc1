"""Reads any commit of a repository from a folder of clones named OWNER+NAME."""

import re
import subprocess
import sys
from pathlib import Path

_PLAIN_FILE_MODES = ("100644", "100755")  # through a link, a write could land anywhere


class Clone:
    def __init__(self, mirror: Path, repo: str) -> None:
        folder = mirror / repo.replace("/", "+")
        if not folder.is_dir():
            sys.exit(f"{folder} is missing: git clone --mirror https://github.com/{repo} {folder}")
        git_dir = folder / "repo" if (folder / "repo").is_dir() else folder
        self._git_dir = git_dir
        self._git = ["git", f"--git-dir={git_dir}"]
        self._objects = subprocess.Popen(
            [*self._git, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def blobs(self, commit: str) -> dict[str, str]:
        """Of its files, by path."""
        listing = subprocess.check_output([*self._git, "ls-tree", "-rz", commit], text=True)
        entries = (entry.split("\t", 1) for entry in listing.split("\0")[:-1])
        return {
            path: about.split()[2] for about, path in entries if about.startswith(_PLAIN_FILE_MODES)
        }

    def read(self, name: str) -> bytes:
        """A blob or `COMMIT:PATH`; empty for one that is not there."""
        self._objects.stdin.write(f"{name}\n".encode())
        self._objects.stdin.flush()
        size = self._objects.stdout.readline().split()[-1]
        return self._objects.stdout.read(int(size) + 1)[:-1] if size.isdigit() else b""

    def text(self, name: str) -> str:
        return self.read(name).decode(errors="replace").replace("\r\n", "\n")

    def check_out(self, commit: str, root: Path) -> None:
        """As a new repository with no history, whose files are all staged."""
        subprocess.run(["git", "init", "-q", root], check=True)
        for path, blob in self.blobs(commit).items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(self.read(blob))
        staged = "".join(f"{path}\0" for path in self.blobs(commit)).encode()
        stage = ["git", "-C", root, "update-index", "--add", "--info-only", "-z", "--stdin"]
        subprocess.run(stage, input=staged, check=True)

    def commit(self, name: str) -> str:
        return subprocess.check_output([*self._git, "rev-parse", name], text=True).strip()

    def clone_at(self, commit: str, root: Path) -> None:
        """With its history, and without the files whose text the mirror lacks."""
        git = ["git", "-C", str(root)]
        clone = ["git", "clone", "-qn", "--shared", "-c", "core.symlinks=false"]
        subprocess.run([*clone, self._git_dir, root], check=True, capture_output=True)
        listing = subprocess.run([*git, "ls-tree", "-rlz", commit], capture_output=True, text=True)
        entries = (entry.split("\t", 1) for entry in listing.stdout.split("\0")[:-1])
        absent = (path for about, path in entries if about.endswith("BAD"))
        patterns = ["/*", *("!/" + re.sub(r"[][*?\\]", r"\\\g<0>", path) for path in absent)]
        (root / ".git/info").mkdir(exist_ok=True)
        (root / ".git/info/sparse-checkout").write_text("\n".join(patterns), "utf-8")
        subprocess.run([*git, "config", "core.sparseCheckout", "true"], check=True)
        subprocess.run([*git, "checkout", "-qf", "--detach", commit], check=True)
