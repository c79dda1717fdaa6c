"""deploy/, on a real JupyterHub with two users."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app import servers
from tests.browser.clicking import press, wait_for_turn
from tests.browser.helpers import wait_until_ready

pytestmark = pytest.mark.slow

NO_PROXY = "JupyterHub needs its proxy: `npm install -g configurable-http-proxy`."
# All that differs from a real school: anyone may log in, and all share one Unix account.
ON_LOOPBACK = """
load_subconfig("{root}/deploy/jupyterhub_config.py")
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{home}/{{username}}"
c.Spawner.cmd = ["jupyterhub-singleuser", "--allow-root"]
c.Spawner.notebook_dir = "~"  # as many hubs have it
c.Spawner.http_timeout = 120
"""


@pytest.fixture
def hub(browser, tmp_path):
    if not shutil.which("configurable-http-proxy"):
        servers.missing_tool(NO_PROXY)
    ports = [servers.free_port() for _ in range(3)]
    config = ON_LOOPBACK.format(root=servers.ROOT, ports=ports, home=tmp_path)
    (tmp_path / "jupyterhub_config.py").write_text(config, "utf-8")
    with servers.running(
        [sys.executable, "-m", "jupyterhub"],
        tmp_path,
        ready=r"(?<=now running at )http://127\.0\.0\.1:\d+/",
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        NODE_PATH="/usr/share/nodejs",  # where Debian's build of the proxy keeps its libraries
    ) as hub:
        yield hub


def test_two_users_land_on_the_app_and_each_has_a_server_of_their_own(hub, new_page):
    pages = {"one": new_page(), "two": new_page()}
    for name, page in pages.items():
        page.goto(hub.url)
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill("unchecked")
        page.get_by_role("button", name="Sign in").click(no_wait_after=True)
    for name, page in pages.items():
        page.wait_for_url(f"{hub.url}user/{name}/voila/render/index.ipynb*", timeout=120_000)
        wait_until_ready(page)

    one, two = pages.values()
    one.get_by_role("banner").get_by_role("link", name="Play").click()
    table = one.locator(".cardkit-table")
    expect(table).not_to_have_attribute("data-waiting", "")
    wait_for_turn(table)
    with one.expect_response("**/api/kernels/*no_track_activity*") as asked:
        one.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert asked.value.ok, "a hub refuses the table's question without the X-XSRFToken header"
    press(table, "More")
    press(table, "Share")
    link = table.get_by_role("textbox", name="Link to this game").input_value()
    two.goto(link)
    assert two.url.startswith(f"{hub.url}user/two/voila/render/play.ipynb?game=")
    expect(two.locator(".cardkit-table button.ck-card")).to_have_text(
        table.locator("button.ck-card").all_text_contents()
    )
    assert two.goto(f"{hub.url}user/one/voila/render/play.ipynb").status in (403, 404)
