"""Remakes docs/images/report.png: `python -m tests.reports.screenshot CHECKOUT`.

The README names the public repository and the commit that it shows.
"""

import sys

from tests.reports.browser import chromium
from tests.support import CHECKOUT, Project

WIDTH = 1040


def main() -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 1800}, offline=True)
        page.goto(Project(sys.argv[1]).fn_json("report", cold=True)["url"])
        page.select_option("#copies-relation", "same")
        page.locator("#copies-list summary").first.click()
        page.wait_for_selector(".pair")
        shown = page.locator("#copies-list li").nth(1).bounding_box()
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": shown["y"] + shown["height"]}
        page.screenshot(path=CHECKOUT / "docs/images/report.png", clip=clip)


if __name__ == "__main__":
    main()
