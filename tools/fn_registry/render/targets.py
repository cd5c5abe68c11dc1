"""Which files get the block, so that the model reads it exactly once."""

import os
from dataclasses import dataclass

from fn_registry.clients.claude import instructions
from fn_registry.core.config import Config
from fn_registry.render.checkout import Checkout
from fn_registry.render.markers import BLOCK

# What most other clients read. They follow no import, so it always gets the block itself.
_COMMON = "AGENTS.md"


@dataclass(frozen=True)
class Targets:
    wanted: list[str]
    surplus: list[str]  # they hold a block that the model would read a second time


def find(checkout: Checkout, config: Config) -> Targets:
    if config.targets is not None:
        return Targets(_distinct(checkout, list(config.targets)), [])
    wanted = [_COMMON] if checkout.exists(_COMMON) else []
    # What is committed is settled first, as it must not depend on anyone's personal file.
    shared = _loaded(checkout, personal=False)
    if not _overlap(checkout, wanted, shared):
        own = [name for name in instructions.SHARED if checkout.exists(name)]
        wanted.insert(0, [*holders(checkout, shared), *own, instructions.DEFAULT][0])
    loaded = _loaded(checkout)
    if not _overlap(checkout, wanted, loaded) and checkout.peek(instructions.PERSONAL) is not None:
        wanted.append(instructions.PERSONAL)
    wanted = _distinct(checkout, wanted)
    candidates = [*shared, *(name for name in loaded if name == instructions.PERSONAL)]
    surplus = _distinct(checkout, [*wanted, *holders(checkout, candidates)])[len(wanted) :]
    return Targets(wanted, surplus)


def loaded_blocks(checkout: Checkout) -> list[str]:
    """The files from which Claude Code gets a block today."""
    return _distinct(checkout, holders(checkout, _loaded(checkout)))


def _loaded(checkout: Checkout, personal: bool = True) -> list[str]:
    def read(path: str) -> str | None:
        """A link to a file outside is not read, but it still hides AGENTS.md."""
        text = checkout.peek(path)
        is_own = path in (*instructions.SHARED, instructions.PERSONAL)
        return "" if text is None and is_own and checkout.exists(path) else text

    return instructions.loaded(read, personal)


def holders(checkout: Checkout, paths: list[str]) -> list[str]:
    texts = {path: checkout.peek(path) or "" for path in paths}
    return [p for p, text in texts.items() if BLOCK.begin in text and BLOCK.is_in(p, text)]


def _overlap(checkout: Checkout, some: list[str], others: list[str]) -> bool:
    return bool({_real(checkout, p) for p in some} & {_real(checkout, p) for p in others})


def _distinct(checkout: Checkout, paths: list[str]) -> list[str]:
    """Of two that are one file through a link, the first."""
    by_real_path: dict[str, str] = {}
    for path in paths:
        by_real_path.setdefault(_real(checkout, path), path)
    return list(by_real_path.values())


def _real(checkout: Checkout, path: str) -> str:
    return os.path.realpath(checkout.repo.path(path))
