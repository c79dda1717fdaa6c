"""Reading the page's address, and making links that work for somebody else."""

import os
import re
from collections.abc import Mapping
from unicodedata import category
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

_AFTER_A_LINK = ".,;:!?…。、，)]}>）」\"'”’“»*_~` "


def query(url: str) -> dict[str, str]:
    """A link's parameters, less the line wraps and punctuation of the message that it came in."""
    try:
        pairs = parse_qsl(urlsplit(re.sub(r"[\s>]", "", url)).query)
    except ValueError:
        return {}
    found = {_visible(key): _visible(value) for key, value in pairs}
    if found:
        last = _visible(pairs[-1][0])
        found[last] = found[last].rstrip(_AFTER_A_LINK)
    return found


def _visible(text: str) -> str:
    return "".join(character for character in text if category(character) != "Cf")


def relative_link(notebook: str, fragment: str = "", **parameters: str) -> str:
    """A link from one of our pages to another."""
    search = f"?{urlencode(parameters, safe=',')}" if parameters else ""
    return notebook + search + (f"#{fragment}" if fragment else "")


def share_link(page_url: str, target: str, environment: Mapping[str, str] = os.environ) -> str:
    """A full link to `target`, a relative link, built from parts so that no token can ride along.

    Empty if the page is not one of the app's, as in JupyterLab on one's own machine.
    """
    found = re.match(
        r"(https?://)(?:[^/?#]*@)?([^/?#]+)([^?#]*?/)voila/render/([^?#]*/)?", page_url
    )
    in_app = f"voila/render/{(found and found[4]) or ('' if found else 'notebooks/')}{target}"
    host, request = environment.get("BINDER_LAUNCH_HOST"), environment.get("BINDER_REQUEST")
    if host and request:  # this server is one visitor's, and short-lived: launch another
        return binder_link(f"{host.rstrip('/')}/{request.partition('?')[0].strip('/')}", in_app)
    if not found:
        return ""
    origin, base = found[1] + found[2], found[3]
    if "JUPYTERHUB_SERVICE_PREFIX" in environment:  # send each visitor to their own server
        return f"{origin}{environment.get('JUPYTERHUB_BASE_URL', '/')}hub/user-redirect/{in_app}"
    return origin + base + in_app


def binder_link(launch_url: str, path: str) -> str:
    return f"{launch_url}?urlpath={quote(path, safe='')}"
