"""Firefox and WebKit as the system ships them, driven through WebDriver."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.servers import ROOT, eventually

LISTEN = """
window.faults = []
addEventListener("error", (event) => faults.push(event.message))
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)))
"""
IN_SIGHT = "return [...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"


def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.forceResolve", "127.0.0.1")  # so that it calls nobody
    return webdriver.Firefox(options, webdriver.FirefoxService(str(ROOT / ".wide/bin/geckodriver")))


def _webkit():
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


ENGINES = {"firefox": _firefox, "webkit": _webkit}


class Window:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.driver.execute_script(LISTEN)
        return self.settle()

    def all(self, selector, seconds=60):
        return eventually(lambda: self.driver.execute_script(IN_SIGHT, selector), seconds)

    def __getitem__(self, selector):
        return self.all(selector)[0]

    def settle(self):
        self.all('.painted .stage[aria-busy="false"]')
        return self

    def number(self, name):
        return float(self[f'[data-readout="{name}"]'].text)

    def drag(self, element, dx, dy, kind="mouse"):
        actions = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=50)
        actions.pointer_action.move_to(element).pointer_down()
        for _ in range(4):
            actions.pointer_action.move_by(dx // 4, dy // 4)
        actions.pointer_action.pointer_up()
        actions.perform()

    def faults(self):
        return self.driver.execute_script("return window.faults ?? []")


@contextmanager
def window_of(engine):
    os.environ["SE_OFFLINE"] = "true"
    with ENGINES[engine]() as driver:
        driver.set_window_size(1280, 860)
        yield Window(driver)
