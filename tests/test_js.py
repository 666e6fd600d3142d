"""The page's logic that needs no browser, tested in Node."""

import json

import pytest

from lsqlab.viz import bundle
from lsqlab.viz.course import routes
from lsqlab.viz.course.describe import article, contents, describe
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import Host
from tests.node import node
from tests.servers import ROOT

STORED_LINKS = {
    "lesson=line&preset=three-points&lam=1": {"slope": "0.3333", "intercept": "1.0000"},
    "lesson=valley&preset=near-parallel&lam=0.01&noise=0": {"x1": "0.9973", "x2": "0.9978"},
    "lesson=tls&preset=pearson": {"tls_slope": "-0.5456"},
    "lesson=correlated&preset=pearson-york": {"slope": "-0.4805"},
    "lesson=line&lam=2&points=1,1;;2,2;3,2&layers=squares&theme=dark&embed=1&moodle=x": {"slope": "0.2500"},
    "lesson=tls&preset=assumed&sigma_x=0&draw=0&view=cost": {"tls_slope": "0.7814"},
    "lesson=negative-ridge&step=3": {"slope": "1.0107"},
    "lesson=valley&A=1,0;0,2&b=[[3],[1]]&lam=0": {"x1": "3.0000", "x2": "0.5000"},
    "lesson=tls&noise_x=2": {"ols_slope": "0.4249"},
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """What a host would tell the page, for tests/js/page.mjs."""
    lecture = tmp_path_factory.mktemp("lecture") / "talk.toml"
    lecture.write_text("format = 1\n" + '[[steps]]\nlesson = "low-rank"\n' * 2 + '[[steps]]\ntext = "Bye."')
    told = {
        "settings": bundle.settings(list(NAMES)),
        "lectured": bundle.settings(list(NAMES), lecture=read_lecture(lecture)),
        "describe": {name: describe(name) for name in NAMES},
        "article": {name: article(name) for name in NAMES},
        "contents": contents(*NAMES),
        "routes": routes.endings(routes.offered(NAMES)),
        "usual": {
            name: {key: create(name).preset_values(key) for key in describe(name)["presets"] if key != "data"}
            for name in NAMES
        },
    }
    return json.loads(wire.dumps(told))


@pytest.mark.parametrize("path", sorted((ROOT / "tests/js").glob("*.test.mjs")), ids=lambda path: path.name)
def test_in_node(path, request):
    given = request.getfixturevalue("course") if "./page.mjs" in path.read_text(encoding="utf-8") else None
    assert "# fail 0" in node(path, given)


def test_stored_links_open_whole(course):
    asked = json.loads(node(ROOT / "tests/js/open_links.mjs", course | {"links": list(STORED_LINKS)}))
    for subject, (link, expected) in zip(asked, STORED_LINKS.items(), strict=True):
        reply = Host().answer({"op": "frame", **subject})
        assert "error" not in reply, link
        assert expected.items() <= reply["frame"]["readouts"].items(), link
