"""Exported pages, opened as students open them."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from lsqlab.viz.lessons import NAMES
from tests.browser.tab import PUBLISHED
from tests.servers import static_files

THREE = "lesson=line&preset=three-points"


def test_a_plain_export_makes_no_request_and_has_no_dead_controls(tab, export):
    requests = []
    tab.page.on(
        "request", lambda request: request.url.startswith(("data:", "blob:")) or requests.append(request.url)
    )
    tab.open(export("line").as_uri(), f"{THREE}&lam=1.02").reads(slope="0.3333")
    assert tab['[data-box="lam"]'].input_value() == "1"
    assert tab["[data-control]"].evaluate_all("all => all.map((e) => e.dataset.control)") == [
        "preset",
        "lam",
        "noise",
    ]
    assert not tab['.handle:visible, .more button:visible, [data-layer="yours"]:visible'].count()
    expect(tab.button("Your data")).to_be_hidden()
    tab.slide("lam", 0).reads(slope="0.5000")
    tab.type("lam", "-1").says("lam) must be")
    tab.open(export("line").as_uri(), f"{THREE}&weight=2").says("cannot change")
    assert f'src="{PUBLISHED}#lesson=line' in tab.shared_text("Embed")
    assert "Bokeh Contributors" in tab.shared_text("Licences")
    assert len(requests) == 1


def test_set_chooses_the_opening_state(tab, export):
    path = export(
        "marquardt", "line", "--set", "lesson=line", "points=1,1;2,2;3,2", "lam=1.1", "layers=squares"
    )
    tab.open(path.as_uri()).reads(slope="0.3226")
    expect(tab['[data-layer="squares"]']).to_be_checked()
    tab.slide("lam", 0).reads(slope="0.5000")
    tab['[data-control="preset"]'].select_option("outlier")
    expect(tab.settle()['[data-layer="squares"]']).not_to_be_checked()


@pytest.mark.parametrize("live", [(), ("--live",)], ids=["plain", "live"])
@pytest.mark.slow
def test_data_are_baked_in(tab, export, csv_file, live):
    data = csv_file(time=[1.7e9 + 1, 1.7e9 + 2, 1.7e9 + 3], level=[1, 2, 2])
    path = export("line", "--data", data, *live)
    tab.open(path.as_uri()).slide("lam", 0).reads(slope="0.5000")
    assert "image/webp" not in path.read_text(encoding="utf-8")
    if live:
        tab.engine().type("lam", "1.1").reads(slope="0.3226")


@pytest.mark.slow
def test_a_point_is_dragged_in_a_live_export(tab, export):
    tab.open(export("line", "--live").as_uri(), THREE).slide("lam", 0).reads(slope="0.5000")
    handle = tab.engine()[".handle:visible"].last
    assert tab.drag(handle, 0, -50) == pytest.approx(tab.centre(handle), abs=1.5)
    assert tab.number("slope") > 0.55


@pytest.mark.slow
def test_a_link_beyond_the_table_waits_for_the_engine(tab, export):
    tab.open(export("line", "--live").as_uri(), "lesson=line&points=1,1;2,2;3,2&lam=1.1").reads(
        slope="0.3226"
    )


@pytest.mark.slow
def test_the_page_is_usable_before_the_other_lessons_have_arrived(tab, export):
    page = export("line", "tls").read_bytes()
    cut, rest_may_come = page.index(b'data-part="describe/tls"') + 500, threading.Event()

    class Slowly(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page[:cut])
            rest_may_come.wait(60)
            self.wfile.write(page[cut:])

    with HTTPServer(("127.0.0.1", 0), Slowly) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        address = f"http://localhost:{server.server_port}/#lesson=line&preset=three-points"
        tab.page.goto(address, wait_until="commit")
        tab.settle("line").slide("lam", 0).reads(slope="0.5000")
        tab[".lessons-menu summary"].click()
        tab['.lessons-menu a[href="#lesson=tls"]'].click()
        assert tab.page.evaluate("document.readyState") == "loading"
        rest_may_come.set()
        tab.settle("tls")


@pytest.mark.slow
def test_no_lesson_passes_two_megabytes(export):
    site = export(name="site/")
    assert {path.name for path in site.glob("*.html")} == {f"{name}.html" for name in ["index", *NAMES]}
    assert max(path.stat().st_size for path in site.iterdir()) < 2e6


@pytest.mark.slow
def test_a_live_site_works_under_a_prefix_and_fetches_its_engine_when_needed(tab, export):
    site, fetched = export("line", "tls", "calibration", "--live", name="course/"), []
    tab.page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    with static_files(site.parent) as server:
        tab.page.goto(f"{server.url}course/")
        tab['.lessons a[href*="lesson=tls"]'].click()
        tab.settle("tls").button("Explore").click()
        tab.visit("line").slide("lam", 0).reads(slope="0.6000")
        assert "engine.js" not in fetched
        tab.drag(tab[".handle:visible"].last, 0, 100)
        assert tab.engine().number("slope") < 0.5
        assert fetched.count("engine.js") == 1


@pytest.mark.slow
def test_an_old_answer_is_greyed_out_and_explained_until_the_engine_has_started(tab, export):
    site, held = export("line", "tls", "calibration", "--live", name="course/"), []
    tab.page.route("**/engine.js", lambda route: held.append(route))
    with static_files(site.parent) as server:
        tab.open(f"{server.url}course/line.html", "lesson=line&preset=three-points")
        for lam in ("0.456", "0.123"):
            tab['[data-box="lam"]'].fill(lam)
            tab['[data-box="lam"]'].press("Enter")
            expect(tab[".side > .readouts"]).to_have_css("opacity", "0.3")
            expect(tab[".notice"]).to_contain_text("Starting Python")
        held[0].continue_()
        tab.engine().reads(slope="0.4710")  # 1/(2 + λ)
        expect(tab[".side > .readouts"]).to_have_css("opacity", "1")
        expect(tab[".notice span"]).to_be_empty()


def test_with_scripts_off_there_is_a_sentence_and_a_picture(new_tab, export):
    page = new_tab(java_script_enabled=False).page
    page.goto(export("line").as_uri())
    expect(page.get_by_text("needs scripts")).to_be_visible()
    assert page.get_by_role("img").bounding_box()["width"] > 400


def under_policy(tab, path, policy):
    headers = {"Content-Security-Policy": policy, "Content-Type": "text/html"}
    tab.page.route("http://localhost/*", lambda route: route.fulfill(path=path, headers=headers))
    tab.page.goto("http://localhost/page.html")
    return tab


@pytest.mark.parametrize("policy", ["script-src 'self'", "script-src 'unsafe-inline'"])
def test_blocked_scripts_or_modules_get_a_sentence(new_tab, export, policy):
    tab = under_policy(new_tab(errors_expected=True), export("line"), policy)
    expect(tab.page.get_by_text("needs scripts")).to_be_visible()


@pytest.mark.parametrize("policy", ["script-src 'unsafe-inline' data:", "worker-src 'none'"])
@pytest.mark.slow
def test_a_blocked_engine_leaves_the_sliders_working(new_tab, export, policy):
    tab = under_policy(new_tab(errors_expected=True), export("line", "--live"), policy)
    tab.says("could not start")
    tab.slide("lam", 0).reads(slope="0.6000")
    assert not tab[".handle:visible"].count()


@pytest.mark.slow
def test_a_plain_export_keeps_time_after_a_drag_and_offers_no_matrix_to_type(tab, export):
    address = export("arm", "valley").as_uri()
    tab.open(address, "lesson=arm").drag(tab[".handle:visible"].first, -60, 20)
    expect(tab.button("Play")).to_be_visible()
    dragged = tab.pixels()
    assert tab.slide("time", 0).pixels() != dragged
    tab.page.wait_for_url("**target=**")
    examples = tab.visit("valley")[
        '[data-lesson="valley"] [data-control="preset"] option'
    ].all_text_contents()
    assert len(examples) > 1 and "Your own A and b" not in examples
