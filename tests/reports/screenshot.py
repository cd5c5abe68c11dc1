"""Remakes docs/images/report.png from sample data: `python -m tests.reports.screenshot`."""

import random
import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from fn_registry.core.repo import Repo
from fn_registry.indexer.workspace import Workspace
from fn_registry.reports import report, stats
from fn_registry.usage_log import log
from tests.reports.browser import chromium
from tests.support import CHECKOUT, Project

NOW = datetime(2026, 3, 15, 18).timestamp()

# Each with its weight.
FUNCTIONS = {
    "wait_for_port": 8,
    "deploy_cpp_exe_to_windows": 5,
    "retry_command": 3,
    "find_default_branch": 1,
}
UNHEEDED = "parse_duration"
SHAPES = {
    "": 300,
    "git add; git commit": 30,
    "pg_dump; gzip; aws s3 cp": 4,
    "docker build; docker push; kubectl rollout restart": 3,
    "gh api; jq": 5,
}
SIZE = """def {}(count):
    for unit in ("B", "KB", "MB", "GB"):
        if count < 1024:
            return f"{{count:.1f}} {{unit}}"
        count /= 1024
    return f"{{count:.1f}} TB"
"""
COPIES = {
    "shop/text.py": SIZE.format("format_size"),
    "shop/uploads/views.py": SIZE.format("_human_size"),
    "shop/admin/storage.py": SIZE.format("_size_label"),
}


def write_history(repo: Repo, ids: dict[str, str]) -> None:
    """A week of only observing, then a week with hints."""
    chance = random.Random(1)

    def pick(weights: dict[str, int]) -> str:
        return chance.choices(list(weights), list(weights.values()))[0]

    for days_ago in range(14, -1, -1):
        hints = days_ago < 7
        moment, session = NOW - days_ago * log.DAY - 8 * 3600, f"day-{days_ago}"
        events = []
        for _ in range(chance.randint(70, 110)):
            moment += chance.uniform(30, 200)
            roll, function_id = chance.random(), ids[pick(FUNCTIONS)]
            event = log.Event(moment, "Bash", session=session)
            if roll < (0.025 if hints else 0.08):
                event.match, event.hinted = function_id, hints
                if hints:
                    later = moment + chance.uniform(10, 90)
                    events.append(log.Event(later, log.RUN, session=session, used=[function_id]))
            elif roll < (0.17 if hints else 0.12):
                event.used = [function_id]
            else:
                event.shape = pick(SHAPES)
            events.append(event)
        if hints and days_ago % 2:
            events.append(
                log.Event(moment, "Write", session=session, match=ids[UNHEEDED], hinted=True)
            )
        for event in events:
            log.append(repo, event)


def sample_page(folder: Path) -> Path:
    root = folder / "sample-data"
    shutil.copytree(CHECKOUT / "functions", root / "functions")
    Project(root).write({"fn.toml": "", **COPIES})
    workspace = Workspace.find(str(root))
    workspace.refresh()
    with workspace.index() as index:
        ids = {entry.name: entry.id for entry in index.by_name([*FUNCTIONS, UNHEEDED])}
    write_history(workspace.repo, ids)
    page = report.render(workspace, stats.of_workspace(workspace, 7, NOW))
    return report.write(workspace.repo, page)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        page = browser.new_page(viewport={"width": 1040, "height": 1800}, offline=True)
        page.goto(sample_page(Path(folder)).as_uri())
        first = page.locator("#functions li").first.bounding_box()
        clip = {"x": 0, "y": 0, "width": 1040, "height": first["y"] + first["height"]}
        page.screenshot(path=CHECKOUT / "docs/images/report.png", clip=clip)


if __name__ == "__main__":
    main()
