"""Chromium, Firefox and WebKit as their makers ship them, each driven by its own WebDriver."""

import os
import shutil
import socket
from pathlib import Path

import pytest
from selenium import webdriver

from tests.app import servers
from tests.engines.phone import HEIGHT, WIDTH, Phone


def found(program):
    return shutil.which(program) or servers.missing_tool(f"{program} is missing. See .ci/run.")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = found("chromium")
    options.add_argument("--headless")
    options.add_argument("--no-sandbox")  # whoever is in a namespace of their own is its root
    metrics = {"width": WIDTH, "height": HEIGHT, "pixelRatio": 1}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    return webdriver.Chrome(options, webdriver.ChromeService(found("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = found("firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    driver = webdriver.Firefox(options, webdriver.FirefoxService(found("geckodriver")))
    size = {"width": WIDTH, "height": HEIGHT}  # its window cannot be so narrow
    driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    return driver


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    driver = webdriver.WebKitGTK(options, webdriver.WebKitGTKService(found("WebKitWebDriver")))
    driver.set_window_size(WIDTH, HEIGHT)
    driver.set_window_size(WIDTH, 2 * HEIGHT - driver.execute_script("return innerHeight"))
    return driver


@pytest.fixture(scope="session", params=[chromium, firefox, webkit])
def engine(request):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        servers.missing_tool("These browsers call outside hosts unless confined. Use .ci/engines.")
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    return request.param


@pytest.fixture
def new_phone(engine, tmp_path):
    """Each is a browser of its own. Its screenshots go into the test's folder."""
    drivers = []

    def make():
        drivers.append(engine())
        return Phone(drivers[-1], tmp_path)

    yield make
    for number, driver in enumerate(drivers):
        try:
            driver.save_screenshot(tmp_path / f"end-{number}.png")
        finally:
            driver.quit()
