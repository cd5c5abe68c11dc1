"""What happens in a conversation, in no client's words. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fn_registry.clients.shared.client import Client
    from fn_registry.core.action import Action

START = "start"  # of a conversation, or anew after a compaction
PROMPT = "prompt"
SUBAGENT = "subagent"  # one starts
BEFORE_TOOL = "before tool"
AFTER_TOOL = "after tool"
STOP = "stop"  # the agent is about to end its turn


class Event:
    """The paths in `action` are as the agent gave them: absolute, or relative to `cwd`."""

    def __init__(self, client: Client, name: str, cwd: str, session: str, agent: str = "") -> None:
        self.client = client
        self.name = name  # the client's own
        self.kind = client.events[name]
        self.cwd = cwd
        self.session = session
        self.agent = agent  # a subagent may have its parent's session
        self.parent_session = ""  # of a subagent that has its own, and gets no review
        self.action: Action | None = None  # None for a tool that neither runs nor writes
        self.prompt = ""  # only what the user typed
        self.forgets_context = False
        self.takes_context = True  # whether the model gets a reply to it
        self.scope = ""  # of the hook that got it
        self.send_early: Callable[[str], None] | None = None  # for a hook that outlives its reply
        self.block = ""  # for the model, where the repository's files have none
        self.is_continued = False  # a hook has made this turn go on already
