"""Headless Chromium, from PATH or $CHROMIUM. Needs the `browser` extra."""

import os
import shutil
from contextlib import closing, contextmanager


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-lcd-text"],
        )
        with closing(browser):
            yield browser
