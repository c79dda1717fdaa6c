"""What a panel knows of the page that shows it."""

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...classroom.names import device_of
from ...formats.reading import MOST_BYTES
from .host import Host, read_host

_MOST_ENTRIES = 5000


class Drawer(NamedTuple):
    """One person's work in a browser, seen from outside."""

    id: str
    is_open: bool
    name: str
    device: str
    done: int  # steps
    unfinished: int  # works
    used: int  # when, in milliseconds since 1970
    has_work: bool


class Page(NamedTuple):
    """What the browser says about itself. A visitor can make it say anything."""

    host: Host
    kept: str | None = None  # what `_keep` last returned on this page
    stored: Mapping[str, str] = {}  # the open drawer's entries under `_reads`
    storage_works: bool = True
    forgetful: bool = False  # does it clear a site's storage after a week away, as Safari does?
    is_new_visit: bool = False  # or is it back as it was left, by a refresh or by Back?
    device: str = ""  # tells the open drawer from all others, on a server where pages meet
    phone: str = ""  # tells the browser from others, whoever is holding it
    drawers: tuple[Drawer, ...] = ()  # for a panel that asks who that is
    way_back: str = ""  # the address from which they were taken away


class About(NamedTuple):
    """How a page's work is found again. docs/formats.md has the rules."""

    title: str = ""  # once there is something of the reader's own to come back to
    topic: str = ""  # what `?new=` asks for. Work begun from a link needs one to outlive the link
    unfinished: bool = False  # is it for the home page's list?


def in_class() -> bool:
    """Is one laptop doing the work of thirty pupils?"""
    return os.environ.get("CARDKIT_CLASS") == "1"


def is_the_teachers() -> bool:
    """Was this page asked for with the teacher's key? The server says, and no browser can."""
    return os.environ.get("CARDKIT_TEACHER") == "1"


def read_page(said: Any) -> Page:
    said = said if isinstance(said, dict) else {}
    url, kept, way_back = said.get("url"), said.get("kept"), str(said.get("wayBack"))
    drawers = said["drawers"] if isinstance(said.get("drawers"), list) else []
    url = url if isinstance(url, str) and len(url) <= MOST_BYTES else ""
    return Page(
        host=read_host(url, said.get("host")),
        kept=kept if isinstance(kept, str) and len(kept) <= MOST_BYTES else None,
        stored=texts(said.get("stored")),
        storage_works=said.get("storageWorks") is not False,
        forgetful=said.get("forgetful") is True,
        is_new_visit=said.get("newVisit") is True,
        device=device_of(said.get("device")),
        phone=str(said.get("phone") or "")[:40],
        drawers=tuple(filter(None, map(_read_drawer, drawers[:_MOST_ENTRIES]))),
        way_back=way_back if re.fullmatch(r"[^:/\\?#]+\.(ipynb|html)([?#].*)?", way_back) else "",
    )


def _read_drawer(said: Any) -> Drawer | None:
    match said:
        case {
            "id": str(id),
            "name": str(name),
            "done": int(done),
            "unfinished": int(left),
            "used": int(used),
        }:
            is_open, has_work = said.get("isOpen") is True, said.get("hasWork") is True
            return Drawer(
                id, is_open, name[:40], device_of(said.get("device")), done, left, used, has_work
            )
    return None


def texts(said: object) -> dict[str, str]:
    entries = said.items() if isinstance(said, dict) and len(said) <= _MOST_ENTRIES else ()
    return {key: value for key, value in entries if isinstance(value, str)}
