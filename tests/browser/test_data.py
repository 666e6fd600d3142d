"""Loading your own data, on the served page and in the live export."""

import io

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect
from scipy.stats import linregress

from tests.servers import lsqlab_serve, static_files

PASTE = """(cell, text) => {
  const clipboardData = new DataTransfer()
  clipboardData.setData("text", text)
  cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }))
}"""
AXIS_TITLES = "inspect.axisTitles()"


@pytest.fixture(params=["served", "live"])
def page(request, tab, served, export):
    if request.param == "served":
        return tab.open(served, "lesson=line")
    return tab.open(export("line", "tls", "calibration", "--live").as_uri(), "lesson=line").engine()


def fitted(page, slope):
    page['dialog[aria-busy="false"]'].wait_for()
    page.button("Close").click()
    page.settle().slide("lam", 0).reads(slope=slope)


@pytest.mark.slow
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
    page.visit("tls").reads(tls_slope="2.0000")


@pytest.mark.slow
def test_bad_and_huge_files_leave_the_data_in_place(page):
    page.upload(b"a,b\n1,1\n2,2\n3,2\n")
    assert "limit of 10 MB" in page.upload(b"1,2\n" * 4_000_000, "huge.csv")
    assert "neither text nor" in page.upload(bytes(range(256)) * 9, "noise.bin")
    assert "is a PDF" in page.upload(b"%PDF-1.7", "paper.pdf")
    assert "too large" in page.upload(b"a,b\n1,1e200\n2,3e200\n")
    assert "1O" in page.upload(b"a,b\n1,1\n2,1O\n3,2\n4,5\n", "typo.csv")
    fitted(page, "0.5000")


def test_pasted_cells_chosen_columns_and_an_ambiguous_file(page):
    page.button("Your data").click()
    page["dialog textarea"].fill("t\tw\tother\ty\n1\t1\t9\t1\n2\t1\t4\t2\n3\t1\t7\t2\n4\t0\t1\t9")
    page.button("Use pasted cells").click()
    expect(page[".message"]).to_contain_text("4 rows fitted")
    page.page.get_by_label("Role of w").select_option("weights")
    fitted(page, "0.5000")
    assert "1.234" in page.upload(b"a;b\n1;1.234\n2;2.234\n4;4.234\n")
    page.button("The decimal mark is a comma").click()
    expect(page[".message"]).to_contain_text("3 rows fitted")
    fitted(page, "1000.0000")


def test_five_points_by_keyboard_and_their_report(page):
    page.button("Your data").press("Enter")
    page.page.get_by_label("Line 2, column 1").focus()
    for value in (1, 2.1, 2, 3.9, 3, 6.2, 4, 8.1, 5, 30):
        page.page.keyboard.type(str(value))
        page.page.keyboard.press("Tab")
    expect(page[".message"]).to_contain_text("5 rows fitted")
    expect(page[".preview circle"]).to_have_count(5)
    for key in ("ArrowUp", "ArrowLeft", "ArrowLeft", "Space"):  # to the last point's tick
        page.page.keyboard.press(key)
    expect(page['tr[data-line="6"]']).to_have_attribute("data-state", "out")
    expect(page[".preview circle"]).to_have_count(4)

    page.button("Report").press("Enter")
    peer = linregress([1, 2, 3, 4], [2.1, 3.9, 6.2, 8.1])
    expect(page['[data-statistic="r2"]']).to_have_text(f"{peer.rvalue**2:.6g}")
    with page.page.expect_download() as saved:
        page.button("Save the report").press("Enter")
    report = saved.value.path().read_text(encoding="utf-8")
    assert f"{peer.stderr:.4g}" in report and "line 6 (your choice)" in report
    page.page.keyboard.press("Escape")
    expect(page.button("Your data")).to_be_focused()
    page.settle().slide("lam", 0).reads(slope=f"{peer.slope:.4f}")


def test_the_grid_shows_each_reason_and_takes_each_answer(new_tab, served):
    tab = new_tab(360, 740).open(served, "lesson=line")
    tab.button("Tools").click()
    assert "-999" in tab.upload(b"s,a,b\nS1,1,1\n# S2,2,2\nS3,3,2\nS4,4,-999\nS5,5,4\nMean,3.25,\n")
    expect(tab[".doubted"]).to_have_attribute("data-line", "5")
    tab.button("It marks a missing value").click()
    expect(tab[".message"]).to_contain_text("3 rows fitted")
    expect(tab['[data-state="out"] .why']).to_have_text(["a comment", "a summary"])
    expect(tab['[data-state="out"] .prose']).to_have_css("text-decoration-line", "line-through")
    tab[".prose"].click()
    expect(tab[".preview circle"]).to_have_count(4)
    tab.page.get_by_label("Role of b").select_option("x")
    expect(tab[".preview svg"]).to_have_attribute("aria-label", "a against b")
    assert tab["dialog"].evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")


