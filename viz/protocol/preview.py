"""A table as Your data shows it: rows with their reasons, a role for each column, and any open question."""

from typing import Any

import numpy as np

from lsqlab.viz.data import Ambiguous, Table
from lsqlab.viz.data.doubts import Doubt
from lsqlab.viz.data.words import ANSWERS, REASONS
from lsqlab.viz.protocol.source import Source, summary
from lsqlab.viz.report import charts, page


def describe(table: Table, outcome: Source | ValueError) -> dict[str, Any]:
    """`outcome` is what came of choosing the columns."""
    reply = {
        "columns": [
            {"name": name, "usable": name in table.columns or name in table.texts} for name in table.all_names
        ],
        "rows": table.excerpt,
        "reasons": REASONS,
        "count": table.rows,
        "sheets": table.sheets,
        "style": page.STYLE,
    }
    if isinstance(outcome, Ambiguous):
        return reply | {"doubt": _question(outcome.doubt, table)}
    if isinstance(outcome, ValueError):
        return reply | {"doubt": _question(Doubt(str(outcome)), table)}
    data = outcome.first_x
    shown = np.intersect1d([row.line for row in table.excerpt], table.lines)
    titles, bars = (data.x_labels[0], data.y_label), (data.sigma_x, data.sigma_y)
    chosen = [*outcome.roles["x"], *outcome.roles.values()]
    slip = next((slip for name, slip in table.slips.items() if name in chosen), None)
    return reply | {
        "doubt": slip and _question(slip, table),
        "roles": outcome.roles,
        "summary": summary(data),
        "notes": [*table.notes, *outcome.whole.notes],
        "gaps": np.setdiff1d(shown, data.lines).tolist(),
        "plot": charts.scatter(data.x[:, 0], data.y, data.lines, titles, bars=bars),
    }


def _question(doubt: Doubt, table: Table) -> dict[str, Any]:
    answers = [{"code": code, "words": ANSWERS[code], "changes": way} for code, way in doubt.answers.items()]
    column = table.all_names.index(doubt.column) if doubt.column else None
    return {"text": doubt.text, "line": doubt.line, "column": column, "answers": answers}
