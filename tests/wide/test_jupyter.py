"""The example notebook in a real JupyterLab."""

import json
import secrets
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab
from tests.servers import BIN, ROOT, running

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def command(tab, name, **arguments):
    tab.page.evaluate("([name, args]) => void jupyterapp.commands.execute(name, args)", [name, arguments])


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser):
    folder, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    shutil.copy(ROOT / "examples/ridge.ipynb", folder)
    for name, values in SETTINGS.items():
        path = folder / f"settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=PORT", "--expose-app-in-browser"),
        f"--IdentityProvider.token={token}",
        f"--LabApp.user_settings_dir={folder / 'settings'}",
        f"--LabApp.workspaces_dir={folder / 'workspaces'}",
        "--LabApp.extension_manager=readonly",
    ]
    with running(BIN / "jupyter-lab", *options, cwd=folder) as server:
        tab = Tab(browser.new_page(viewport={"width": 1400, "height": 1000}))
        tab.page.goto(f"{server.url}lab/tree/ridge.ipynb?token={token}")
        tab.page.get_by_text("| Idle").wait_for(timeout=120_000)
        command(tab, "notebook:run-all-cells")
        expect(tab['.painted .stage[aria-busy="false"]']).to_have_count(3, timeout=180_000)
        yield tab
        tab.page.close()


def nth_view(lab, number):
    view = lab[".lsqlab"].nth(number)
    view.scroll_into_view_if_needed()
    return Tab(lab.page, view)


def test_enter_in_a_box_moves_its_own_view_alone(lab):
    first = nth_view(lab, 0)
    first['[data-box="lam"]'].click()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.type("3.5\n")
    first.reads(slope="0.5000")
    nth_view(lab, 1).reads(slope="0.3333")


def test_a_widget_drives_a_view_and_a_bound_result(lab):
    second = nth_view(lab, 1)
    lab[".noUi-handle"].first.press("Home")
    second.reads(slope="0.5000")
    expect(lab.page.get_by_text("The slope is 0.500.")).to_be_visible()


def test_a_large_file_leaves_the_kernel_s_socket_open(lab):
    first = nth_view(lab, 0)
    rows = b"".join(b"%d.125,%d.25\n" % (i, 2 * i) for i in range(400_000))
    assert len(rows) > 8e6
    first.button("Your data").click()
    first["input[type=file]"].set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"x,y\n" + rows}
    )
    expect(first['[data-readout="slope"]']).not_to_have_text("0.5000", timeout=120_000)
    expect(first.scope).to_contain_text("400,000", timeout=60_000)
    lab.page.keyboard.press("Escape")


def test_views_follow_the_theme(lab):
    expect(lab['.lsqlab[data-theme="light"]']).to_have_count(3)
    command(lab, "apputils:change-theme", theme="JupyterLab Dark")
    expect(lab['.lsqlab[data-theme="dark"]']).to_have_count(3, timeout=30_000)
