"""A panel's line to the page that shows it. The panel shares it with its parts."""

import secrets
from typing import Any

from ...classroom.names import device_of
from . import numbering
from .host import Host, expected_host
from .page import Drawer, Page


class Browser:
    def __init__(self) -> None:
        self.page = Page(expected_host())  # until it says hello
        self.stamp = 0  # add one whenever presses on the old picture would mean something else
        self.once: dict[str, Any] = {}  # what the next frame asks for, besides being drawn
        self.code = numbering.code()
        self.refusals = 0  # moves that a rule has forbidden, since a teacher was last told

    @property
    def host(self) -> Host:
        return self.page.host

    def say(self, text: str) -> None:
        """Tell a screen reader."""
        self.once["say"] = f"{self.once.get('say', '')} {text}".strip()

    def scroll_to(self, *keys: str) -> None:
        """Bring the elements with these `data-key`s into view. If not all fit, the last wins."""
        self.once["scrollTo"] = keys

    def rename(self, target: str) -> None:
        """Change the page's address without loading it, so that a refresh comes back here."""
        self.once["address"] = self.host.link(target)

    def go(self, address: str) -> None:
        self.once["go"] = address

    def store(self, key: str, value: str | None) -> None:
        """Write an entry in the open drawer, or remove it. Every panel that reads it is told."""
        self.once.setdefault("store", {})[key] = value
        # The browser will report it back, but the next press may come sooner.
        stored = {**self.page.stored, key: value}
        self.page = self.page._replace(stored={k: v for k, v in stored.items() if v is not None})

    def change_holder(self, wipes: str = "") -> None:
        """Open an empty drawer. It `wipes` the work of the last "holder", or of "everybody"."""
        self.once |= {"changesHolder": True, "wipes": wipes, "store": {}}
        shut = tuple(each for each in self.page.drawers if not each.is_open)
        self.page = self.page._replace(stored={}, drawers=shut)
        if self.page.device and self.page.storage_works:
            # Made here, so that it can be signed in at once.
            self.store("device", secret := secrets.token_hex(16))
            self.page = self.page._replace(device=device_of(secret))

    def take_over(self, drawer: Drawer) -> None:
        """Move the work of one that is shut into the open one."""
        self.once.setdefault("takesOver", []).append(drawer.id)
        others = tuple(each for each in self.page.drawers if each != drawer)
        self.page = self.page._replace(drawers=others)

    def download(self, name: str, text: str) -> None:
        from ...analysis.sheets import as_a_file  # a lesson does without the analysis

        self.once["download"] = {
            "name": name,
            "text": as_a_file(text) if name.endswith(".csv") else text,
        }
