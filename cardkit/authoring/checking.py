"""Playing a game at random, to find the promise that its class breaks."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from random import Random

from ..engine import (
    CardkitError,
    IllegalMove,
    Kit,
    Memory,
    Move,
    Position,
    View,
    at,
    choose,
    derive,
    read_move,
)
from ..formats.reading import whole
from ..formats.scenario import SEEDS
from ..formats.trails import read_trail, write_trail
from ..play import Bots, Controls, Deal, Figures, Knowledge, Pick, Tutor, as_text
from ..text import Counted, Message, Reader, default_name, how_many, quote
from .game import Game
from .guards import fault, run
from .register import kit_for

LONGEST_GAME = 20_000  # moves


class Broken(CardkitError):
    def _render_traceback_(self) -> list[str]:
        """A notebook shows the sentence, and not our own calls that led to it."""
        return [str(self)]


class Passed(str):
    __repr__ = str.__str__


def check(game: type[Game] | str, games: int = 30, seed: int = 1) -> str:
    """Play so many games at random. Raises a `CardkitError` that names the first fault found."""
    first, count = whole("seed", seed, SEEDS), whole("games", games, range(1, 100_001))
    if isinstance(game, Game):
        raise CardkitError(
            "Give the class itself, with no brackets: {game}.", game=type(game).__name__
        )
    try:
        kit = kit_for(game)
        if "__init__" in vars(kit.game):
            raise fault(kit, kit.game.__init__, "is never run for the rules. Set things up in deal")
    except CardkitError as error:
        raise Broken(error.message) from None
    trials = [_Trial(kit, number) for number in range(first, first + count)]
    lengths = [trial.run() for trial in trials]
    if count > 1 and not any(lengths):
        raise Broken(
            fault(kit, kit.game.ending, "ends every game before anybody has moved").message
        )
    if (
        kit.players[0] > 1
        and count > 1
        and all(len(trial.movers) == 1 for trial in trials)
        and max(lengths) > 1
    ):
        raise Broken(
            "{game}: only one seat ever gets a turn. Call table.next_turn() when a turn is over.",
            game=kit.book.title,
        )
    return Passed(
        f"{kit.book.title} passed. In {how_many(count, 'random game')} of {min(lengths):,} to "
        f"{how_many(max(lengths), 'move')}, no card was lost, no secret showed, "
        "and every game ended and came back from its code."
    )


class _Trial:
    """One game. Its seed decides the players, the house rules, the deal and every move."""

    def __init__(self, kit: Kit, seed: int) -> None:
        self.kit, self.seed, self.rng = kit, seed, Random(derive(seed, "check"))
        self.movers: set[int] = set()
        self.game: Deal | None = None
        self.move: Move | None = None  # while it is being made
        self.players, usual = kit.players[seed % len(kit.players)], kit.house_rules
        switched = (key for key in kit.book.house_rules if self.rng.random() < 0.3)
        self.rules = usual._replace(**{key: not getattr(usual, key) for key in switched})
        for key, rule in kit.book.invented.items():
            if rule.choices and self.rng.random() < 0.3:
                self.rules = self.rules._replace(**{key: choose(rule.choices, self.rng)})

    def run(self) -> int:
        try:
            return self._play()
        except CardkitError as error:
            raise Broken(self._with_whereabouts(error.message)) from error.__cause__

    def _with_whereabouts(self, problem: Message) -> Message:
        again = f"cardkit.check({self.kit.game.__name__}, games=1, seed={self.seed})"
        moves = Counted(len(self.game.steps) if self.game else 0, "move")
        if self.game is None:
            when = Message("It happened in the deal.")
        elif self.move is None:
            when = Message("It happened after {moves}.", moves=moves)
        else:
            when = Message(
                "It happened after {moves}, on the move {move}.", moves=moves, move=quote(self.move)
            )
        return Message(
            "{problem}\n{when} To see it again: {again}\n{table}",
            problem=problem,
            when=when,
            again=again,
            table=self._picture(),
        )

    def _picture(self) -> str:
        """The furthest that the table got, as the seat to act sees it."""
        kit, game, picture = self.kit, self.game, ""
        with suppress(Exception):  # drawing it may be what failed
            dealer, rng = self.players - 1, Random(self.seed)
            table = (
                game.table if game else kit.deal(self.players, dealer, self.rules, rng, self.seed)
            )
            picture = self._text(table)
            if self.move:
                kit.step(table, self.move)
                picture = self._text(table)
        return picture

    def _text(self, table: Position) -> str:
        kit, names = self.kit, tuple(map(default_name, range(self.players)))
        view = kit.view(table, table.turn, Memory(), ())
        return as_text(Controls.of(kit).scene(view, Reader(names, table.turn)), names, table.dealer)

    def _play(self) -> int:
        kit, rng = self.kit, self.rng
        game = self.game = Deal.dealt(kit, self.players, self.rules, self.seed)
        while game.turn is not None:
            if len(game.steps) >= LONGEST_GAME:
                often = Counter(move.kind for move in game.moves[-100:]).most_common(1)[0][0]
                raise fault(
                    kit,
                    kit.game.ending,
                    "never calls table.end(): the last moves are mostly {kind}",
                    kind=quote(often),
                )
            # Ever more rarely, as a close look replays the whole game.
            if rng.random() * (10 + len(game.steps)) < 1:
                self._look_closely(game)
            self._move(game)
        self._look_closely(game)
        return len(game.steps)

    def _move(self, game: Deal) -> None:
        kit, seat = self.kit, game.turn or 0
        if game.table.frozen() != game.state:
            self._hold_to(_cards_are_conserved, game)
            raise fault(kit, kit.game.allowed, "changes the table. It must only look")
        run(kit, Controls.of(kit).own_prompt, game.view(seat), game.readers[seat])
        # Chance alone seldom gets far in a game of skill, so the basic bot makes half the moves.
        bot = Bots.of(kit).named("basic" if self.rng.random() < 0.5 else "random")
        choice = run(kit, bot, game.view(seat), self.rng)
        with at(Message("The basic bot chose {move}", move=quote(choice))):
            self.move = kit.legal_move(game.table, game.legal, choice)
        self.movers.add(seat)
        game.play(self.move)
        self.move = None
        if kept := list(vars(kit.bare.rules)):
            vars(kit.bare.rules).clear()
            raise CardkitError(
                "{game} keeps something in self.{name}, where undo cannot reach it. "
                "Put it in notes, and use table.{name}.",
                game=kit.book.title,
                name=kept[0],
            )

    def _look_closely(self, game: Deal) -> None:
        for promise in _cards_are_conserved, _it_comes_back, self._secrets_are_kept:
            self._hold_to(promise, game)
        run(self.kit, _ask_its_parts, game)
        if game.turn is not None:
            self._press_everything(game, game.view(game.turn))

    def _hold_to(self, promise: Callable[[Deal], Message | None], game: Deal) -> None:
        if problem := promise(game):
            raise CardkitError("{game}: {problem}", game=self.kit.book.title, problem=problem)

    def _press_everything(self, game: Deal, view: View) -> None:
        """Run what only a table would: its words, the odds, and each card's refusal."""
        Figures.of(self.kit).odds(view)
        run(self.kit, game.scene, game.turn)
        for card in view.hand:
            if isinstance(move := Controls.of(self.kit).tap(view, (), Pick("hand", card)), Move):
                with suppress(IllegalMove):
                    self.kit.legal_move(game.table, game.legal, move)

    def _secrets_are_kept(self, game: Deal) -> Message | None:
        """Deal again what the seat to act cannot see: it must not be able to tell."""
        if game.turn is None:
            return None
        kit, view = self.kit, game.view(game.turn)
        other = Knowledge.of(kit).redeal(view, self.rng)
        if set(kit.legal_moves(other)) != set(game.legal):
            raise fault(
                kit,
                kit.game.allowed,
                "depends on a card that the player cannot see, so their moves give it away",
            )
        if kit.view(other, game.turn, game.memory(game.turn), game.legal) != view:
            return Message("a view shows a card that its seat cannot see.")
        return None


