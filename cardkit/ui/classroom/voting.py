"""A pupil's page in a vote, and the result that they and the projector are shown."""

from collections.abc import Callable
from functools import lru_cache

from ...analysis.advice import shown_move, verdict_on
from ...analysis.estimates import amount
from ...classroom import classes, tally, votes
from ...engine import Move, in_words
from ...games import open_text
from ...play import Deal, Match, Scoring
from ...text import capitalised, tr
from ..table.advice import in_symbols
from ..table.board import Board
from ..table.felt import sides
from ..table.side import Side
from ..toolkit.markup import Child, Html, button, grid, join, tag
from .notices import ForAPupil, notice, way_back


@lru_cache(maxsize=1)
def position(code: str) -> Deal:
    return open_text(code)


def said(move: Move, game: Deal) -> str:
    return capitalised(in_words(move, game.kit.forms, game.setting.names))


def outcome(tallies: list[tally.Tally], game: Deal, me: str) -> Child:
    """The best moves, and any other that somebody chose."""
    aim = Scoring.of(game.kit).aim_under(game.rules)
    cast = max(1, sum(len(each.voters) for each in tallies))
    shown = [each for place, each in enumerate(tallies) if each.voters or place < 3]
    rows = (
        [
            [said(each.move, game), me in each.voters and tag("b.ck-rule", tr("You"))],
            tag(
                "div.ck-votes",
                tag("span.ck-bar", tag("b", style=f"width:{100 * len(each.voters) / cast:.0f}%")),
                len(each.voters),
            ),
            [amount(each.advice["estimate"], aim.unit), " ★" * each.advice["close"]],
        ]
        for each in shown
    )
    table = grid([tr("Move"), tr("Votes"), tr("Advice")], rows)
    key = tr("The advice is {meaning}, in test games. ★ may be the best move.", meaning=aim.meaning)
    return [
        tag("div.ck-tally", table),
        tag("p", tag("b", in_symbols(_verdict(tallies, game)))),
        tag("p.ck-aside", key),
        len(shown) < len(tallies) and tag("p.ck-aside", tr("The other moves got no vote.")),
    ]


def _verdict(tallies: list[tally.Tally], game: Deal) -> str:
    moves = {str(move): move for move in game.legal}
    close = [moves[each.advice["move"]] for each in tallies if each.advice["close"]]
    return verdict_on([shown_move(game, move) for move in close], len(tallies))


class _Ballot(Side):
    """A side whose moves are votes, so the cards stay where they are."""

    def __init__(self, game: Deal, cast: Callable[[Move | str], None]) -> None:
        others = (seat for seat in range(len(game.names)) if seat != game.turn)
        super().__init__(Match(game, dict.fromkeys(others, "random")))
        self._cast = cast

    def play(self, move: Move | str) -> None:
        self._cast(move)


class _BallotBoard(Board):
    def show_move(self, is_a_choice: bool = False) -> None:
        self.catch_up()
        self._on_move([])


class Vote(ForAPupil):
    """The position that the teacher has put up, on which a pupil chooses a move."""

    _root_class = "cardkit-table cardkit-screen cardkit-vote"
    _look_seconds = 0.5

    def __init__(self) -> None:
        super().__init__()
        self._vote: votes.Vote | None = None
        self._is_changing = False
        self._show()

    def __repr__(self) -> str:
        return tr("When your teacher asks the class, you choose your move here.")

    def _follow(self) -> None:
        before, self._vote = self._vote, votes.of_class(self._db, classes.current(self._db).id)
        if self._vote and not (before and before.id == self._vote.id):
            side = _Ballot(position(self._vote.position), self._cast)
            self._board = _BallotBoard(side, self._browser, self._prompt, self._voted)
            self._parts, self._is_changing = (self._board,), False
            self._board.catch_up()

    def _cast(self, move: Move | str) -> None:
        if self._vote and self._me:
            game, phone = self._board.side.game, self._browser.page.phone
            votes.cast(self._db, self._vote, game, self._me, phone, move)

    def _voted(self, events: object) -> None:
        self._is_changing = False
        self._browser.say(self._prompt())

    def _chosen(self) -> Move | None:
        cast = votes.ballots(self._db, self._vote).get(self._me) if self._vote else None
        return next((move for move in self._board.side.game.legal if str(move) == cast), None)

    def _prompt(self) -> str:
        side = self._board.side
        if (move := self._chosen()) and not (self._is_changing or side.picked):
            return tr("✓ Your vote: {move}. Wait for the others.", move=said(move, side.game))
        return side.prompt

    def _draw(self) -> Html:
        self._follow()
        if (vote := self._vote) is None:
            words, back = tr("There is no vote just now."), way_back(self._browser.page)
            return notice(self._browser.host, tr("Ask the class"), words, back)
        board, game = self._board, self._board.side.game
        labels = sides(len(game.names)) if game.turn == 0 else {}
        top = tag("div.ck-task", tag("h1", vote.asked), data_key="task")
        felt = board.felt(labels, "\N{NO-BREAK SPACE}")
        if vote.advice:
            found = outcome(tally.tallies(self._db, vote, game), game, self._me)
            return join(top, tag("div.ck-box", found), tag("div", felt, inert=True))
        has_voted = self._chosen() and not (self._is_changing or board.side.picked)
        buttons = button(tr("Change my vote"), "change") if has_voted else board.usual_buttons()
        return join(top, felt, board.dock(buttons))

    def _do_change(self, arg: str) -> None:
        self._is_changing = True
