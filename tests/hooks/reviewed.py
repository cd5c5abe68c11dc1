"""A repository for the review's tests, and copies of its helper."""

from tests.support import days_ago

HELPER = """\
def _parse_duration(text):
    units = {"s": 1, "m": 60, "h": 3600, "d": 86400}
    total = 0
    for amount, unit in re.findall(r"(\\d+)([smhd])", text.lower()):
        total += int(amount) * units[unit]
    if not total:
        raise ValueError(f"not a duration: {text}")
    return total
"""
OTHER = "def greet(name):\n    return f'hello {name}'\n"
SOURCES = {"app/jobs.py": f"import re\n\n\n{HELPER}", "app/web.py": OTHER}


def copy(name="to_seconds"):
    return HELPER.replace("_parse_duration", name)


def heredoc(path, text, operator=">"):
    return f"cat {operator} {path} <<'EOF'\n{text}EOF\n"


def install(project):
    project.write({"fn.toml": "auto_index = false\n", **SOURCES}).fn("init")
    project.commit(days_ago(2))
