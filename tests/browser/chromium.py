"""Finds Chromium on PATH, or has Playwright install its own. Run as a module, it does just that."""

import shutil
import subprocess
import sys

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def on_path():
    """The headless shell comes first: it opens a tab in a fraction of the whole browser's time."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=on_path(), args=QUIET)


if __name__ == "__main__" and not on_path():
    subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True)
