"""A browser and the servers it visits. Every address ends with a slash."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from cardkit.formats.resources import folder
from cardkit.text.language import current
from tests import pseudo
from tests.app import servers
from tests.app.site.hosting import hosted
from tests.browser.helpers import SCHOOL_HOST, launch

LOCAL_HOSTS = {"127.0.0.1", SCHOOL_HOST}
PATIENCE_MS = 30_000
# Voila drops its kernel as a page is left. If its own script is still starting, that throws.
ON_LEAVING = "Kernel connection is disposed"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE_MS)
        yield launch(playwright)


@pytest.fixture(scope="session")
def voila_url(browser, tmp_path_factory):
    """`cardkit serve`."""
    with servers.cardkit_serve(tmp_path_factory.mktemp("app")) as server:
        yield server.url


@pytest.fixture(scope="session")
def foreign_class(browser, tmp_path_factory):
    """A class server that offers the made-up language."""
    pseudo.write(theirs := tmp_path_factory.mktemp("language"))
    with servers.cardkit_serve(tmp_path_factory.mktemp("class"), "--lan", theirs) as server:
        yield server
        assert "Traceback" not in server.log.read_text("utf-8")


@pytest.fixture(scope="session")
def site_url(browser, site):
    with hosted(site) as host:
        yield host.url


@pytest.fixture(params=["voila", "site"])
def app_url(request):
    """The app on each of its hosts, for what they do differently: storage, links and presses."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(params=["english", "indonesian"])
def url_to_fit(request, voila_url):
    """The app in each language that it ships."""
    if request.param == "indonesian":
        request.getfixturevalue("indonesian")
    return voila_url


@pytest.fixture(scope="session")
def extension_url(browser, tmp_path_factory):
    """Voila as an extension of a Jupyter Server with a base URL, as on a hub."""
    with servers.voila_extension(folder("notebooks"), tmp_path_factory.mktemp("hub")) as server:
        yield server.url


@pytest.fixture(scope="session")
def lab_url(browser, tmp_path_factory):
    """`cardkit lab`, on its own copy of the notebooks."""
    with servers.cardkit_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server.url


@pytest.fixture
def new_page(browser):
    with devices(browser) as make:
        yield make


@pytest.fixture(scope="module")
def new_lasting_page(browser):
    """For a module's tests to share, where a site would take seconds to start in each."""
    with devices(browser) as make:
        yield make


@contextmanager
def devices(browser):
    """Make pages, each on a device of its own. `page.context.new_page()` is a second tab.

    Options are those of Playwright's `new_context`, such as `color_scheme="dark"`. The browser
    asks for the language that the test is speaking.
    The test fails if a page throws an error or asks anything of another host.
    """
    contexts, faults = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in LOCAL_HOSTS:
            faults.append(f"Outside request: {request.url}")

    def make(width=1100, height=800, **options):
        options.setdefault("locale", current().code)
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", check_host)
        context.on("weberror", lambda event: faults.append(f"Page error: {event.error}"))
        contexts.append(context)
        return context.new_page()

    yield make
    found = list(faults)
    for context in contexts:
        for page in context.pages:
            _end_kernels(page)
        context.close()
    assert [fault for fault in found if ON_LEAVING not in fault] == []


@pytest.fixture
def page(new_page, request):
    if "url_to_fit" in request.fixturenames:
        request.getfixturevalue("url_to_fit")  # which sets the language that the browser asks for
    return new_page()


def _end_kernels(page):
    page.evaluate(
        """async () => {
            const app = window.jupyterapp;
            if (app?.name === "JupyterLab") await app.serviceManager.sessions.shutdownAll();
        }"""
    )
    page.goto("about:blank")  # leaving a Voila page ends its kernel
