"""Imports for a process that answers one call and ends, and spends most of its time importing.

A hint needs some ninety of fn's small modules, and Python takes longer to look for one than to
run it. Whatever is unusual here, such as bytecode that is missing or old, is left to Python.
"""

from __future__ import annotations

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any
else:
    ModuleSpec, ModuleType = type(sys.__spec__), type(sys)

_BASE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_AS_BYTES = getattr(os, "O_BINARY", 0)  # `core.system` is to be imported through here too


def install() -> None:
    if not sys.flags.optimize and not sys.pycache_prefix:
        sys.meta_path.insert(0, _OwnModules)
    if sys.flags.no_site:
        sys.meta_path.append(_Libraries)
    sys.modules.setdefault("re", _Deferred("re"))
    sys.modules.setdefault("json", _Json("json"))
    sys.modules.setdefault("functools", _Functools("functools"))


class _Deferred(ModuleType):
    """Stands in for a module until something of it is used. Most calls use nothing of `re`."""

    def __getattr__(self, name: str) -> Any:
        if name == "__path__" and self.__name__ != "json":  # `from` asks whether it is a package
            raise AttributeError(name)
        return getattr(self.real(), name)

    def real(self) -> ModuleType:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return __import__(self.__name__)


class _Json(_Deferred):
    """`json` imports `re` and compiles six patterns that its C half, `_json`, does not need.

    That half is private, so anything but a plain success is left to the real module.
    """

    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int

    def loads(self, data: str | bytes, **options: Any) -> Any:
        try:
            import _json

            text = (data if isinstance(data, str) else data.decode()).strip(" \t\r\n")
            value, end = _json.make_scanner(self)(text, 0)  # type: ignore[arg-type]
            if end == len(text) and not options:
                return value
        except Exception:
            pass
        return self.real().loads(data, **options)

    def dumps(self, value: Any, *, separators: Any = None, **options: Any) -> Any:
        try:
            import _json

            between, after_key = separators or (", ", ": ")
            quoted = _json.encode_basestring_ascii
            given: Any = ({}, None, quoted, None, after_key, between, False, False, True)
            if not options:
                return "".join(_json.make_encoder(*given)(value, 0))
            if options == {"indent": 2, "ensure_ascii": False} and not separators:
                return self._indented(value, _json.encode_basestring, "\n")
        except Exception:
            pass
        return self.real().dumps(value, separators=separators, **options)

    def _indented(self, value: Any, quoted: Callable[[str], str], margin: str) -> str:
        inner = f"{margin}  "
        if value and isinstance(value, dict):
            parts = [f"{quoted(k)}: {self._indented(v, quoted, inner)}" for k, v in value.items()]
            return "{" + inner + f",{inner}".join(parts) + margin + "}"
        if value and isinstance(value, (list, tuple)):
            parts = [self._indented(each, quoted, inner) for each in value]
            return "[" + inner + f",{inner}".join(parts) + margin + "]"
        return quoted(value) if isinstance(value, str) else str(self.dumps(value))


class _Functools(_Deferred):
    """`functools` imports `collections`, a tenth of a hook's time. Its caches need only C."""

    def lru_cache(self, maxsize: Any = 128, typed: bool = False) -> Any:
        if callable(maxsize):
            return self.lru_cache()(maxsize)

        def cached(function: Any) -> Any:
            try:
                wrapper = __import__("_functools")._lru_cache_wrapper(
                    function, maxsize, typed, _info
                )
                for name in ("__module__", "__name__", "__qualname__", "__doc__"):
                    setattr(wrapper, name, getattr(function, name, ""))
                return wrapper
            except Exception:
                return self.real().lru_cache(maxsize, typed)(function)

        return cached

    def cache(self, function: Any) -> Any:
        return self.lru_cache(None)(function)


class _OwnModules:
    """Goes straight to the bytecode of one of fn's modules."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("fn_registry."):
            return None
        stem = f"{_BASE}/{name.replace('.', '/')}"
        for source in (f"{stem}.py", f"{stem}/__init__.py"):
            if code := _bytecode(source):
                spec = ModuleSpec(name, cls, origin=source, loader_state=code)  # type: ignore[arg-type]
                if source != f"{stem}.py":
                    spec.submodule_search_locations = [stem]
                return spec
        return None

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        spec = module.__spec__
        assert spec
        code, spec.loader_state, module.__file__ = spec.loader_state, None, spec.origin
        exec(marshal.loads(code), module.__dict__)


class _Libraries:
    """Under `-S`, sets up site-packages when a library is missed: only parsing code needs one."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path or name in sys.stdlib_module_names:
            return None
        from importlib.machinery import PathFinder

        # Where a virtual environment keeps them: trying that is quicker than running `site`.
        version = "python{}.{}".format(*sys.version_info)
        usual = f"{sys.executable.rsplit('/', 2)[0]}/lib/{version}/site-packages"
        if spec := PathFinder.find_spec(name, [usual]):
            return spec
        import site
        from importlib.util import find_spec

        sys.meta_path.remove(cls)
        site.main()
        return find_spec(name)


def _info(*counts: int | None) -> tuple[int | None, ...]:
    return counts


def _bytecode(source: str) -> bytes:
    """If its header (PEP 552) has the source's time and size; else nothing."""
    folder, _, name = source.rpartition("/")
    try:
        status = os.stat(source)
        cached = f"{folder}/__pycache__/{name[:-2]}{sys.implementation.cache_tag}.pyc"
        file = os.open(cached, _AS_BYTES)
    except OSError:
        return b""
    try:
        size = os.fstat(file).st_size
        data = os.read(file, size)
    finally:
        os.close(file)
    stamp = (int(status.st_mtime) & 0xFFFFFFFF) << 32 | status.st_size << 64
    return data[16:] if len(data) == size and data[4:16] == stamp.to_bytes(12, "little") else b""
