"""The vectors made so far, kept beside the index. They are keyed by text, so none goes stale."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from fn_registry.core import state
from fn_registry.core.repo import Repo
from fn_registry.match.semantic.model import Model, Vector

FILE = "vectors"

_MAX_BYTES = 16_000_000  # some 20,000 vectors; past it, the older half goes
_KEY_BYTES = 16
_MAX_THREADS = 4


def of(repo: Repo, model: Model, texts: list[str]) -> Vector:
    """A row for each text. The file is a header, then records of a key and 16-bit numbers."""
    path, header = f"{repo.state_dir}/{FILE}", _key(f"{state.secret(repo)}:{model.identity}")
    size = _KEY_BYTES + 2 * model.width
    data = state.read(repo, path) or b""
    is_sound = data.startswith(header) and (len(data) - _KEY_BYTES) % size == 0
    records = memoryview(data)[_KEY_BYTES:] if is_sound else memoryview(b"")
    known: dict[bytes, bytes | memoryview] = {
        bytes(records[at : at + _KEY_BYTES]): records[at + _KEY_BYTES : at + size]
        for at in range(0, len(records), size)
    }
    keys = list(map(_key, texts))
    if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            for key, vector in zip(new, pool.map(model.embed, new.values()), strict=True):
                known[key] = vector.astype("<f2").tobytes()
        added = b"".join(key + known[key] for key in new)
        try:
            if is_sound and len(data) < _MAX_BYTES:
                _append(repo, path, added)
            else:
                newer_half = records[len(records) // size // 2 * size :]
                state.write(repo, path, header + newer_half + added)
        except OSError:  # a read-only checkout is only slower
            pass
    rows = np.frombuffer(b"".join(known[key] for key in keys), "<f2")
    return rows.reshape(len(keys), model.width).astype(np.float32)


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=_KEY_BYTES).digest()


def _append(repo: Repo, path: str, records: bytes) -> None:
    """In one write, so that two searches at once leave whole records."""
    with open(state.open_file(repo, path, os.O_WRONLY | os.O_APPEND), "wb", buffering=0) as file:
        file.write(records)
