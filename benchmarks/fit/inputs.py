"""What the tables are made from, beside the committed rows. All of it is pinned."""

import argparse
import hashlib
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from fn_registry.match.semantic import folder

_EVERYDAY_SHA256 = "fd12b95cfa63aabc2517dcb1641bb76d4bdc0b83e049aea7239758369d9bfe3b"
_NETWORK_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
_TOKENIZER_SHA256 = "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"


class Project(NamedTuple):
    repo: str
    commit: str
    lang: str


# Ordinary code, to count terms in. None of it may be in benchmarks/rewrites/, which is held out.
PROJECTS = (
    Project("basicmachines-co/basic-memory", "4d1dfdb7e2cf9bfaff83c75daa8f02ce45ccc552", "py"),
    Project("openai/openai-agents-python", "7f7a44f8dc0650296bd5ab6c745c9bcbaa6ac3b7", "py"),
    Project("ClusterCockpit/cc-backend", "3bfd3d06ca1839f619f1ccb85a4524d1aaee6299", "go"),
    Project("charmbracelet/crush", "37f36e93824e5c4f892e4a817f7f628e2682fe14", "go"),
    Project("steveyegge/beads", "fbcee6c6246c874ed98a129d9c1ac22127d8c585", "go"),
    Project("BloopAI/vibe-kanban", "4deb7eca8f381f7cbc1f9d15515a9ab8f8009053", "ts"),
    Project("honojs/hono", "28a9c128912de19f3fb28b00ae289c9b93f6f392", "ts"),
    Project("obsessiondb/chkit", "2eaaa5ac54c3f76e6d97dc255f302bb4732421ef", "ts"),
    Project("BloopAI/vibe-kanban", "4deb7eca8f381f7cbc1f9d15515a9ab8f8009053", "rust"),
    Project("BurntSushi/ripgrep", "3fce3b5bb0236da2df6d99672afb8a719642eca7", "rust"),
)


def arguments(description: str, *names: str) -> argparse.ArgumentParser:
    """For a step that needs the inputs with these names."""
    helps = {
        "mirror": "holds clones named OWNER+NAME",
        "everyday": 'real agent commands, as {"text", "source"} lines',
        "packages": "holds those of packages.txt",
    }
    parser = argparse.ArgumentParser(description=description)
    for name in names:
        parser.add_argument(f"--{name}", required=True, type=Path, help=helps[name])
    return parser


def install_packages(target: Path) -> Path:
    """Only wheels, which are unpacked without running anything."""
    options = ("--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", f"--target={target}")
    pins = Path(__file__).with_name("packages.txt")
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "-r", pins], check=True)
    return target


def require_everyday(path: Path | None) -> None:
    if not path or not _has_checksum(path, _EVERYDAY_SHA256):
        sys.exit(f"--everyday must be the file of real commands with SHA-256 {_EVERYDAY_SHA256}")


def require_model() -> str:
    """The folder of the embedding model."""
    place = folder.at_hand()
    pins = {folder.NETWORKS[0]: _NETWORK_SHA256, folder.TOKENIZER: _TOKENIZER_SHA256}
    if not all(_has_checksum(Path(place, name), checksum) for name, checksum in pins.items()):
        sys.exit(f"the pinned {folder.HUB_NAME} is not at hand; run `fn model download`")
    return place


def _has_checksum(path: Path, checksum: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == checksum
