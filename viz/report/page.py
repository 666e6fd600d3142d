"""The report as HTML: an article that the page shows, and a printable file round the same article."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from lsqlab.viz.data.dataset import ROLES
from lsqlab.viz.data.doubts import listed
from lsqlab.viz.data.options import spans
from lsqlab.viz.data.table import Table
from lsqlab.viz.data.writer import python_array
from lsqlab.viz.report import charts, words
from lsqlab.viz.report.fitting import Fit

STYLE = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
MOST_TYPED = 2000  # values; a longer table is read from its file again, if it has one
MOST_TERMS = 6  # in the equation


def article(fit: Fit, table: Table, opened: bool = False) -> str:
    found, data, terms = fit.numbers, fit.data, words.terms(fit)
    has_errors = any(term.error is not None for term in terms)
    head = "<th>Term</th><th>Estimate</th>" + "<th>Standard error</th>" * has_errors
    rows = "".join(
        f'<tr><th scope="row">{escape(label)}</th><td>{_number(value, 7)}</td>'
        + (f"<td>{_number(error, 4)}</td></tr>" if error is not None else "</tr>")
        for label, value, error in terms
    )
    statistics = "".join(
        f'<div><dt>{words.STATISTICS[key][0]}</dt><dd data-statistic="{key}">{_number(found[key], 6)}</dd>'
        f'<dd class="gloss">{words.STATISTICS[key][1]}</dd></div>'
        for key in words.statistics(fit)
    )
    return f"""<section class="lab-report" data-method="{found["method"]}">
<h3>{escape(words.title(fit))}</h3>
<p class="about">{escape(table.file)}{" · " * bool(table.file)}{len(data.y):,} rows fitted</p>
{f'<p class="equation">{_equation(fit)}</p>' * (len(terms) <= MOST_TERMS)}
<div class="pair">{_figures(fit)}</div>
<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>
<dl>{statistics}</dl>
<p>{escape(" ".join(words.remarks(fit)))}</p>
{_section("Rows that move the answer a lot", words.influence(fit))}
{_section("What was changed", words.changes(table))}
{_section("What was left out", _left_out(fit, table))}
<details{" open" * opened}><summary>The Python that repeats it</summary>
<pre>{escape(script(fit, table))}</pre></details>
</section>"""


def document(fit: Fit, table: Table) -> str:
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(words.title(fit))}</title><link rel="icon" href="data:,"><style>{STYLE}</style></head>
<body class="lab-sheet"><main>{article(fit, table, opened=True)}</main></body></html>
"""


def script(fit: Fit, table: Table) -> str:
    """Python whose first line of output is the intercept and the coefficients."""
    data = fit.data
    arrays = {role: array for role in ROLES if (array := getattr(data, role)) is not None}
    if not table.file or sum(array.size for array in arrays.values()) <= MOST_TYPED:
        lines = ["import numpy as np", "from lsqlab import core", ""]
        lines += [f"{role} = {python_array(array)}" for role, array in arrays.items()]
    else:
        lines = ["from lsqlab import core", "from lsqlab.viz.data import read_file, select", ""]
        lines.append(f"table = read_file({table.file!r}{_keywords(vars(table.options))})")
        lines.append(f"data = select(table{_keywords(data.roles)})")
        lines += [f"{role} = data.{role}" for role in arrays]
    return "\n".join([*lines, *fit.code, ""])


def _section(title: str, sentences: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences)
    return items and f"<h4>{title}</h4><ul>{items}</ul>"


def _keywords(options: dict[str, Any]) -> str:
    return "".join(f", {key}={value!r}" for key, value in options.items() if value not in (None, (), [], {}))


def _number(value: float, digits: int) -> str:
    return f"{value:z.{digits}g}".replace("-", "−")


def _equation(fit: Fit) -> str:
    factors = [f"({name})" if " = " in name else name for name in fit.data.x_names]
    names = [""] * fit.has_intercept + [f" × <var>{escape(name)}</var>" for name in factors]
    parts: list[str] = []
    for (_, value, error), name in zip(words.terms(fit), names, strict=True):
        sign = "− " if value < 0 else "+ " * bool(parts)
        parts.append(f"<span>{sign}{words.rounded(abs(value), error).replace('-', '−')}{name}</span>")
    return f"<var>{escape(fit.data.y_name)}</var> = {' '.join(parts)}"


def _figures(fit: Fit) -> str:
    data, fitted = fit.data, fit.fitted(fit.data.x)
    if len(data.x_names) == 1:
        x, x_title, caption = data.x[:, 0], data.x_labels[0], "The data and the fitted line."
        through = fit.numbers["intercept"], *fit.numbers["coefficients"].values()
    else:
        x, x_title, through = fitted, f"fitted {data.y_label}", (0.0, 1.0)
        caption = "Measured against fitted values. A perfect fit would put every point on the line."
    if len(x) > charts.MOST_DRAWN:
        caption += f" About {charts.MOST_DRAWN:,} rows are drawn, with the most extreme among them."
    bars = (data.sigma_x if len(data.x_names) == 1 else None, data.sigma_y)
    upper = charts.scatter(x, data.y, data.lines, (x_title, data.y_label), through=through, bars=bars)
    lower = charts.scatter(x, data.y - fitted, data.lines, (x_title, "residual"), through=(0, 0), stems=True)
    return (
        f"<figure>{upper}<figcaption>{caption}</figcaption></figure>"
        f"<figure>{lower}<figcaption>The residuals: measured minus fitted. A curve or a fan here means "
        "that the model misses something.</figcaption></figure>"
    )


def _left_out(fit: Fit, table: Table) -> Sequence[str]:
    data, notes = fit.data, [*table.notes, *fit.data.notes]
    gaps = np.setdiff1d(table.lines, data.lines, assume_unique=True)
    weightless = data.lines[data.weights == 0] if data.weights is not None else gaps[:0]
    for lines, reason in ((gaps, "a missing value"), (weightless, "a weight of 0")):
        if len(lines):
            notes.append(f"Left out {listed('line', spans(lines))} ({reason}).")
    return notes or ["Nothing."]
