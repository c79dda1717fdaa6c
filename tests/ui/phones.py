"""A shared phone with no browser. It does for a panel what `people.js` and `class.js` do."""

import re
from itertools import count

from cardkit.classroom import classes, reports, signing, watching
from cardkit.classroom.names import device_of
from cardkit.ui.lesson.overview import Home
from tests.ui import pressing

NOT_WORK = re.compile("device|used|asking|person|class:.*")
REPORTED = ("progress:", "pupil:", "rule:", "check:", "class:", "person")
_ids = count()


def is_done(value):
    return '"done": true' in (value or "")


class Phone:
    """With no `db` it is on a site. `now` gives the time."""

    def __init__(self, db=None, now=lambda: 0):
        self.db, self.now, self.id, self.drawers = db, now, f"phone {next(_ids)}", {}
        self._change_holder()

    @property
    def entries(self):
        return self.drawers[self.holder]

    def _change_holder(self, **entries):
        self.holder = str(next(_ids))
        self.drawers[self.holder] = {
            "device": self.holder.rjust(24, "0"),
            "used": str(self.now()),
            **entries,
        }

    def open(self, make=Home, address="index.ipynb"):
        """If the phone has to ask who is holding it, that is the home page, whatever was wanted."""
        rest = self.now() - float(self.entries.get("used", self.now()))
        if {"person", reports.CALLED} & self.entries.keys() and rest > signing.RESTED_SECONDS:
            self._change_holder(asking="yes")
        self._report()
        self.entries["used"] = str(self.now())
        self.panel, self._address = Home() if "asking" in self.entries else make(), address
        return self.look()

    def look(self):
        """Until the page and the class file agree."""
        before = None
        while before != (before := (self.holder, dict(self.entries))):
            self._hello()
            self._report()
        return self

    def press(self, do, arg=""):
        pressing.press(self.panel, do, arg)
        self.problem = self.panel._problem
        self._carry_out()
        return self.look()

    def tap(self, label):
        """The button that has these words on it."""
        for keys, words in re.findall("<button([^>]*)>(.*?)</button>", self.panel._frame["html"]):
            if re.sub("<[^>]*>", "", words) == label:
                data = dict(re.findall('data-(do|arg)="(.*?)"', keys))
                return self.press(data["do"], data.get("arg", ""))
        raise AssertionError(f"No {label!r} in: {self.text}")

    @property
    def text(self):
        return pressing.text(self.panel)

    def _hello(self):
        reads = self.panel._reads
        pressing.hello(
            self.panel,
            url=f"http://laptop/voila/render/{self._address}",
            host=pressing.APP,
            stored={key: each for key, each in self.entries.items() if key.startswith(reads)},
            device=self.db and self.entries["device"],
            phone=self.id,
            drawers=[each for each in map(self._describe, self.drawers) if each],
        )
        self._carry_out()

    def _describe(self, id):
        entries = self.drawers[id]
        has_work = not all(map(NOT_WORK.fullmatch, entries))
        return (has_work or "person" in entries) and {
            "id": id,
            "isOpen": id == self.holder,
            "name": entries.get("person", ""),
            "device": entries["device"],
            "done": sum(map(is_done, entries.values())),
            "unfinished": 0,
            "used": 0,
            "hasWork": has_work,
        }

    def _carry_out(self):
        once = self.panel._frame["once"]
        for id in {"everybody": list(self.drawers), "holder": [self.holder]}.get(
            once.get("wipes"), []
        ):
            del self.drawers[id]
        if once.get("changesHolder"):
            self._change_holder()
        for id in once.get("takesOver", []):
            for key, theirs in self.drawers.pop(id).items():
                ours = self.entries.get(key)
                if not NOT_WORK.fullmatch(key) and (not ours or is_done(theirs) > is_done(ours)):
                    self.entries[key] = theirs
            self.entries.pop(reports.EDITION, None)
        self._put(once.get("store", {}))

    def _put(self, changes):
        self.drawers[self.holder] = {
            k: v for k, v in (self.entries | changes).items() if v is not None
        }

    def _report(self):
        if self.db:
            now, device = classes.current(self.db), device_of(self.entries["device"])
            told = {key: each for key, each in self.entries.items() if key.startswith(REPORTED)}
            if "handOn" in (answer := reports.answer(self.db, now, device, told)):
                self._change_holder(asking="yes")
                self.panel = Home()
            else:
                self._put(answer["changes"])
                watching.check_in(self.db, now.id, device, "index.ipynb", 0)
