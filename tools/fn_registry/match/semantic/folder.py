"""Where the model is. Every search in words asks, so this imports none of the extra."""

import os

from fn_registry.core import state, system

HUB_NAME = "Xenova/all-MiniLM-L6-v2"
NEEDS_EXTRA = "the model needs the `semantic` extra; install fn again with it, as '.[semantic]'"
TOKENIZER = "tokenizer.json"
# As on the hub. The first is a quarter of the size, and ranks as well.
NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


def named() -> str:
    """The folder that the user has named, "off", or nothing."""
    return system.expanduser(os.environ.get("FN_MODEL", ""))


def usual() -> str:
    return system.join(state.user_dir(), "models", HUB_NAME.rpartition("/")[2])


def at_hand() -> str:
    """Empty if searches are to do without a model. A named folder may yet lack one."""
    if folder := named():
        return "" if folder == "off" else system.abspath(folder)
    return usual() if network_in(usual()) else ""


def network_in(folder: str) -> str:
    """The model's ONNX file; empty unless its tokenizer is there too."""
    if not os.path.isfile(system.join(folder, TOKENIZER)):
        return ""
    return next(filter(os.path.isfile, (system.join(folder, name) for name in NETWORKS)), "")
