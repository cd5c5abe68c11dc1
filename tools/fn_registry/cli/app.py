"""The Typer application."""

from importlib import import_module
from typing import Annotated, Any

import typer

from fn_registry import __version__

VERBS = (
    *("init", "uninstall", "off", "on", "doctor", "index", "capabilities", "lint"),
    *("match", "check", "merge", "trend", "list", "show", "run", "new", "card", "memory", "mute"),
    *("library", "model", "stats", "gaps", "audit", "report", "mcp", "hook"),
)
# Everything after the id belongs to the function, its flags included.
_OPTIONS: dict[str, dict[str, Any]] = {
    "run": {"context_settings": {"allow_interspersed_args": False}}
}


def _print_version(asked: bool) -> None:
    if asked:
        print(f"fn {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Tell coding agents what this repository already has, before they rewrite it."""


def build(verb: str = "") -> typer.Typer:
    """The whole application or, to start faster, only the part that a known verb needs."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Rich's help gives every flag the type `<bool>`
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in [verb] if verb in VERBS else VERBS:
        command = import_module(f"fn_registry.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            summary = command.__doc__.partition("\n")[0]  # or the list would cut it short
            app.command(name, short_help=summary, **_OPTIONS.get(name, {}))(command)
    return app
