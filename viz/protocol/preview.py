"""A table as Your data shows it: rows with their reasons, a role for each column, and any open question."""

from dataclasses import asdict
from typing import Any

import numpy as np

from lsqlab.viz.data import Ambiguous, Table
from lsqlab.viz.protocol.source import Source, summary
from lsqlab.viz.report import charts, page


def describe(table: Table, outcome: Source | ValueError) -> dict[str, Any]:
    """`outcome` is what came of choosing the columns."""
    names = table.headings or table.names
    reply = {
        "columns": [{"name": name, "numeric": name in table.columns} for name in names],
        "rows": table.excerpt,
        "count": table.rows,
        "sheets": table.sheets,
        "style": page.STYLE,
    }
    if isinstance(outcome, Ambiguous):
        return reply | {"doubt": asdict(outcome.doubt)}
    if isinstance(outcome, ValueError):
        return reply | {"doubt": {"text": str(outcome), "answers": {}}}
    data = outcome.first_x
    shown = np.intersect1d([row.line for row in table.excerpt], table.lines)
    titles, bars = (data.x_labels[0], data.y_label), (data.sigma_x, data.sigma_y)
    return reply | {
        "roles": outcome.roles,
        "summary": summary(data),
        "notes": [*table.notes, *outcome.whole.notes],
        "gaps": np.setdiff1d(shown, data.lines).tolist(),
        "plot": charts.scatter(data.x[:, 0], data.y, data.lines, titles, bars=bars),
    }
