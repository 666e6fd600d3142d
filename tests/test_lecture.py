import pytest

from lsqlab.viz.lecture import read_lecture
from tests.servers import ROOT

GOOD = 'format = 1\n[[steps]]\nlesson = "line"\n[[steps]]\n'


def test_a_stored_lecture_opens_whole(stored_lecture):
    first, second, third = read_lecture(stored_lecture)["steps"]
    assert first["caption"] == "<script>window.hacked = 1</script> slope 0.2500, [in blue](ridge), {unknown}"
    assert first["state"]["values"] == {"lam": 2, "points": ((1, 1), (), (2, 2), (3, 2))}
    assert (second["state"]["view"], third["state"]["preset"]) == ("parts", "six-points")


def test_the_example_has_all_its_numbers():
    steps = read_lecture(ROOT / "examples/ridge-in-20-minutes.toml")["steps"]
    assert len(steps) == 14
    assert not any("{" in step["caption"] for step in steps)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("caption", ["Größe ± 2", "é", "naïve café – “x”"])
def test_a_lecture_as_editors_save_it(tmp_path, encoding, caption):
    path = tmp_path / "talk.toml"
    path.write_bytes(f'{GOOD}lesson = "tls"\ncaption = "{caption}"\n'.replace("\n", "\r\n").encode(encoding))
    assert read_lecture(path)["steps"][1]["caption"] == caption


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (GOOD + 'lesson = "lime"', "step 2: key 'lesson': There is no lesson"),
        (GOOD + 'caption = "x"', "step 2: key 'lesson': missing"),
        (GOOD + 'lesson = "line"\nlam = 1', "step 2: key 'lam': unknown"),
        (GOOD + 'lesson = "line"\nset = { lam = -1 }', "step 2: key 'set.lam': λ .lam. must be"),
        (GOOD + 'lesson = "line"\nset = { lambda = 1 }', "step 2: key 'set.lambda'"),
        (GOOD + 'lesson = "line"\npreset = "data"', "step 2: key 'preset': This state needs a data file"),
        (GOOD + 'lesson = "line"\nview = "3d"', "step 2: key 'view'"),
        (GOOD + 'lesson = "low-rank"\nview = "maps"', "step 2: key 'view'"),
        (GOOD + 'lesson = "line"\nlayers = [1]', "step 2: key 'layers'"),
        (GOOD + 'lesson = "line"\ncaption = 3', "step 2: key 'caption': must be text"),
        (GOOD + "lesson = line", "line 5"),
        ('[[steps]]\nlesson = "line"', "key 'format': missing"),
        ("format = 2\nslides = 1", "reads format 1, not 2"),
        ("format = 1\nsteps = []", "from 1 to 200 steps"),
        ("#" * 1_100_000, "at most 1 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_reported_by_step_and_key(tmp_path, text, sentence):
    (tmp_path / "talk.toml").write_text(text)
    with pytest.raises(ValueError, match=f"^talk.toml: .*{sentence}"):
        read_lecture(tmp_path / "talk.toml")
