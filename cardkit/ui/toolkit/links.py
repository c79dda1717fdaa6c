"""Reading the page's address, and naming another page."""

import re
from unicodedata import category
from urllib.parse import parse_qsl, urlencode, urlsplit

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
    found.pop("lang", None)  # the page's, and no panel's
    return found


def _visible(text: str) -> str:
    return "".join(character for character in text if category(character) != "Cf")


def relative_link(notebook: str, fragment: str = "", **parameters: str) -> str:
    """One of our pages, as a target for the `Host` to make a link to."""
    search = f"?{urlencode(parameters, safe=',')}" if parameters else ""
    return notebook + search + (f"#{fragment}" if fragment else "")
