"""Films the four main figures for the README, and keeps a still for link previews: `make animation`."""

import io

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.tab import Tab
from tests.servers import ROOT, lsqlab_serve

IMAGES = ROOT / "docs/images"
WIDTH, HEIGHT, MARGIN, SHARPNESS = 520, 340, 12, 1.5
FRAME_MS, PAUSE_MS = 50, 700
MOST_BYTES = 1_500_000
EASED = (1 - np.cos(np.linspace(0.25, np.pi - 0.25, 28))) / 2
EASED = (EASED - EASED[0]) / np.ptp(EASED)
SWEEPS = {
    "lesson=line&plots=fit&controls=lam&lam={}": 0.8 * 75**EASED,
    "lesson=valley&plots=sum3&controls=lam&lam={}": 0.002 * 400**EASED,
    "lesson=filters&plots=filter&controls=lam&lam={}": 1e-6 * 1e4**EASED,
    "lesson=tls&plots=ols,tls&controls=noise_x,noise_y&noise_x={0}&noise_y={0}": 0.1 + 0.9 * EASED,
}
"""Each figure's address, and the values that its slider goes through. It rests at the last."""


def film() -> list[list[Image.Image]]:
    """A screenshot of each figure at each of its values."""
    with lsqlab_serve() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(
            viewport={"width": WIDTH, "height": HEIGHT},
            device_scale_factor=SHARPNESS,
            reduced_motion="reduce",
        )

        def shot(address: str, value: float) -> Image.Image:
            Tab(page).open(server.url, address.format(f"{value:.2g}") + "&readouts=&embed=1")
            page.get_by_text("drag to turn").evaluate_all("hints => hints.map((h) => (h.style.opacity = 0))")
            return Image.open(io.BytesIO(page.screenshot())).convert("RGB")

        return [[shot(address, value) for value in values] for address, values in SWEEPS.items()]


def grid(figures: list[Image.Image]) -> Image.Image:
    """Two by two."""
    cells = [np.asarray(ImageOps.expand(figure, MARGIN, "white")) for figure in figures]
    return Image.fromarray(np.vstack([np.hstack(cells[:2]), np.hstack(cells[2:])]))


def save(films: list[list[Image.Image]]) -> None:
    """One figure moves at a time, which leads the eye and keeps the file small. It rewinds first."""
    resting, frames, durations = [shots[-1] for shots in films], [], []
    for place, shots in enumerate(films):
        for shot in [*shots[:0:-3], *shots[:-1]]:
            frames.append(grid([*resting[:place], shot, *resting[place + 1 :]]))
            durations.append(PAUSE_MS if shot is shots[0] or shot is shots[-1] else FRAME_MS)
    # Few colours with no loss are sharper than lossy frames, smaller too, and leave no trails.
    palette = frames[0].quantize(128, Image.Quantize.FASTOCTREE)
    palette.putpalette([255 if level > 250 else level for level in palette.getpalette() or ()])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    moving = io.BytesIO()
    first.save(
        moving, "webp", save_all=True, append_images=rest, duration=durations, lossless=True, kmax=0, method=4
    )
    if moving.tell() > MOST_BYTES:
        raise SystemExit(f"The animation is {moving.tell():,} bytes. Use fewer frames.")
    (IMAGES / "four-figures.webp").write_bytes(moving.getvalue())
    still = ImageOps.pad(frames[0], (1200, 630), Image.Resampling.LANCZOS, "white")
    still.save(IMAGES / "preview.png", optimize=True)


if __name__ == "__main__":
    save(film())
