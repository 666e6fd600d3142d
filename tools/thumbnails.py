"""Makes the lessons' small pictures: `make pictures`, or `make pictures ARGS=line` for one."""

import io
import sys

from PIL import Image
from playwright.sync_api import sync_playwright

from lsqlab.viz.lessons import NAMES
from tests.browser.chromium import launch
from tests.browser.tab import Tab
from tests.servers import ROOT, lsqlab_serve

if __name__ == "__main__":
    with lsqlab_serve() as server, sync_playwright() as playwright:
        tab = Tab(launch(playwright).new_page(viewport={"width": 1280, "height": 720}))
        for name in sys.argv[1:] or NAMES:
            picture = Image.open(io.BytesIO(tab.open(server.url, f"lesson={name}")[".plots"].screenshot()))
            picture.thumbnail((480, 480), Image.Resampling.LANCZOS)
            picture.save(ROOT / f"assets/thumbnails/{name}.webp", quality=70)
