"""An exercise that is played on a table."""

from copy import copy

from ...engine.errors import IllegalMove
from ...engine.events import Event
from ...engine.game import Game
from ...engine.moves import Move, in_words
from ...engine.reading import at
from ...engine.rulebook import Rulebook
from ...teaching import runner, unfinished, wording
from ...teaching.exercise import Option, TableExercise
from ...teaching.goals import LEARNER, DealsNext
from ..board import Board, what_if_link
from ..markup import Child, Html, button, join, tag
from ..page import Page
from ..sitting import Sitting
from .steps import NO_WAY, Step


class _Scripted(Sitting):
    """The others follow the exercise's script, and nobody moves while it is paused."""

    def __init__(self, exercise: TableExercise, game: Game) -> None:
        super().__init__(game, dict.fromkeys(range(1, len(game.names)), "basic"))
        self._exercise = exercise
        self.paused = False

    @property
    def bot_to_act(self) -> bool:
        return not self.paused and super().bot_to_act

    @property
    def viewer_to_act(self) -> bool:
        return not self.paused and super().viewer_to_act

    def bot_move(self) -> Move | str:
        return runner.reply(self._exercise, self.game)


class TableStep(Step, Board):
    _exercise: TableExercise
    _sitting: _Scripted

    def __init__(self, exercise: TableExercise, step: str | None) -> None:
        runner.solved(exercise)  # better to refuse a broken exercise than to set it
        self._set_up(exercise, step)
        self._guess: Option | None = None
        self._searched: tuple[int, Move | None] = -1, None  # a stamp, and the hint for it
        self._free_play = ""  # says what is on the table, when it is not the exercise
        Board.__init__(self, _Scripted(exercise, copy(exercise.start)))
        self._sitting.paused = self._guessing
        self._show()

    def __repr__(self) -> str:
        _, position = super().__repr__().split("\n", 1)
        return f"{self._heading()}\n{position}"

    @property
    def _guessing(self) -> bool:
        return bool(self._exercise.options) and self._guess is None and not self._free_play

    def _moved(self, events: list[Event]) -> None:
        self._scroll_to("dock")
        if not self._free_play:
            self._judge_the_table()

    def _judge_the_table(self) -> None:
        verdict = runner.verdict(self._exercise, self._sitting.game)
        self._sitting.paused = verdict is not None or self._guessing
        self._judge(verdict, guessed_wrong=verdict == "done" and not self._guessed_right())

    def _guessed_right(self) -> bool:
        return self._guess in (None, *runner.came_true(self._exercise, self._sitting.game))

    def _keep(self) -> str | None:
        if self._verdict == "done":
            return None
        # A miss has been counted, so it comes back as a fresh try.
        game = self._exercise.start if self._verdict else self._sitting.game
        now = unfinished.Unfinished(game, self._guess, self._hints, self._free_play)
        return unfinished.save(self._exercise, now)

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            with at("Your last try at this step could not be opened, so it starts afresh"):
                kept = unfinished.restore(self._exercise, page.kept)
            game, self._guess, self._hints, self._free_play = kept
            self._seat(_Scripted(self._exercise, game))
            if not self._free_play:
                self._judge_the_table()

    # Drawing

    def _draw(self) -> Html:
        if self._free_play:
            about = tag("p.ck-task", tag("strong", self._free_play), data_key="task")
            back = tag("div.ck-help", button("Back to the step", "again"), data_key="help")
            return join(about, self._felt(), self._dock(), back)
        begun = len(self._sitting.game._steps) > len(self._exercise.start._steps)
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
        return self._page.voila and what_if_link(self._sitting)

    def _before_any_move(self) -> str:
        return "\N{NO-BREAK SPACE}"  # most steps begin in the middle of a game

    def _labels(self) -> dict[int, str]:
        last = len(self._sitting.game.names) - 1
        return {1: "on your left", last: "on your right"} if last > 1 else {}

    def _prompt(self) -> str:
        if self._guessing:
            return self._exercise.question
        return "" if self._verdict else super()._prompt()

    def _buttons(self) -> Html:
        if not self._guessing:
            return join(super()._buttons())
        options = enumerate(self._exercise.options)
        return join(button(option.say, "guess", number) for number, option in options)

    def _dock(self) -> Html:
        if self._verdict != "done":
            return self._verdict_dock() if self._verdict else super()._dock()
        about_dealing = any(isinstance(each, DealsNext) for each in self._exercise.goal.clauses)
        deal = about_dealing and button("See the next deal", "next_deal")
        return self._verdict_dock(self._guess_remark(), deal)

    def _guess_remark(self) -> Html | None:
        if self._guess is None:
            return None
        if self._guessed_right():
            return tag("p.ck-guess", f"You guessed right: “{self._guess.say}”.")
        right = runner.came_true(self._exercise, self._sitting.game)
        answers = (f" The answer was “{option.say}”." for option in right[:1])
        return tag("p.ck-guess", f"You guessed “{self._guess.say}”.", answers)

    def _book(self) -> Rulebook:
        return super()._book().under(self._exercise.start._state.rules)

    def _authored_hint(self) -> str:
        return wording.authored_hint(self._exercise, self._sitting.game)

    def _authored_praise(self) -> str:
        return wording.authored_praise(self._exercise, self._sitting.game)

    def _worked_hint(self, whole: bool) -> str:
        sitting = self._sitting
        if not sitting.viewer_to_act:
            return "Wait for your turn."
        if (move := self._way_on()) is None:
            return NO_WAY
        if not whole and (place := wording.where_to_look(sitting.game, move)):
            return f"Look at {place}."
        for offer in sitting.offers():
            if offer.move == move:
                return f"Press “{offer.label}”."
        phrase = in_words(move, sitting.kit.forms)
        return f"{phrase[0].upper()}{phrase[1:]}."

    def _way_on(self) -> Move | None:
        """Searched once for a position, as every tap draws the hint again."""
        if self._searched[0] != self._stamp:
            self._searched = self._stamp, runner.way_on(self._exercise, self._sitting.game)
        return self._searched[1]

    # Presses

    def _do_pick(self, key: str) -> None:
        if self._guessing:
            self._sitting.refusal = IllegalMove("Make your guess first.")
            self._scroll_to("dock")
        elif not self._verdict:
            super()._do_pick(key)
            if self._sitting.refusal or len(self._sitting.offers()) > 1:
                self._scroll_to("help")  # just under the dock, which has grown

    def _do_guess(self, number: str) -> None:
        options = {str(n): option for n, option in enumerate(self._exercise.options)}
        if self._guessing and number in options:
            self._guess, self._sitting.paused = options[number], False
            self._jumped()
            self._note()
            self._say(f"{self._exercise.task} {self._prompt()}")

    def _do_again(self, arg: str) -> None:
        if self._verdict == "done":
            self._guess, self._hints = None, 0
        self._lay_out(copy(self._exercise.start))

    def _do_house_rule(self, arg: str) -> None:
        if key := self._exercise.house_rule:
            self._lay_out(runner.with_house_rule(self._exercise), self._switched(key))

    def _do_next_deal(self, arg: str) -> None:
        game = self._sitting.game.next_deal()
        totals = ", ".join(f"{name} {n}" for name, n in zip(game.names, game.scores, strict=True))
        dealer = game._voices[LEARNER].does(game.dealer, "deal")
        self._lay_out(game, f"{dealer}. {game._kit.score_name} so far: {totals}.")

    def _lay_out(self, game: Game, free_play: str = "") -> None:
        self._verdict, self._free_play = None, free_play
        self._seat(_Scripted(self._exercise, game))
        self._sitting.paused = self._guessing
        self._say(f"{free_play or self._exercise.task} {self._prompt()}")
        self._scroll_to("task")
