"""Run as `python -I -S launch.py FN`: `fn hook` without the cost of `site` and a console script."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class _Libraries:
    """Sets up site-packages when a library is first missed: only parsing code needs one."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path or name in sys.stdlib_module_names:
            return None
        import site
        from importlib.util import find_spec

        sys.meta_path.remove(cls)
        site.main()
        return find_spec(name)


if __name__ == "__main__":
    sys.path.append(__file__.rsplit("/", 3)[0])
    sys.meta_path.append(_Libraries)
    del sys.argv[0]

    from fn_registry.hooks import process

    process.main()
