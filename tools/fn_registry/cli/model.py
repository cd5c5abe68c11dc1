import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core import system
from fn_registry.core.errors import FnError
from fn_registry.match.semantic import folder

command = typer.Typer(help="The model that re-ranks searches in words.", no_args_is_help=True)


@command.command()
def download(output: FormatOption = Format.TEXT) -> None:
    """Download the embedding model (23 MB), once for all repositories."""
    try:
        from fn_registry.match.semantic import download as hub
    except ImportError as error:
        raise FnError(folder.NEEDS_EXTRA) from error

    place = system.abspath(folder.usual() if folder.named() in ("", "off") else folder.named())
    is_new = hub.download(place)
    text = f"downloaded {folder.HUB_NAME} to {place}" if is_new else f"{place} has a model already"
    common.emit(output, {"model": folder.HUB_NAME, "path": place, "downloaded": is_new}, text)
