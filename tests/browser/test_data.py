"""Loading your own data, on the served page and in the live export."""

import io

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from tests.servers import lsqlab_serve, static_files

AXIS_TITLES = "inspect.axisTitles()"


@pytest.fixture(params=["served", "live"])
def page(request, tab, served, export):
    if request.param == "served":
        return tab.open(served, "lesson=line")
    return tab.open(export("line", "tls", "--live").as_uri(), "lesson=line").engine()


def fitted(page, slope):
    page.button("Close").click()
    page.settle().slide("lam", 0).reads(slope=slope)


def test_files_as_people_save_them(page):
    european = "Messung 3\r\n\r\nZeit;Höhe\r\n1,0;1,5\r\n2,0;2,5\r\n2,5;\r\n3,0;2,5\r\n"
    assert "3 rows fitted; 1 left out" in page.upload(european.encode("utf-16"))
    fitted(page, "0.5000")
    expect(page[".source"]).to_contain_text("1 left out")
    assert {"Zeit", "Höhe"} <= set(page.page.evaluate(AXIS_TITLES))

    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["a", "b"], [1, 1], [2, 3], [4, 7]):
        book.active.append(row)
    book.save(saved)
    page.upload(saved.getvalue(), "book.xlsx")
    fitted(page, "2.0000")
    page.page.get_by_role("link", name="TLS").click()
    page.reads(tls_slope="2.0000")


def test_bad_and_huge_files_leave_the_data_in_place(page):
    page.upload(b"a,b\n1,1\n2,2\n3,2\n")
    assert "limit of 10 MB" in page.upload(b"1,2\n" * 4_000_000, "huge.csv")
    assert "neither text nor" in page.upload(bytes(range(256)) * 9, "noise.bin")
    assert "1O" in page.upload(b"a,b\n1,1\n2,1O\n3,2\n4,5\n", "typo.csv")
    fitted(page, "0.5000")


def test_pasted_cells_chosen_columns_and_an_ambiguous_file(page):
    page.button("Your data").click()
    page["dialog textarea"].fill("t\tw\tother\ty\n1\t1\t9\t1\n2\t1\t4\t2\n3\t1\t7\t2\n4\t0\t1\t9")
    page.button("Use pasted cells").click()
    page.page.get_by_label("Weights", exact=True).select_option(label="w")
    page.button("Use these columns").click()
    page.settle()
    fitted(page, "0.5000")
    assert "1.234" in page.upload(b"a;b\n1;1.234\n2;2.234\n4;4.234\n")
    page.button("1.234,5: the comma is the decimal mark").click()
    expect(page[".message"]).to_contain_text("3 rows fitted")
    fitted(page, "1000.0000")


def test_names_stay_text_and_points_stay_out_of_the_address(page):
    names = ["<script>window.hacked=1</script>$$x$$", "=SUM(A1)"]
    page.upload(f"{','.join(names)}\n1,17.25\n2,18.25\n3,18.25\n".encode())
    fitted(page, "0.5000")
    assert set(names) <= set(page.page.evaluate(AXIS_TITLES))
    assert page.page.evaluate("window.hacked") is None
    with page.page.expect_download() as saved:
        page.share("Save CSV")
    header, first, *_ = saved.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert ",=" not in header and "=SUM(A1)" in header
    assert float(first.split(",")[3]) == pytest.approx(17.25 + 1 / 6)
    page.drag(page[".handle:visible"].first, 10, 10)
    page.page.wait_for_timeout(600)
    assert "18.25" not in page.page.url + page.shared_text("Embed") + page.shared_text("Copy this step")


def test_a_file_near_the_limit_is_fitted_whole(page):
    rng, text = np.random.default_rng(0), io.BytesIO()
    x = rng.uniform(0, 10, 500_000)
    y = 0.7 * x + rng.normal(size=x.size)
    np.savetxt(text, np.column_stack([x, y]), "%.7f", ",", header="x,y", comments="")
    content = text.getvalue()[:9_900_000].rpartition(b"\n")[0]
    rows = content.count(b"\n")
    assert f"{rows:,} rows fitted" in page.upload(content)
    fitted(page, f"{np.polyfit(x[:rows], y[:rows], 1)[0]:.4f}")
    expect(page[".source"]).to_contain_text("300 are drawn")


def test_serve_with_data(tab, csv_file):
    data = csv_file(t=[1e-12, 2e-12, 3e-12], other=[4, 1, 7], v=[1e-12, 2e-12, 2e-12])
    with lsqlab_serve("--data", data, "--x", "t", "--y", "v") as server:
        for name in ("overview", "line"):
            tab.open(server.url, f"lesson={name}").slide("lam", 0).reads(slope="0.5000")
        tab.drag(tab[".handle:visible"].last, 0, 60)
        assert 0.2 < tab.number("slope") < 0.48
        tab.open(server.url, "lesson=tls").reads(ols_slope="0.5000")


def test_dragged_data_survive_the_back_button(tab, served):
    tab.open(served, "lesson=line").upload(b"a,b\n1,1\n2,2\n3,2\n")
    fitted(tab, "0.5000")
    tab.drag(tab[".handle:visible"].last, 0, 90)
    dragged = tab.texts()
    tab.page.get_by_role("link", name="Valley").click()
    tab.settle("valley").page.go_back()
    assert tab.settle("line").texts() == dragged


def test_data_follow_you_round_a_live_site(tab, export):
    site = export("line", "tls", "--live", name="site/")
    with static_files(site) as server:
        tab.open(f"{server.url}line.html").upload(b"a,b\n1,1\n2,3\n4,7\n")
        fitted(tab, "2.0000")
        tab.page.get_by_role("link", name="TLS").click()
        tab.settle("tls").reads(tls_slope="2.0000")
