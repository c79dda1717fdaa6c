"""Pupils who have forgotten their secret number, and are waiting to be let in."""

from collections import Counter

from ...classroom import signing, watching
from ...text import tr
from ..toolkit.markup import Child, Html, button, button_row, tag
from .desk import Part


class Door(Part):
    def _waiting(self) -> list[signing.Knock]:
        """A phone that has been put down, or handed on, is no longer asking."""
        db, class_id = self._desk.db, self._desk.now.id
        knocks = signing.knocks(db, class_id)
        here = watching.devices_here(db, class_id) if knocks else set()
        return [each for each in knocks if each.device in here]

    def draw(self) -> Child:
        desk = self._desk
        if not (knocks := self._waiting()):
            return None
        # Two people say that they are these, so only a look round the room can tell.
        present = watching.present(desk.db, desk.now.id)
        claims = Counter([*(each.pupil for each in knocks), *present])
        plain = [str(each.id) for each in knocks if claims[each.pupil] == 1]
        return tag(
            "section.ck-box.ck-door",
            tag("h2", tr("They need a new secret number")),
            tag("ul.ck-list", (self._row(each, claims[each.pupil] > 1) for each in knocks)),
            len(plain) > 1
            and button(tr("Let {count} in", count=len(plain)), "let_in", " ".join(plain)),
            data_key="door",
        )

    def _row(self, knock: signing.Knock, is_in_doubt: bool) -> Html:
        name = self._desk.name(knock.pupil)
        who = tr("{name}, on the phone that shows {number}.", name=name, number=knock.ticket)
        doubt = is_in_doubt and tag(
            "b", " ", tr("Another phone has this name too, so look at who is asking.")
        )
        return tag(
            "li",
            tag("p", who, doubt),
            button_row(
                button(tr("Let in"), "let_in", knock.id, "" if is_in_doubt else "primary"),
                button(tr("No"), "keep_out", knock.id),
            ),
            data_key=f"knock {knock.id}",
        )

    def do_let_in(self, ids: str) -> None:
        self._answer(ids, is_welcome=True)

    def do_keep_out(self, ids: str) -> None:
        self._answer(ids, is_welcome=False)

    def _answer(self, ids: str, is_welcome: bool) -> None:
        for knock in self._waiting():
            if str(knock.id) in ids.split():
                signing.answer(self._desk.db, knock, is_welcome)
