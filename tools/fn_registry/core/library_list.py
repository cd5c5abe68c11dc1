"""The checkouts whose functions a user has in all repositories. No repository has a say in it."""

import os

from fn_registry.core import state, system
from fn_registry.core.errors import FnError


def path() -> str:
    return f"{state.user_config_dir()}/libraries.toml"


def load() -> dict[str, str]:
    """Each name and its folder."""
    if not os.path.isfile(path()):
        return {}
    import tomllib  # hooks ask only for the path

    try:
        with open(path(), encoding="utf-8-sig") as file:
            table = tomllib.loads(file.read())
    except ValueError as error:
        raise FnError(f'cannot be read ({error}); write lines as name = "/path"', path()) from error
    for name, folder in table.items():
        if (
            not is_name(name)
            or not isinstance(folder, str)
            or not system.isabs(system.expanduser(folder))
        ):
            raise FnError(f'`{name}` must be a plain word with an absolute "/path"', path())
    return {name: system.expanduser(folder) for name, folder in table.items()}


def is_name(name: str) -> bool:
    return name.isascii() and name[:1].isalnum() and name.replace("-", "_").isidentifier()
