"""`fn.toml`, and the user's defaults under it: every setting, its default and its checks."""

import difflib
import posixpath
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from fn_registry.core import files, patterns
from fn_registry.core.errors import FnError
from fn_registry.core.problems import Problem
from fn_registry.core.repo import CONFIG_FILE, Repo, user_config_file


@dataclass(frozen=True)
class Config:
    # Generated files
    targets: tuple[str, ...] | None = None
    pinned: tuple[str, ...] = ()
    docs_dir: str = "docs/capabilities"
    templates_dir: str = ""
    memory: str = "repo"
    # Discovery
    discover: bool = True
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    # Naming and running
    verbs: tuple[str, ...] = ()
    extra_verbs: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    runners: dict[str, str] = field(default_factory=dict)
    # Hooks and the usage log
    mode: str = "hint"
    deadline_ms: int = 200
    min_chars: int = 0
    muted: tuple[str, ...] = ()
    review: bool = True
    auto_index: bool = True
    log: bool = True
    log_days: int = 90
    # The gate, under [check]
    fail_on: str = "error"
    min_copies: int = 2
    levels: dict[str, str] = field(default_factory=dict)
    independent: tuple[str, ...] = ()

    # Not settings: what reading the file ran into, and its state at the time.
    warnings: tuple[Problem, ...] = field(default=(), compare=False)
    stamp: str = field(default="", compare=False)
    # Apart from `muted`, which has a say in checks and generated files.
    muted_by_user: tuple[str, ...] = field(default=(), compare=False)

    def for_hooks(self) -> dict[str, Any]:
        """The settings that are compiled into the index, where hooks read them."""
        return {key: getattr(self, key) for key in (*_OF_HOOKS, "muted_by_user", *_POLICY)}

    def for_checks(self) -> list[Any]:
        """The settings that decide which duplicates are listed."""
        return [getattr(self, key) for key in ("discover", "include", "exclude", "muted", *_POLICY)]


KEYS = tuple(setting.name for setting in fields(Config) if setting.compare)
FAIL_ON = ("error", "warning", "never")
_LEVELS = ("error", "warning", "off")
_POLICY = ("min_copies", "levels", "independent")
_OF_HOOKS = ("mode", "deadline_ms", "min_chars", "muted", "review", "auto_index", "log", "log_days")
# Over all else, while the user's settings cannot be read. The log is not pruned meanwhile.
_SILENT = {"mode": "observe", "auto_index": False, "log": False, "log_days": 1_000_000}
_IN_CHECK = ("fail_on", *_POLICY)
_CHOICES = {
    "mode": ("hint", "intercept", "observe"),
    "memory": ("repo", "auto"),
    "fail_on": FAIL_ON,
}
_MINIMUM = {"deadline_ms": 1, "min_chars": 0, "log_days": 1, "min_copies": 2}
_MAXIMUM = 1_000_000


def load(repo: Repo) -> Config:
    stamp = repo.config_stamp
    files.require_inside(repo, CONFIG_FILE)
    values, warnings = _values(repo, CONFIG_FILE, KEYS)
    try:
        defaults, more = _values(repo, user_config_file(), _OF_HOOKS)
    except (FnError, OSError) as error:  # which must not fail a check
        cause = f"{getattr(error, 'message', error)}. Until it is mended, hooks are silent"
        defaults, values = {}, values | _SILENT
        more = [Problem(user_config_file(), getattr(error, "line", 0), "warning", cause)]
    defaults["muted_by_user"] = defaults.pop("muted", ())
    return Config(**defaults | values, warnings=(*warnings, *more), stamp=stamp)


