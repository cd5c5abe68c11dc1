"""Which files get the block, so that each client's model reads it exactly once."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from fn_registry import clients
from fn_registry.clients import MARK
from fn_registry.clients.shared.client import AGENTS, Client
from fn_registry.core import markdown, system
from fn_registry.core.config import Config
from fn_registry.core.finding import Finding
from fn_registry.render.checkout import Checkout
from fn_registry.render.markers import BLOCK


@dataclass(frozen=True)
class Targets:
    wanted: list[str]
    surplus: list[str]  # they hold a block that the model would read a second time
    # Those of `wanted` whose block is only an import of another, since two clients load them.
    imports: dict[str, str] = field(default_factory=dict)


def find(checkout: Checkout, config: Config) -> Targets:
    if config.targets is not None:
        return Targets(_distinct(checkout, list(config.targets)), [])
    # What is committed is settled first, as it must not depend on anyone's personal file.
    team, imports = readers(checkout), {}
    wanted = [AGENTS] if checkout.exists(AGENTS) else []
    for client in team:
        if not _overlap(checkout, wanted, _loaded(checkout, client, wanted)):
            options = _options(checkout, client, wanted)
            clear = [path for path in options if not _doubles(checkout, team, wanted, path)]
            wanted.append((clear or options)[0])
            is_import = not clear or _is_import(checkout, wanted[-1])
            if is_import and client.follows_imports and len(wanted) > 1:
                imports[wanted[-1]] = f"\n@./{wanted[0]}\n\n"
    seen = [path for client in team for path in _loaded(checkout, client, wanted)]
    for client in team:
        personal = client.personal_instructions
        if personal and checkout.peek(personal) is not None:
            seen.append(personal)
            if not _overlap(checkout, wanted, _loaded(checkout, client, wanted, personal=True)):
                wanted.append(personal)
    wanted = _distinct(checkout, wanted)
    surplus = _distinct(checkout, [*wanted, *holders(checkout, seen)])[len(wanted) :]
    return Targets(wanted, surplus, imports)


def readers(checkout: Checkout) -> list[Client]:
    """The clients that the block is for, in the order in which they choose a file.

    Hooks for one clone count only until a block is written, so that all clones agree afterwards.
    """
    every, default = clients.every(), clients.get()
    own_files = {c: [path for path in c.instructions if path != AGENTS] for c in every}
    written = holders(checkout, [AGENTS, *(path for each in own_files.values() for path in each)])

    def reads(client: Client) -> bool:
        path = client.hook_files[0]
        if MARK in (checkout.peek(path) or ""):
            return not (written and checkout.is_for_one_clone(path)) or has_block(client)
        return (
            any(map(checkout.exists, own_files[client])) if client is default else has_block(client)
        )

    def has_block(client: Client) -> bool:
        return client.instructions[0] != AGENTS and client.instructions[0] in written

    team = list(filter(reads, every)) or [default]
    return sorted(team, key=lambda client: client.block_turn)


def loaded_blocks(checkout: Checkout, client: Client) -> list[str]:
    """The files from which a client gets a block today."""
    loaded = _loaded(checkout, client, personal=True)
    if client.follows_imports and any(_is_import(checkout, path) for path in loaded):
        loaded = client.loaded(checkout.peek)
    found = holders(checkout, loaded)
    return _distinct(checkout, [path for path in found if not _is_import(checkout, path)])


def cut_off(checkout: Checkout) -> Iterator[Finding]:
    """The blocks that lie, wholly or in part, past what a client reads of their file."""
    for client in readers(checkout):
        if (limit := client.instruction_bytes(checkout.repo)) is None:
            continue
        for path in loaded_blocks(checkout, client):
            lines = markdown.lines(checkout.peek(path) or "")
            end = max(n for n, line in enumerate(lines) if line.strip() == BLOCK.end)
            size = len("".join(lines[:end]).encode("utf-8", "surrogateescape"))
            if size > limit:
                message = (
                    f"{client.title} reads only the first {limit:,} bytes of {path},"
                    f" and the block ends at byte {size:,}"
                )
                fix = "move the block with its two markers further up, or shorten the file"
                yield Finding("block", "error", message, fix)


def _loaded(
    checkout: Checkout, client: Client, planned: Collection[str] = (), personal: bool = False
) -> list[str]:
    return client.loaded(_reader(checkout, client, planned, personal))


def _reader(
    checkout: Checkout, client: Client, planned: Collection[str], personal: bool
) -> Callable[[str], str | None]:
    def read(path: str) -> str | None:
        """A link to a file outside is not read, but it can still hide another file."""
        if path == client.personal_instructions and not personal:
            return None
        text = checkout.peek(path)
        is_own = path in (*client.instructions, client.personal_instructions)
        if text is None and (path in planned or (is_own and checkout.exists(path))):
            return ""
        # fn's own import is not followed: whether it is needed is what is being decided.
        return BLOCK.cut(path, text) if text and _is_import(checkout, path) else text

    return read


def _options(checkout: Checkout, client: Client, planned: list[str]) -> list[str]:
    """The files through which a client could get the block, the best first."""
    chosen = client.chosen_instructions(_reader(checkout, client, planned, personal=False))
    known = [*filter(checkout.exists, chosen), *client.instructions, *chosen]
    loadable = (path for path in known if path in _loaded(checkout, client, [*planned, path]))
    return [*holders(checkout, _loaded(checkout, client, planned)), *loadable]


def _doubles(checkout: Checkout, team: list[Client], wanted: list[str], path: str) -> bool:
    """Whether a client that gets the block already would get it again from `path`."""
    loads = (_loaded(checkout, client, [*wanted, path]) for client in team)
    return any(_overlap(checkout, wanted, each) and path in each for each in loads)


def _is_import(checkout: Checkout, path: str) -> bool:
    lines = BLOCK.inside(path, checkout.peek(path) or "") if holders(checkout, [path]) else None
    words = " ".join(lines or []).split()
    return len(words) == 1 and words[0].startswith("@./")


def holders(checkout: Checkout, paths: list[str]) -> list[str]:
    texts = {path: checkout.peek(path) or "" for path in paths}
    return [p for p, text in texts.items() if BLOCK.begin in text and BLOCK.is_in(p, text)]


def _overlap(checkout: Checkout, some: list[str], others: list[str]) -> bool:
    return bool({_real(checkout, p) for p in some} & {_real(checkout, p) for p in others})


def _distinct(checkout: Checkout, paths: list[str]) -> list[str]:
    """Of two that are one file through a link, the first."""
    by_real_path: dict[str, str] = {}
    for path in paths:
        by_real_path.setdefault(_real(checkout, path), checkout.followed(path))
    return list(by_real_path.values())


def _real(checkout: Checkout, path: str) -> str:
    return system.realpath(checkout.repo.path(checkout.followed(path)))
