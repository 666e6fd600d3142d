"""`lsqlab fit --json`, run in this process."""

import io
import json
from contextlib import redirect_stdout

from lsqlab.viz.cli import main


def fit(*arguments):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(["fit", *map(str, arguments), "--json"]) == 0
    return json.loads(printed.getvalue())
