"""The lessons run in a browser, on the few libraries that the engine carries."""

import subprocess
import sys

from lsqlab.viz.export.engine import _UNUSED_IN_NUMPY, LIBRARIES
from lsqlab.viz.lessons import NAMES

SCRIPT = """
import re, sys

UNUSED = re.compile(sys.argv.pop())

class Guard:
    def find_spec(self, module, *_):
        carried = {*sys.stdlib_module_names, "numpy", "lsqlab", *sys.argv[1:]}
        known = module.partition(".")[0] in carried or module.startswith("_sysconfigdata")
        if not known or UNUSED.search(module.replace(".", "/") + "/"):
            raise ModuleNotFoundError(module)

sys.meta_path.insert(0, Guard())
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.tables.rows import RowHost
from lsqlab.viz.tables.tabulate import drawn_marks

for name in NAMES:
    drawn_marks(name)
    presets = create(name).param.preset.objects
    print(min(len(RowHost().picture(create(name, preset=preset))["frame"]["marks"]) for preset in presets))
"""


def test_a_model_needs_only_what_the_engine_carries():
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, *LIBRARIES, _UNUSED_IN_NUMPY.pattern], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert [int(count) > 0 for count in done.stdout.split()] == [True] * len(NAMES)
