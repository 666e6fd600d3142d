"""Finds Chromium on PATH. Run as a module, it installs one if there is none."""

import os
import platform
import shutil
import subprocess
import sys

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
DEBIAN_PACKAGES = ["chromium-headless-shell", "fonts-dejavu-core", "fonts-roboto"]


def on_path():
    """The headless shell comes first: it opens a tab in a fraction of the whole browser's time."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=on_path(), args=QUIET)


def install():
    """Debian has its own package, which a mirror is enough for. Elsewhere, Playwright downloads a browser."""
    if sys.platform == "linux" and platform.freedesktop_os_release()["ID"] == "debian":
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "-y", *DEBIAN_PACKAGES], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True)


if __name__ == "__main__" and not on_path():
    install()
