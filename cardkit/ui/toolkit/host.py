"""What the program that shows a page can do, and the links that work in it.

Voila and a static site show each notebook as a page of the app. JupyterLab shows only the widgets.
Nothing else in `ui` tells them apart, except `static/host.js`, which reports to this.
"""

import os
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

LAUNCH_TOKEN = "CARDKIT_LAUNCH_TOKEN"
SITE_PAGE = "CARDKIT_SITE_PAGE"  # its address
READING = "-read"  # a file cannot go by a query, so this ends the name of a reading view
_PAGES = "voila/render/"
_PAGES_ON_BINDER = f"{_PAGES}notebooks/"
# The scheme, the server without any password, its base path, and the notebooks' folder.
_ADDRESS = re.compile(rf"(https?://)(?:[^/?#]*@)?([^/?#]+)([^?#]*?/)({_PAGES}(?:[^?#]*/)?)")
_FOLDER = re.compile(r"(https?://)(?:[^/?#]*@)?([^?#]*/)")


class Host(NamedTuple):
    """A `target` names one of our pages by its notebook, as `links.relative_link` does."""

    url: str = ""  # of this page, with no token
    keeps_work: bool = False  # through a refresh, and for the home page's list
    links_pages: bool = False  # Jupyter has its own ways to move about
    prints: bool = False  # the page alone, with no menus round it
    is_static: bool = False  # its pages are files, and Python runs in the browser

    def link(self, target: str) -> str:
        """A link from this page."""
        if not self.is_static:
            return target
        target = re.sub(r"^([^?#]*)\.ipynb\?read\b", rf"\1{READING}.ipynb", target)
        return re.sub(r"^([^?#]*)\.ipynb", r"\1.html", target)

    def full_link(self, target: str, environment: Mapping[str, str] = os.environ) -> str:
        """A link for somebody else, built from parts so that no token can ride along.

        Empty if there can be none, as in JupyterLab on one's own machine.
        """
        if self.is_static:
            found = _FOLDER.match(self.url)
            return found[1] + found[2] + self.link(target) if found else ""
        found = _ADDRESS.match(self.url)
        binder, request = environment.get("BINDER_LAUNCH_HOST"), environment.get("BINDER_REQUEST")
        if binder and request:  # this server is one visitor's, and short-lived: launch another
            launch = f"{binder.rstrip('/')}/{request.partition('?')[0].strip('/')}"
            return binder_link(launch, target, found[4] if found else _PAGES_ON_BINDER)
        if not found:
            return ""
        scheme, server, base, pages = found.groups()
        if "JUPYTERHUB_SERVICE_PREFIX" in environment:  # send each visitor to their own server
            base = f"{environment.get('JUPYTERHUB_BASE_URL', '/')}hub/user-redirect/"
        return scheme + server + base + pages + target

    def invitation(self, target: str, environment: Mapping[str, str] = os.environ) -> str:
        """A link to this very server. On Binder it has the token, without which none gets in."""
        link, token = self.full_link(target, {}), environment.get(LAUNCH_TOKEN)
        return f"{link}&token={quote(token)}" if link and token else link

    @property
    def is_a_launch(self) -> bool:
        return LAUNCH_TOKEN in os.environ

    @property
    def notebook(self) -> str:
        """The name of the one on show."""
        name = unquote(self.url.partition("?")[0].rpartition("/")[2])
        return name.removesuffix(self.link(".ipynb"))


def binder_link(launch_url: str, target: str, pages: str = _PAGES_ON_BINDER) -> str:
    return f"{launch_url}?urlpath={quote(pages + target, safe='')}"


def app_address() -> str:
    """The address of the app's page that this kernel serves, or nothing in any other host."""
    served = os.environ.get("VOILA_REQUEST_URL", "") if os.environ.get("CARDKIT_APP") else ""
    return os.environ.get(SITE_PAGE, served)


def expected_host() -> Host:
    """What to draw for, until a browser has spoken."""
    url, is_static = app_address(), SITE_PAGE in os.environ
    return Host(url, True, True, True, is_static) if url else Host()


def read_host(url: str, said: object) -> Host:
    can = said if isinstance(said, dict) else {}
    keys = "keepsWork", "linksPages", "prints", "isStatic"
    return Host(url, *(can.get(key) is True for key in keys))
