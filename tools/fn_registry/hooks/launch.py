"""Run as `python -I -S launch.py FN`: `fn hook` without the cost of `site` and a console script."""

import os
import sys

if __name__ == "__main__":
    sys.path.append(os.path.dirname(os.path.dirname(os.path.dirname(__file__))))
    del sys.argv[0]

    from fn_registry.core import quick_import

    quick_import.install()

    from fn_registry.hooks import process

    process.main()
