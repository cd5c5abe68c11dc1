"""The shipped templates and a user's overrides, in Jinja's sandbox."""

import json
import math
import os
import traceback
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from fn_registry.core import escaping, files, git, system
from fn_registry.core.config import Config
from fn_registry.core.errors import FnError
from fn_registry.core.repo import CONFIG_FILE, Repo
from fn_registry.render import limits, wording
from fn_registry.render.checkout import Checkout

_PACKAGE = Path(__file__).parents[1]
# A wheel has them inside the package; a checkout, at its root.
SHIPPED = next(
    d / "templates" for d in (_PACKAGE, _PACKAGE.parents[1]) if (d / "templates").is_dir()
)
_MAX_BYTES = 1_000_000


class _OwnTemplates(jinja2.BaseLoader):
    def __init__(self, repo: Repo, folder: str) -> None:
        self._repo, self._folder = repo, folder
        self._checkout = Checkout(repo)
        self.location = repo.path(f"{folder}/")

    def has(self, template: str) -> bool:
        return self._checkout.exists(self._path(template))

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        path = self._path(template)
        if (text := self._checkout.read(path)) is None:
            raise jinja2.TemplateNotFound(template)
        if len(text) > _MAX_BYTES:
            raise FnError("a template may have 1 MB at most; shorten it", path)
        source = text.encode(errors="surrogateescape").decode("utf-8-sig")
        return source, self._repo.path(path), None

    def list_templates(self) -> list[str]:
        """Those at the top and one folder down, which is where the shipped ones are."""
        folders = ["", *(f"{each.name}/" for each in SHIPPED.iterdir() if each.is_dir())]
        return [
            f"{folder}{name}"
            for folder in folders
            for name in self._checkout.names_in(f"{self._folder}/{folder}")
        ]

    def _path(self, template: str) -> str:
        return "/".join([self._folder, *jinja2.loaders.split_template_path(template)])


class Environment(ImmutableSandboxedEnvironment):
    own: _OwnTemplates | None = None


def environment(repo: Repo, config: Config) -> Environment:
    if not (folder := config.templates_dir):
        return shipped_environment()
    files.require_inside(repo, folder)
    if not os.path.isdir(repo.path(folder)) and not git.tracked(repo, [folder]):
        message = f"`templates_dir` names {folder}, which is no folder"
        raise FnError(f"{message}; create it, or remove the setting", CONFIG_FILE)
    return _environment(_OwnTemplates(repo, folder))


@cache
def shipped_environment() -> Environment:
    """One for the process, so that each template is compiled once."""
    return _environment(None)


def _environment(own: _OwnTemplates | None) -> Environment:
    shipped = jinja2.FileSystemLoader(SHIPPED)
    env = Environment(
        loader=jinja2.ChoiceLoader([own, shipped]) if own else shipped,
        autoescape=jinja2.select_autoescape(("html.j2",), default_for_string=False),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    env.own = own
    if own:  # one step that no limit could interrupt
        env.intercepted_binops = frozenset(["**"])
        env.binop_table["**"] = _power
    env.filters.update(
        text=escaping.text,
        code=escaping.code,
        fence=escaping.fence,
        example=escaping.example,
        shorten=escaping.shorten,
        purpose=wording.purpose,
        call=wording.call,
        says_nothing=wording.says_nothing,
        yaml=_yaml_text,
    )
    return env


def render(env: Environment, template: str, /, **context: Any) -> str:
    """A mistake in a template, which may be the user's, becomes a message with its line."""
    try:
        with limits.bounded(env.own.location) if env.own else nullcontext():
            return env.get_template(template).render(**context)
    except FnError:
        raise
    except Exception as error:
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith(".j2")
        ]
        path, line = (
            (system.relpath(frames[-1].filename), frames[-1].lineno) if frames else (template, 0)
        )
        message = f"the template fails ({error}); mend it, or delete it to use the shipped one"
        raise FnError(message, path, line or 0) from error


def is_overridden(env: Environment, template: str) -> bool:
    return env.own is not None and env.own.has(template)


def _power(base: float, exponent: float) -> float:
    math.pow(base, exponent)  # overflows at once where whole numbers would take hours
    return base**exponent  # type: ignore[no-any-return]


def _yaml_text(value: str) -> str:
    """A JSON string is a YAML one. Characters that YAML refuses bare are escaped."""
    return json.dumps(value, ensure_ascii=not value.isprintable())