def _values(
    repo: Repo, path: str, allowed: tuple[str, ...]
) -> tuple[dict[str, Any], list[Problem]]:
    text = _read(repo, path).replace("\xa0", " ")  # as copied from a web page
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = int(place[1]) if place else len(text.splitlines())
        raise FnError(_not_toml(error, text, line), path, line) from error

    values, warnings = {}, []
    for typed_key, value, is_in_check in _settings(table):
        key, line = typed_key.lower().replace("-", "_"), _line_of(typed_key, text)
        if key not in KEYS:
            warnings.append(Problem(path, line, "warning", _unknown(typed_key, value)))
            continue
        if key not in allowed:
            message = f"`{key}` is ignored, as it is no setting of hooks; put it in {CONFIG_FILE}"
            warnings.append(Problem(path, line, "warning", message))
            continue
        if is_in_check and key not in _IN_CHECK:
            warnings.append(_misplaced(path, key, "check", text))
            continue
        try:
            values[key] = _checked(key, value)
            _check_on_disk(repo, key, values[key])
        except ValueError as error:
            message, *part = error.args
            line = max([line, *(_line_with(one, text, line) for one in part)])
            raise FnError(f"`{key}` {message}", path, line) from error
    for key in sorted(values.get("runners", {}).keys() & set(KEYS)):
        warnings.append(_misplaced(path, key, "runners", text))
    return values, warnings


def _settings(table: dict[str, Any]) -> Iterator[tuple[str, Any, bool]]:
    """Each key and value, and whether it stands under [check]. Those may stand at the top too."""
    for key, value in table.items():
        if key.lower() == "check" and isinstance(value, dict):
            yield from ((inner, given, True) for inner, given in value.items())
        else:
            yield key, value, False


def _misplaced(path: str, key: str, table: str, text: str) -> Problem:
    message = f"`{key}` is inside [{table}], where it has no effect; move it above that line"
    return Problem(path, _line_of(key, text), "warning", message)


def _not_toml(error: tomllib.TOMLDecodeError, text: str, line: int) -> str:
    if "overwrite" in str(error) or "twice" in str(error):
        # The line of the error is the last of the second value.
        keys = re.findall(r"(?m)^[ \t]*\[?([\w-]+)[ \t]*[=\]]", "\n".join(text.split("\n")[:line]))
        if keys:
            first = _line_of(keys[-1], text)
            return f"`{keys[-1]}` is given twice, first on line {first}; join the two into one"
    return f'not valid TOML: {error}. Write `key = "text"`, with straight quotes'


def _read(repo: Repo, path: str) -> str:
    file = Path(repo.path(path))
    try:
        return file.read_text("utf-8-sig") if file.is_file() else ""
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FnError("not UTF-8; save it as UTF-8", path, line) from error


