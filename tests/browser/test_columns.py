"""A column comes back from an exported table at its own length, and to within its tolerance."""

import json
from base64 import b64encode

import numpy as np

from lsqlab.assets import ASSETS
from lsqlab.viz.protocol import wire
from lsqlab.viz.tables.columns import Numbers, shrink

READ = """async ([script, columns, planes, count]) => {
    const { expand } = await import(script)
    const bytes = Uint8Array.from(atob(planes), (letter) => letter.charCodeAt(0))
    const frames = [...Array(count).keys()]
    return columns.map((column) => frames.map((frame) => [...expand(column, bytes, frame)]))
}"""


def test_smooth_rough_far_off_and_broken_columns(tab):
    rng, t = np.random.default_rng(0), np.linspace(0, 3, 40)
    smooth, rough = np.sin(t[:, None] + 2 * t), rng.normal(size=(40, 7))
    broken = [np.where(row > 1, np.nan, row)[: i % 8] for i, row in enumerate(rough)]
    only_gaps = [np.full(i % 3, np.nan) for i in range(40)]
    same, empty = np.full((40, 2), 64.0), np.empty((40, 0))
    cases = [smooth, rough, 1.7e12 + 10 * smooth, broken, same, empty, only_gaps]
    numbers = Numbers()
    columns = json.loads(wire.dumps([shrink(list(case), 1e-3, numbers) for case in cases]))
    script = wire.data_url((ASSETS / "tables/columns.js").read_bytes(), "text/javascript")
    found = tab.page.evaluate(READ, [script, columns, b64encode(numbers.planes()).decode(), 40])
    assert "shapes" in columns[0] and found[4][0] == [64, 64]
    for case, frames in zip(cases, found, strict=True):
        for given, back in zip(case, frames, strict=True):
            np.testing.assert_allclose(np.array(back, float), given, rtol=0, atol=1.3e-3, strict=True)
