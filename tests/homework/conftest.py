import pytest


@pytest.fixture
def write(tmp_path_factory):
    """Makes a lecture file from the text of its steps."""

    def lecture_file(*steps, title="Quiz"):
        path = tmp_path_factory.mktemp("sheet") / "sheet.toml"
        steps = "".join(f"\n[[steps]]\n{step}" for step in steps)
        path.write_text(f'format = 1\ntitle = "{title}"{steps}', encoding="utf-8")
        return path

    return lecture_file
