"""A panel's line to the page that shows it. The panel shares it with its parts."""

from typing import Any

from .host import Host, expected_host
from .page import Page


class Browser:
    def __init__(self) -> None:
        self.page = Page(expected_host())  # until it says hello
        self.stamp = 0  # add one whenever presses on the old picture would mean something else
        self.once: dict[str, Any] = {}  # what the next frame asks for, besides being drawn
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

    def store(self, key: str, value: str) -> None:
        """Write an entry on the device. Every panel that reads it is told."""
        self.once.setdefault("store", {})[key] = value
        # The browser will report it back, but the next press may come sooner.
        self.page = self.page._replace(stored={**self.page.stored, key: value})

    def forget_all(self) -> None:
        """Remove everything that cardkit has stored on the device."""
        self.once["forget"] = True
        self.page = self.page._replace(stored={})

    def download(self, name: str, text: str) -> None:
        mark = "\ufeff" if name.endswith(".csv") else ""  # tells a spreadsheet that it is UTF-8
        self.once["download"] = {"name": name, "text": mark + text}
