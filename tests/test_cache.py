"""What is kept in the user's cache folder."""

import pytest

from lsqlab.viz import cache
from lsqlab.viz.course.describe import article
from lsqlab.viz.wording.notation import Notation
from lsqlab.viz.wording.overlay import Wording


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LSQLAB_CACHE", str(tmp_path))


def test_an_article_is_kept_once_for_each_wording_and_comes_back_the_same():
    def articles():
        title = {("lessons", "basics", "article_title"): "Mine"}
        notations = [Notation({}), Notation("A=H"), Notation("A=G")]
        return [article("basics", each) for each in [*map(Wording, notations), Wording(texts=title)]]

    first = articles()
    written = {path: path.stat().st_mtime_ns for path in cache.folder("articles").iterdir()}
    assert len(written) == len(set(map(repr, first))) == 4
    assert articles() == first
    assert {path: path.stat().st_mtime_ns for path in cache.folder("articles").iterdir()} == written


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LSQLAB_CACHE", str(tmp_path / "file"))
    assert cache.keep("tables", "key", {"a": (1, 2)}) == {"a": [1, 2]}
    assert cache.find("tables", "key") is None