def _line_of(key: str, text: str) -> int:
    found = re.search(rf"""^[ \t\["']*(?:check\.)?{re.escape(key)}\b""", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1


def _line_with(part: str, text: str, first: int) -> int:
    """Of one entry in a table or a list, which starts on the line `first`."""
    lines = enumerate(text.split("\n")[first - 1 :], first)
    entry = re.compile(r"""^[^#]*["']{0}["']|^([^#]*[{{,])?\s*{0}\s*[=.]""".format(re.escape(part)))
    return next((number for number, line in lines if entry.match(line)), first)


def _unknown(key: str, value: Any) -> str:
    if isinstance(value, dict) and value.keys() & set(KEYS):
        return f"unknown table [{key}] is ignored; settings go at the top, outside any table"
    nearest = difflib.get_close_matches(key, KEYS, n=1, cutoff=0)[0]
    return f"unknown key `{key}` is ignored; the nearest known one is `{nearest}`"


def _checked(key: str, value: Any) -> Any:
    default = getattr(Config(), key)
    if isinstance(default, bool):
        if not isinstance(value, bool):
            raise ValueError("must be true or false, without quotes")
        return value
    if key in _MINIMUM:
        if type(value) is not int or not _MINIMUM[key] <= value <= _MAXIMUM:
            limits = f"from {_MINIMUM[key]} to {_MAXIMUM}"
            raise ValueError(f"must be a whole number {limits}, without quotes")
        return value
    if key in _CHOICES:
        if (choice := str(value).strip().lower()) not in _CHOICES[key]:
            raise ValueError("must be one of " + ", ".join(f'"{c}"' for c in _CHOICES[key]))
        return choice
    if key == "levels":
        return _checked_levels(value)
    if key == "runners":
        if not isinstance(value, dict) or not all(isinstance(v, str) for v in value.values()):
            raise ValueError('must map each language to a command, such as ruby = "ruby"')
        return value
    return _inner_path(value) if isinstance(default, str) else _checked_list(key, value)


def _checked_levels(value: Any) -> dict[str, str]:
    if not isinstance(value, dict):
        raise ValueError('must be a table, such as { "legacy/" = "warning" }')
    levels = {}
    for pattern, level in value.items():
        if pattern in KEYS and level not in _LEVELS:
            raise ValueError(f"holds `{pattern}`; move that above [check.levels]", pattern)
        if isinstance(level, dict):
            raise ValueError(f"needs quotes around the pattern that starts `{pattern}.`", pattern)
        if (choice := str(level).strip().lower()) not in _LEVELS:
            choices = ", ".join(f'"{one}"' for one in _LEVELS)
            raise ValueError(f"must give `{pattern}` one of {choices}", pattern)
        levels[_pattern(pattern)] = choice
    return levels


def _pattern(typed: str) -> str:
    pattern = typed.strip().replace("\\", "/")
    pattern = pattern.removeprefix(".") if pattern.startswith("./") else pattern
    if not pattern.strip("/") or pattern.startswith(("!", "#")) or ".." in pattern.split("/"):
        raise ValueError(f'needs a pattern such as "services/*" in place of `{typed}`', typed)
    if re.search(r",\s|\{.*,.*\}", pattern):
        raise ValueError(f"takes one pattern at a time; split `{typed}` up", typed)
    _require_readable(pattern, typed)
    return pattern


def _folders(typed: str) -> str:
    pattern = _pattern(typed)
    above = re.sub(r"/\*\*(/\*?)?$", "", pattern)
    if above != pattern and not above.endswith("*"):
        choice = f'"{above}/*" for each folder in it, or "{above}" for it as a whole'
        raise ValueError(f"cannot tell which folders `{typed}` means; write {choice}", typed)
    return above


def _require_readable(pattern: str, typed: str) -> None:
    """Only a range or an escape can be malformed, and the library is slow to import."""
    try:
        if "[" in pattern or "\\" in pattern:
            patterns.matcher((pattern,))
    except FnError as error:
        raise ValueError(f"cannot read `{typed}`: {error.message}", typed) from error


def _checked_list(key: str, value: Any) -> tuple[str, ...]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError('must be a list of text, such as ["a", "b"]')
    if key in ("pinned", "muted", "verbs", "extra_verbs", "domains"):
        return tuple(word for item in items for word in item.replace(",", " ").split())
    if key == "independent":
        return tuple(map(_folders, items))
    for item in items if key in ("include", "exclude") else ():
        _require_readable(item, item)
    return tuple(map(_inner_path, items) if key == "targets" else items)


def _check_on_disk(repo: Repo, key: str, value: Any) -> None:
    paths = value if key == "targets" else [value] if key in ("docs_dir", "templates_dir") else []
    for path in paths:
        if repo.inside(path) is None:
            raise ValueError(f"must stay inside the repository, but `{path}` leads outside it")
    if key == "docs_dir" and Path(repo.path(value)).is_file():
        raise ValueError(f"must be a folder, but `{value}` is a file")
    for target in value if key == "targets" else ():
        if Path(repo.path(target)).is_dir():
            raise ValueError(f"must list files, but `{target}` is a folder")


def _inner_path(value: Any) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise ValueError('must be a path in quotes, with "/" between folders')
    path = posixpath.normpath(value.strip().replace("\\", "/"))
    if path.split("/")[0] in ("", ".", "..", ".git", "~"):
        raise ValueError(f"must be a path inside the repository, not `{value}`")
    return path