def test_sheets_errors_a_pasted_column_and_undo(tab, served):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for sheet, top in ((book.active, 3), (book.create_sheet("Other"), 9)):
        for row in (["a", "b"], [1, 1], [2, 2], [3, top]):
            sheet.append(row)
    book.save(saved)
    tab.open(served, "lesson=line").upload(saved.getvalue(), "book.xlsx")
    tab["dialog"].get_by_label("Sheet").select_option("Other")
    expect(tab.page.get_by_label("Line 4, column 2")).to_have_value("9")
    tab.button("Add a column").click()
    tab.page.get_by_label("Line 2, column 3").evaluate(PASTE, "1\n1\n1e6")
    tab.page.get_by_label("Role of column 3").select_option("sigma_y")
    tab['input[name="sigma_x"]'].fill("0,001")
    tab.button("Report").click()
    expect(tab[".lab-report h3"]).to_have_text("Total least squares fit of b")
    expect(tab[".lab-report tbody td"].nth(2)).to_have_text("1")  # the last point has next to no say
    tab.button("Table").click()
    tab.button("Undo my changes").click()
    expect(tab[".cells select"]).to_have_count(2)
    fitted(tab, "4.0000")


def test_the_grid_keeps_slips_and_roles_and_reports_the_figure(tab, served):
    tab.open(served, "lesson=line").button("Your data").click()
    keys, cell = tab.page.keyboard, tab.page.get_by_label
    cell("Line 2, column 1").focus()
    for text in ("1..5", "2", "2", "4", "3", "6..2", "4", "8", "5"):
        keys.type(text)
        keys.press("Tab")
    keys.type("11")
    keys.press("Escape")
    expect(tab[".source"]).to_contain_text("3 rows fitted")
    tab.settle().slide("lam", 0).drag(tab[".handle:visible"].last, 0, 60)
    slope = tab.number("slope")

    tab.button("Your data").click()
    expect(cell("Line 2, column 1")).to_have_value("1..5")
    expect(cell("Line 4, column 2")).to_have_value("6..2")
    tab.button("Report").click()
    expect(tab[".lab-report"]).to_contain_text("Line 6, column 'y': moved from 11")
    assert float(tab[".lab-report tbody td"].nth(2).inner_text()) == pytest.approx(slope, abs=1e-4)

    tab.upload(b"a,b,b_err\n" + b"".join(b"%d,%d.5,1\n" % (i, i % 7) for i in range(999)))
    tab.button("Table").click()
    cell("Role of b_err").focus()
    for _ in range(6):
        keys.press("ArrowDown")
    tab['dialog[aria-busy="false"]'].wait_for()
    assert [each.input_value() for each in tab[".cells select"].all()] == ["x", "y", "sigma_y"]
    for _ in range(4):
        keys.press("Tab")
    expect(tab[".cells :focus"]).to_have_count(0)
    cell("Go to line").fill("500")
    keys.press("Enter")
    expect(cell("Fit line 500")).to_be_in_viewport()
    cell("Fit line 500").uncheck()
    expect(tab[".message"]).to_contain_text("998 rows fitted")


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
    assert "18.25" not in page.page.url + page.shared_text("Embed")


@pytest.mark.slow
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


@pytest.mark.slow
def test_serve_with_data(tab, csv_file):
    data = csv_file(t=[1e-12, 2e-12, 3e-12], other=[4, 1, 7], v=[1e-12, 2e-12, 2e-12])
    with lsqlab_serve("--data", data, "--x", "t", "--y", "v") as server:
        for name in ("overview", "line"):
            tab.open(server.url, f"lesson={name}").slide("lam", 0).reads(slope="0.5000")
        tab.drag(tab[".handle:visible"].last, 0, 60)
        assert 0.2 < tab.number("slope") < 0.48
        tab.visit("tls")
        tab.button("Your data").click()
        tab.page.get_by_label("Fit line 4").uncheck()
        tab.reads(ols_slope="1.0000")


def test_dragged_data_survive_the_back_button(tab, served):
    tab.open(served, "lesson=line").upload(b"a,b\n1,1\n2,2\n3,2\n")
    fitted(tab, "0.5000")
    tab.drag(tab[".handle:visible"].last, 0, 90)
    dragged = tab.texts()
    tab.visit("valley").page.go_back()
    assert tab.settle("line").texts() == dragged


@pytest.mark.slow
def test_data_follow_you_round_a_live_site(tab, export):
    site = export("line", "tls", "calibration", "--live", name="course/")
    with static_files(site) as server:
        tab.open(f"{server.url}line.html").upload(b"a,b\n1,1\n2,3\n4,7\n")
        fitted(tab, "2.0000")
        tab.visit("tls").reads(tls_slope="2.0000")
