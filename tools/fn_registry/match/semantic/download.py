"""Gets the model from its hub: the only code in fn that uses the network."""

import os
import tempfile

# Or the hub's client describes the user's setup in its requests. It reads this when imported.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1")

from huggingface_hub import hf_hub_download

from fn_registry.core import system
from fn_registry.core.errors import FnError
from fn_registry.match.semantic import folder, model


def download(place: str) -> bool:
    """False if a working model is there already. None is put in place before it has loaded."""
    try:
        model.read(place)
        return False
    except FnError:
        pass
    names = (folder.NETWORKS[0], folder.TOKENIZER)
    os.makedirs(place, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".download-", dir=place) as aside:
        for name in names:
            try:
                hf_hub_download(folder.HUB_NAME, name, local_dir=aside, token=False)
            except Exception as error:  # the hub's, its HTTP library's or the disk's
                cause = str(error).strip().partition("\n")[0]
                fix = "try again, or copy the model to a folder and name that in FN_MODEL"
                raise FnError(f"cannot download {folder.HUB_NAME} ({cause}); {fix}") from error
        model.read(aside)
        for name in names:
            os.makedirs(os.path.dirname(target := system.join(place, name)), exist_ok=True)
            system.replace(system.join(aside, name), target)
    return True
