"""A coach who watches a whole game, and has at most one thing to say at a time.

What it says follows from the moves alone, so Undo and a refresh bring back the same remark.
"""

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from zlib import crc32

from ..authoring.register import kit_for
from ..engine import Move, Step
from ..engine.cards import Cards, cards
from ..games import open_position
from ..play import Deal, Remark, Tutor
from ..text import Message
from .goals import LEARNER, Story, read_goal
from .moments import NAMES, Moment, Survey
from .puzzling import tempting

_MOST_TIMES = {"slip": 2, "rule": 1, "praise": 1}  # that one point is made in a deal


class Said(NamedTuple):
    remark: Remark | None = None  # the one on show
    step: int | None = None  # the move that it is about
    so_far: tuple[tuple[str, str], ...] = ()  # the kind and topic of each remark


class Coach:
    def __init__(
        self, game: str, rules: Mapping[str, Any] | None = None, variant: str = ""
    ) -> None:
        kit, start = kit_for(game), {"game": game, "rules": rules, "variant": variant}
        path = kit.game.folder and kit.game.folder / "coach.toml"
        plan = tomllib.loads(path.read_text(encoding="utf-8")) if path and path.exists() else {}
        self.first_deal = deal = open_position(start | {"players": NAMES[: kit.usual_players]})
        if plan:  # house rules may change how many cards a hand starts with
            held = len(open_position(start | {"players": 2}).view(LEARNER).hand)
            seats = [seat | {"hand": seat["hand"].split()[:held]} for seat in plan["deal"]["seats"]]
            self.first_deal = deal = open_position(start | plan["deal"] | {"seats": seats})
        self._survey = None if plan else Survey(kit, deal.rules, work=1)
        self._rules = deal.kit.book_under(deal.rules).rules
        self._cues = {rule: read_goal(cue, deal) for rule, cue in plan.get("cues", {}).items()}
        self._points_at = {rule: cards(named) for rule, named in plan.get("points_at", {}).items()}
        self.hints_given: set[int] = set()  # a mark for each, which tells nothing of the cards
        self._watched: list[tuple[Step, Said]] = []

    def hinted(self, game: Deal, move: Move) -> None:
        """Test games may favour what is usually a slip. Following a hint never is one."""
        self.hints_given.add(_mark(game, move))

    def said(self, game: Deal) -> Said:
        watched = self._watched
        while watched and (
            len(watched) > len(game.steps) or watched[-1][0] is not game.steps[len(watched) - 1]
        ):
            watched.pop()
        said = watched[-1][1] if watched else Said(self._welcome(game))
        for step in range(len(watched), len(game.steps)):
            said = self._watch(game.rewound(step), game.rewound(step + 1), said)
            watched.append((game.steps[step], said))
        return said

    def _watch(self, before: Deal, after: Deal, said: Said) -> Said:
        """Only the learner's own move takes a remark away, so they read at their own pace."""
        tutor, view, move = Tutor.of(after.kit), before.view(LEARNER), after.steps[-1].move
        waits = tutor.only_waits(view) and not tutor.is_a_claim(move)
        is_theirs = before.turn == LEARNER and not waits
        has_waited = self._survey and after.turn == LEARNER and not said.so_far
        if said.remark and not (is_theirs or has_waited):
            return said
        remarks = list(self._rules_in(after))
        if is_theirs and (own := tutor.remark(view, move)):
            if own.kind == "praise":
                remarks.append(own)
            elif _mark(before, move) not in self.hints_given:
                remarks.insert(0, own)
        for remark in remarks:
            point = remark.kind, remark.topic
            if said.so_far.count(point) < _MOST_TIMES[remark.kind]:
                return Said(remark, len(before.steps), (*said.so_far, point))
        return Said(so_far=said.so_far) if is_theirs else said

    def _rules_in(self, game: Deal) -> Iterator[Remark]:
        """Those that the last move has brought up: a card's power first."""
        story = Story(game, game.events(-1, LEARNER))
        for played in Tutor.of(game.kit).with_effect(story.events):
            book = game.kit.book
            if rule := book.powers[book.powers_in(game.rules)[played[0].rank]].rule:
                yield self._stated(rule, played)
        for rule, cue in self._cues.items():
            if cue.met(story):
                yield self._stated(rule, self._points_at.get(rule, ()))
        if self._survey:  # with no cues, it goes by what is cited, and what is now forbidden
            limits: list[str] = []
            if game.turn == LEARNER:
                moment = Moment.of(game)
                moment.refused = self._survey.wrong_moves(moment)
                limits = [rule for rule in moment.refused if tempting(moment, rule)]
                limits += _behind_a_forced_move(moment, self._survey)
            cited = (*(event.rule for event in story.events), *limits)
            yield from (self._stated(rule, ()) for rule in cited if rule and rule in self._rules)

    def _welcome(self, game: Deal) -> Remark:
        if self._survey and game.kit.book.about:
            return Remark("welcome", "", Message(game.kit.book.about))
        if game.setting.dealt:
            return Remark("welcome", "", Message("This is a full game. I will watch, and help."))
        return Remark(
            "welcome", "", Message("This is a short game, with fewer cards. I will help.")
        )

    def _stated(self, rule: str, pointed: Cards) -> Remark:
        return Remark("rule", rule, Message(self._rules[rule].in_plain_words), pointed)


def _behind_a_forced_move(moment: Moment, survey: Survey) -> list[str]:
    """The rules that it will cite, if no hidden card has a say in that."""
    move, *others = moment.legal
    if others or move.cards:
        return []

    def cited(place: Moment) -> list[str]:
        return [event.rule for event in place.events(move) if event.rule]

    here = cited(moment)
    return here if moment.shows(lambda other: cited(other) == here, survey) else []


def _mark(game: Deal, move: Move) -> int:
    return crc32(f"{game.code()} {move}".encode())
