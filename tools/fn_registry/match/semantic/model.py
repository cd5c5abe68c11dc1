"""Turns a text into a vector, with an ONNX sentence model."""

import os
from functools import lru_cache
from typing import TypeAlias

from fn_registry.core import system
from fn_registry.core.errors import FnError
from fn_registry.match.semantic import folder

# Or the runtime, once loaded, keeps a device id and reports to its maker over the network.
os.environ.update(ORT_DISABLE_TELEMETRY="1")

import numpy as np
import onnxruntime
import tokenizers
from numpy.typing import NDArray

onnxruntime.disable_telemetry_events()  # older builds, and Windows' own, ignore the variable

Vector: TypeAlias = NDArray[np.float32]

_MAX_TOKENS = 96
_ERRORS_ONLY = 3


class Model:
    def __init__(self, place: str, network: str) -> None:
        tokenizer = tokenizers.Tokenizer.from_file(system.join(place, folder.TOKENIZER))
        tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _ERRORS_ONLY
        options.intra_op_num_threads = 1  # texts this short go faster side by side
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        status = os.stat(network)
        self.identity = f"{network}:{status.st_size}:{status.st_mtime_ns}"
        self.width = len(self.embed("width"))

    def embed(self, text: str) -> Vector:
        """Of length 1. One text at a time: a quantised model lets those of a batch interfere."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        mean: Vector = tokens.mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))


def read(place: str) -> Model:
    fix = "run `fn model download`"
    if not (network := folder.network_in(place)):
        raise FnError(f"has no {folder.TOKENIZER} and {folder.NETWORKS[1]}; {fix}", place)
    try:
        return Model(place, network)
    except Exception as error:  # neither library's errors have a narrower base
        cause = str(error).strip().partition("\n")[0]
        raise FnError(f"holds no sentence model that loads ({cause}); {fix}", place) from error


load = lru_cache(maxsize=1)(read)  # a server or `--jsonl` reads it once
