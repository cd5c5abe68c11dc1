"""The user's home, in the place of a repository, for what `fn init --user` writes."""

from fn_registry.core import state, system
from fn_registry.core.repo import Repo


class Home(Repo):
    """Its paths are fn's own choice and its links the user's, so they may lead anywhere."""

    __slots__ = ()

    def __init__(self) -> None:
        self.root = system.home()
        self.top = self.git_dir = self.common_dir = ""

    @property
    def state_dir(self) -> str:
        return state.user_dir()

    def inside(self, path: str) -> str:
        return path
