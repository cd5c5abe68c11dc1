"""The shipped templates and a user's overrides, in Jinja's sandbox."""

import json
import os
import traceback
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from fn_registry.core.config import Config
from fn_registry.core.errors import FnError
from fn_registry.core.repo import CONFIG_FILE, Repo
from fn_registry.render import escaping

_PACKAGE = Path(__file__).parents[1]
# A wheel has them inside the package; a checkout, at its root.
SHIPPED = next(
    d / "templates" for d in (_PACKAGE, _PACKAGE.parents[1]) if (d / "templates").is_dir()
)


def environment(repo: Repo, config: Config) -> jinja2.Environment:
    folders = [str(SHIPPED)]
    if config.templates_dir:
        folders.insert(0, repo.path(config.templates_dir))
        if not os.path.isdir(folders[0]):
            message = f"`templates_dir` names {config.templates_dir}, which is no folder"
            raise FnError(f"{message}; create it, or remove the setting", CONFIG_FILE)
    env = ImmutableSandboxedEnvironment(
        loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=jinja2.select_autoescape(("html.j2",), default_for_string=False),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    env.filters.update(
        text=escaping.text,
        code=escaping.code,
        fence=escaping.fence,
        example=escaping.example,
        shorten=escaping.shorten,
        yaml=_yaml_text,
    )
    return env


def render(env: jinja2.Environment, template: str, /, **context: Any) -> str:
    """A mistake in a template, which may be the user's, becomes a message with its line."""
    try:
        return env.get_template(template).render(**context)
    except Exception as error:
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith(".j2")
        ]
        path, line = (
            (os.path.relpath(frames[-1].filename), frames[-1].lineno) if frames else (template, 0)
        )
        message = f"the template fails ({error}); mend it, or delete it to use the shipped one"
        raise FnError(message, path, line or 0) from error


def is_overridden(env: jinja2.Environment, template: str) -> bool:
    assert isinstance(env.loader, jinja2.FileSystemLoader)
    return any(Path(folder, template).is_file() for folder in env.loader.searchpath[:-1])


def _yaml_text(value: str) -> str:
    """A JSON string is a YAML one. Characters that YAML refuses bare are escaped."""
    return json.dumps(value, ensure_ascii=not value.isprintable())