def _ask_its_parts(game: Deal) -> None:
    """Those of its own, as a table would. The usual ones need no checking."""
    if not game.kit.parts:
        return
    game.text(game.turn)
    sum(game.scores)
    if game.turn is not None:
        view, tutor = game.view(game.turn), Tutor.of(game.kit)
        Figures.of(game.kit).odds(view)
        tutor.remark(view, game.legal[0])
        for tip in tutor.tips(view):
            read_move(tip.move, game.kit.forms)


def _cards_are_conserved(game: Deal) -> Message | None:
    start, now = (
        Counter(game.kit.pack(len(game.names), game.rules)),
        Counter(game.table.all_cards()),
    )
    if lost := start - now:
        return Message(
            "{cards} has been lost. Cards may only go by table.move.", cards=tuple(lost.elements())
        )
    if extra := now - start:
        return Message("there is an extra {cards}.", cards=tuple(extra.elements()))
    return None


def _it_comes_back(game: Deal) -> Message | None:
    advice = Message(
        "A rule must go by the table alone: for luck use table.shuffle, and not random."
    )
    try:
        for move in dict.fromkeys(game.moves):
            read_move(move, game.kit.forms)
    except IllegalMove as error:
        return Message("its notation does not fit its moves. {problem}", problem=error.message)
    try:
        again = Deal(game.kit, game.scenario() | {"moves": []})
        again.replay(read_trail(game.kit, write_trail(game.kit, game.moves)))
    except CardkitError as error:
        return Message(
            "its share code does not open. {problem} {advice}", problem=error.message, advice=advice
        )
    if again.state != game.state:
        return Message("its share code opens another game. {advice}", advice=advice)
    if Deal(game.kit, game.position()).state != game.state:
        return Message("its position() opens another position. Does ending change the table?")
    return None
