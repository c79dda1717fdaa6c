"""An exercise that is played on a table."""

from copy import copy

from ...engine.errors import IllegalMove
from ...engine.events import Event
from ...engine.history import History
from ...engine.match import Match
from ...engine.moves import Move, in_words
from ...engine.reading import at
from ...engine.rulebook import Rulebook
from ...engine.wording import Message, Sentence
from ...teaching import runner, unfinished, wording
from ...teaching.exercise import Option, TableExercise
from ...teaching.goals import LEARNER, DealsNext
from ..table.board import Board
from ..table.side import Side
from ..toolkit.markup import Child, Html, button, join, tag
from ..toolkit.page import Page
from .steps import NO_WAY, Step


class _Scripted(Match):
    """The others follow the exercise's script, and nobody moves while it is paused."""

    def __init__(self, exercise: TableExercise, game: History) -> None:
        super().__init__(game, dict.fromkeys(range(1, len(game.names)), "basic"))
        self._exercise = exercise
        self.paused = False

    @property
    def to_act(self) -> int | None:
        return None if self.paused else self.game.turn

    def bot_move(self) -> Move | str:
        return runner.reply(self._exercise, self.game)


class TableStep(Step):
    _exercise: TableExercise

    def __init__(self, exercise: TableExercise, step: str | None) -> None:
        runner.solved(exercise)  # better to refuse a broken exercise than to set it
        super().__init__(exercise, step)
        self._guess: Option | None = None
        self._searched: tuple[int, Move | None] = -1, None  # a stamp, and the hint for it
        self._free_play = ""  # says what is on the table, when it is not the exercise
        self._seat(copy(exercise.start))
        self._show()

    def _seat(self, game: History) -> None:
        self._match = _Scripted(self._exercise, game)
        self._match.paused = self._guessing
        self._board = Board(Side(self._match), self._browser, self._prompt, self._moved)
        self._parts = (self._board,)
        self._board.catch_up()

    def __repr__(self) -> str:
        _, position = repr(self._board).split("\n", 1)
        return f"{self._heading()}\n{position}"

    @property
    def _guessing(self) -> bool:
        return bool(self._exercise.options) and self._guess is None and not self._free_play

    def _moved(self, events: list[Event]) -> None:
        self._browser.scroll_to("dock")
        if not self._free_play:
            self._judge_the_table()

    def _judge_the_table(self) -> None:
        verdict = runner.verdict(self._exercise, self._match.game)
        self._match.paused = verdict is not None or self._guessing
        self._judge(verdict, guessed_wrong=verdict == "done" and not self._guessed_right())

    def _guessed_right(self) -> bool:
        return self._guess in (None, *runner.came_true(self._exercise, self._match.game))

    def _next_tick(self) -> int | None:
        return self._board.next_tick()

    def _tick(self) -> None:
        self._board.tick()

    def _keep(self) -> str | None:
        if self._verdict == "done":
            return None
        # A miss has been counted, so it comes back as a fresh try.
        game = self._exercise.start if self._verdict else self._match.game
        now = unfinished.Unfinished(game, self._guess, self._hints, self._free_play)
        return unfinished.save(self._exercise, now)

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            with at(Message("Your last try at this step could not be opened, so it starts afresh")):
                kept = unfinished.restore(self._exercise, page.kept)
            game, self._guess, self._hints, self._free_play = kept
            self._seat(game)
            if not self._free_play:
                self._judge_the_table()

    # Drawing

    def _draw(self) -> Html:
        if self._free_play:
            about = tag("p.ck-task", tag("strong", self._free_play), data_key="task")
            back = tag("div.ck-help", button("Back to the step", "again"), data_key="help")
            return join(about, self._felt(), self._dock(), back)
        begun = len(self._match.game.steps) > len(self._exercise.start.steps)
        return join(
            self._task("First, make a guess." if self._guessing else ""),
            self._felt(),
            self._dock(),
            tag("div.ck-help", self._what_if(), data_key="help")
            if self._verdict
            else not self._guessing and self._help(can_restart=begun),
            self._ruling(self._exercise.house_rule),
        )

    def _what_if(self) -> Child:
        return self._board.what_if_link()

    def _felt(self) -> Html:
        last = len(self._match.game.names) - 1
        labels = {1: "on your left", last: "on your right"} if last > 1 else {}
        # No words before any move, as most steps begin in the middle of a game.
        return self._board.felt(labels, "\N{NO-BREAK SPACE}")

    def _prompt(self) -> str:
        if self._guessing:
            return self._exercise.question
        return "" if self._verdict else self._board.usual_prompt()

    def _buttons(self) -> Child:
        if not self._guessing:
            return self._board.usual_buttons()
        options = enumerate(self._exercise.options)
        return join(button(option.say, "guess", number) for number, option in options)

    def _dock(self) -> Html:
        if self._verdict != "done":
            return self._verdict_dock() if self._verdict else self._board.dock(self._buttons())
        about_dealing = any(isinstance(each, DealsNext) for each in self._exercise.goal.clauses)
        deal = about_dealing and button("See the next deal", "next_deal")
        return self._verdict_dock(self._guess_remark(), deal)

    def _guess_remark(self) -> Html | None:
        if self._guess is None:
            return None
        if self._guessed_right():
            return tag("p.ck-guess", f"You guessed right: “{self._guess.say}”.")
        right = runner.came_true(self._exercise, self._match.game)
        answers = (f" The answer was “{option.say}”." for option in right[:1])
        return tag("p.ck-guess", f"You guessed “{self._guess.say}”.", answers)

    def _book(self) -> Rulebook:
        return self._exercise.kit.book_under(self._exercise.start.rules)

    def _authored_hint(self) -> str:
        return wording.authored_hint(self._exercise, self._match.game)

    def _authored_praise(self) -> str:
        return wording.authored_praise(self._exercise, self._match.game)

    def _worked_hint(self, whole: bool) -> str:
        side = self._board.side
        if not side.viewer_to_act:
            return "Wait for your turn."
        if (move := self._way_on()) is None:
            return NO_WAY
        if not whole and (place := wording.where_to_look(side.game, move)):
            return f"Look at {place}."
        for offer in side.offers():
            if offer.move == move:
                return f"Press “{offer.label}”."
        phrase = in_words(move, side.kit.forms, side.game.setting.names)
        return f"{phrase[0].upper()}{phrase[1:]}."

    def _way_on(self) -> Move | None:
        """Searched once for a position, as every tap draws the hint again."""
        if self._searched[0] != self._browser.stamp:
            self._searched = self._browser.stamp, runner.way_on(self._exercise, self._match.game)
        return self._searched[1]

    # Presses

    def _do_pick(self, key: str) -> None:
        if self._guessing:
            self._board.side.refusal = IllegalMove("Make your guess first.")
            self._browser.scroll_to("dock")
        elif not self._verdict:
            self._board.do_pick(key)
            if self._board.side.refusal or len(self._board.side.offers()) > 1:
                self._browser.scroll_to("help")  # just under the dock, which has grown

    def _do_guess(self, number: str) -> None:
        options = {str(n): option for n, option in enumerate(self._exercise.options)}
        if self._guessing and number in options:
            self._guess, self._match.paused = options[number], False
            self._board.catch_up()
            self._note()
            self._browser.say(f"{self._exercise.task} {self._prompt()}")

    def _do_again(self, arg: str) -> None:
        if self._verdict == "done":
            self._guess, self._hints = None, 0
        self._lay_out(copy(self._exercise.start))

    def _do_house_rule(self, arg: str) -> None:
        if key := self._exercise.house_rule:
            self._lay_out(runner.with_house_rule(self._exercise), self._switched(key))

    def _do_next_deal(self, arg: str) -> None:
        game = self._match.game.next_deal()
        totals = ", ".join(f"{name} {n}" for name, n in zip(game.names, game.scores, strict=True))
        dealer = game.readers[LEARNER].say(Sentence("{who} deals", "You deal"), game.dealer)
        self._lay_out(game, f"{dealer}. {game.kit.score_name} so far: {totals}.")

    def _lay_out(self, game: History, free_play: str = "") -> None:
        self._verdict, self._free_play = None, free_play
        self._seat(game)
        self._browser.say(f"{free_play or self._exercise.task} {self._prompt()}")
        self._browser.scroll_to("task")
