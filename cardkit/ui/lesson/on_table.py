"""An exercise that is played on a table."""

from copy import copy
from typing import Any

from ...engine import Event, IllegalMove, Move, Rulebook, worded
from ...formats.reading import Fields
from ...play import Deal, Match, Scoring
from ...teaching import runner, unfinished, wording
from ...teaching.exercise import MOST_CARDS, TableExercise
from ...teaching.goals import LEARNER, DealsNext
from ...teaching.unfinished import Unfinished
from ...text import ENGLISH, Sentence, shown_name, speaking, tr
from ..table.board import Board
from ..table.felt import key_of, sides
from ..table.side import Side
from ..toolkit.markup import Child, Html, button, join, tag
from . import further
from .steps import WRONG, Step, Verdict, shown

_WATCHING_MS = 1300  # between moves that the learner only watches


class _Scripted(Match):
    """The others follow the exercise's script, and nobody moves while it is paused."""

    def __init__(self, exercise: TableExercise, game: Deal) -> None:
        super().__init__(game, dict.fromkeys(range(1, len(game.names)), "basic"))
        self._exercise = exercise
        self.paused = False
        self.tried = ""  # the latest move, allowed or not

    @property
    def to_act(self) -> int | None:
        return None if self.paused else self.game.turn

    def play(self, move: Move | str, answering: int | None = None, chosen: bool = True) -> None:
        self.tried = str(move)
        super().play(move, answering, chosen)

    def bot_move(self) -> Move | str:
        return runner.reply(self._exercise, self.game)


class TableStep(Step):
    _exercise: TableExercise
    _try_keys = (*unfinished.KEYS, "picked", "refused")

    def __init__(self, exercise: TableExercise, step: str | None) -> None:
        runner.solved(exercise)  # better to refuse a broken exercise than to set it
        super().__init__(exercise, step)
        self._current = exercise  # `_exercise` is an older one while a try begun on that goes on
        self._searched = -1, runner.Outlook(None, False)  # a stamp, and what was found at it
        self._take_up(Unfinished(exercise, copy(exercise.start)))
        self._show()

    def _take_up(self, now: Unfinished) -> None:
        self._exercise, game, self._guess, self._shown, self._free_play = now
        self._right = runner.right_option(self._exercise)
        self._match = _Scripted(self._exercise, game)
        self._match.paused = self._guessing
        side = Side(self._match).for_a_lesson(self._exercise.aids or bool(self._free_play))
        side.not_met = () if self._free_play else self._exercise.not_met
        self._board = Board(side, self._browser, self._prompt, self._moved)
        self._board.tell = self._tell
        self._parts = self._board, self._words
        self._board.catch_up()

    def __repr__(self) -> str:
        _, position = repr(self._board).split("\n", 1)
        return f"{self._heading(self._task())}\n{position}"

    @property
    def _guessing(self) -> bool:
        return bool(self._right) and not (self._guess or self._shown or self._free_play)

    @property
    def _watching(self) -> bool:
        """Is the table playing out a prediction that the learner did not get right?"""
        return self._guess != self._right and not (self._guessing or self._free_play)

    # Judging

    def _moved(self, events: list[Event]) -> None:
        self._browser.scroll_to("dock")
        self._judge_the_table()

    def _judge_the_table(self) -> None:
        if verdict := self._verdict_due():
            self._match.paused = True
            if verdict.kind == "missed" and not self._watching:
                self._browser.refusals = 0
            refusal = self._board.side.refusal
            self._judge(verdict, refusal.rule if refusal else None)

    def _verdict_due(self) -> Verdict | None:
        exercise, game, side = self._exercise, self._match.game, self._board.side
        if self._free_play:
            return None
        if side.refusal and side.refusal.rule and not side.aids:
            return Verdict("missed", self._refusal())
        ended = runner.verdict(exercise, game)
        if not ended and not (game.turn == LEARNER and self._outlook().is_lost):
            return None
        if self._watching:
            return self._answer_revealed(ended == "done")
        if ended != "done":
            return Verdict("missed", wording.why_missed(exercise, game))
        if self._shown:
            return shown()
        praise = wording.authored_praise(exercise, game)
        return Verdict("done", praise or tr("You reached the goal."))

    def _answer_revealed(self, reached: bool) -> Verdict:
        assert self._right
        why = wording.authored_praise(self._exercise, self._match.game) if reached else ""
        answer = tr("The answer is “{answer}”.", answer=self._right.say)
        words = f"{answer} {why}".strip()
        return Verdict("missed" if self._guess else "shown", words, gives_it_away=True)

    def _outlook(self) -> runner.Outlook:
        """Searched once for a position, as every tap draws a hint again."""
        if self._searched[0] != self._browser.stamp:
            self._searched = self._browser.stamp, runner.outlook(self._exercise, self._match.game)
        return self._searched[1]

    def _act(self, message: dict[str, Any]) -> None:
        super()._act(message)
        if self._board.side.refusal and not self._verdict:
            self._judge_the_table()

    def _next_tick(self) -> int | None:
        is_playing_out = self._watching and not self._verdict
        if is_playing_out and (self._match.bot_to_act or self._outlook().move):
            return _WATCHING_MS
        return self._board.next_tick()

    def _tick(self) -> None:
        if self._match.bot_to_act:
            self._board.tick()
        else:
            self._board.do_move(str(self._outlook().move))

    # Keeping

    def _spell_the_try(self) -> dict[str, Any]:
        match, side = self._match, self._board.side
        now = Unfinished(self._exercise, match.game, self._guess, self._shown, self._free_play)
        kept = unfinished.spell(now, self._current)
        if side.picked:
            kept["picked"] = list(map(key_of, side.picked))
        if side.refusal and side.refusal.rule:
            kept["refused"] = match.tried
        return kept

    def _resume(self, kept: Fields, verdict: str) -> None:
        self._take_up(unfinished.restore(kept, self._current, self._step))
        self._cards()  # a board knows only the cards that it has drawn
        for key in kept.items("picked", MOST_CARDS):
            self._board.do_pick(str(key))
        if "refused" in kept:
            self._board.do_move(kept.text("refused"))
        self._browser.refusals = 0  # the teacher has been told
        if verdict and (due := self._verdict_due()):
            self._verdict, self._match.paused = due, True
        else:
            self._judge_the_table()

    # Drawing

    def _draw(self) -> Html:
        if not self._free_play:
            return super()._draw()
        about = tag("div.ck-task", tag("p", self._task()), data_key="task")
        back = button(tr("Back to the step"), "again", kind="quiet")
        return join(about, self._cards(), self._dock(), tag("div.ck-help", back, data_key="help"))

    def _task(self) -> str:
        if self._free_play:
            return self._about_free_play(self._match.game)
        asking = self._guessing or self._watching
        return self._exercise.question if asking else self._exercise.task

    def _about_free_play(self, game: Deal) -> str:
        """Worded from the game, as the words that are kept with it are in English."""
        if self._current.house_rule and game.rules != self._current.start.rules:
            return further.switched(self._current, self._book())
        scores = zip(game.names, game.setting.scores, strict=True)
        return game.readers[LEARNER].say(
            Sentence(
                "{who} deals. {score} so far: {totals}.", "You deal. {score} so far: {totals}."
            ),
            game.dealer,
            score=Scoring.of(game.kit).score_name,
            totals=", ".join(f"{shown_name(name)} {score}" for name, score in scores),
        )

    def _cards(self) -> Child:
        # No words before any move, as most steps begin in the middle of a game.
        return self._board.felt(sides(len(self._match.game.names)), "\N{NO-BREAK SPACE}")

    def _tell(self, event: Event) -> Child:
        words = event.without_its_number()
        # An ending may use words that no step has met yet, such as "double game".
        return self._words.marked(words) if self._match.game.outcome and not event.source else words

    def _refusal(self) -> str:
        side = self._board.side
        return worded(side.refusal, side.game.readers[LEARNER]) if side.refusal else ""

    def _message(self) -> Html:
        if self._board.side.refusal and not self._hint_open:
            return tag("p.ck-refusal", self._refusal(), tabindex=-1, data_key="prompt")
        if self._guess and not self._hint_open and (self._watching or not self._is_begun()):
            kind, lead = ("missed", tr(WRONG)) if self._watching else ("done", tr("Correct."))
            words = tag("strong", lead), " ", self._prompt()
            return tag(f"p.ck-guess.ck-was-{kind}", words, tabindex=-1, data_key="prompt")
        return super()._message()

    def _prompt(self) -> str:
        side = self._board.side
        if self._verdict:
            return ""
        if self._guessing:
            return tr("Choose one.")
        if self._watching:
            return tr("Watch what happens.")
        # The usual prompt says what fits, so at first one of our tasks speaks alone.
        is_prompted = side.aids and (side.picked or self._is_begun() or not self._step)
        if not side.viewer_to_act or self._free_play or is_prompted:
            return self._board.usual_prompt()
        if own := side.controls.own_prompt(side.view, side.game.readers[LEARNER]):
            return own
        offers = side.offers()
        if offers and all(each.is_beside_cards for each in offers):
            return tr("Tap a card, or:")  # or the buttons would seem the only way
        return tr("Choose a move." if offers else "Tap a card.")

    def _buttons(self) -> Child:
        if self._guessing:
            options = enumerate(self._exercise.options)
            return [button(option.say, "guess", n, data_one_of=True) for n, option in options]
        return None if self._watching else self._board.usual_buttons()

    def _is_begun(self) -> bool:
        return bool(runner.own_moves(self._exercise, self._match.game))

    def _help(self) -> Html:
        return tag("div.ck-help", data_key="help") if self._watching else super()._help()

    def _ways_further(self) -> Child:
        about_dealing = any(isinstance(each, DealsNext) for each in self._exercise.goal.clauses)
        deal = about_dealing and self._match.game.outcome and button(tr("Next deal"), "next_deal")
        return super()._ways_further(), self._board.what_if_link(), deal or None

    def _book(self) -> Rulebook:
        return self._exercise.kit.book_under(self._exercise.start.rules)

    def _hint(self, stage: int) -> str:
        """A prediction's rule answers its question. The task that follows needs other help."""
        if stage == 1 and self._guess:
            return self._board.usual_prompt()
        return super()._hint(stage)

    def _second_hint(self) -> str:
        if not self._guess and (hint := wording.authored_hint(self._exercise, self._match.game)):
            return hint
        if self._guessing:
            return tr("Think through the next move, one card at a time.")
        if not self._board.side.viewer_to_act:
            return tr("Wait for your turn.")
        if (move := self._outlook().move) is None:
            return tr("There seems to be no way from here. Press Restart.")
        return wording.where_to_look(self._match.game, move, self._board.side.offers())

    # Presses

    def _show_me(self) -> None:
        if self._guessing:
            self._shown, self._match.paused = True, False
            self._board.catch_up()
        elif self._board.side.viewer_to_act and (move := self._outlook().move):
            self._shown = True
            self._board.do_move(str(move))
        else:
            self._hint_open = 2  # which says why not

    def _do_hint(self, arg: str) -> None:
        self._board.side.catch_up()  # a hint takes the room of a selection's buttons
        super()._do_hint(arg)

    def _do_pick(self, key: str) -> None:
        if self._guessing:
            self._board.side.refusal = IllegalMove("Answer the question first.")
        elif not (self._verdict or self._watching):
            self._board.do_pick(key)
        self._browser.scroll_to("dock")

    def _do_move(self, notation: str) -> None:
        if not self._watching:
            self._board.do_move(notation)

    def _do_guess(self, number: str) -> None:
        options = {str(n): option for n, option in enumerate(self._exercise.options)}
        if self._guessing and number in options:
            self._guess, self._match.paused = options[number], False
            self._board.catch_up()
            if self._watching:
                self._count_a_miss()
                self._browser.say(f"{tr(WRONG)} {self._prompt()}")
            else:
                self._note()
                self._browser.say(" ".join([tr("Correct."), self._exercise.task]))

    def _start_again(self) -> None:
        replaying = self._verdict and self._verdict.kind == "done"
        keeps_guess = self._exercise is self._current and not (replaying or self._watching)
        super()._start_again()
        guess = self._guess if keeps_guess else None
        self._take_up(Unfinished(self._current, copy(self._current.start), guess))

    def _do_house_rule(self, arg: str) -> None:
        if self._exercise.house_rule:
            self._play_freely(runner.with_house_rule(self._exercise))

    def _do_next_deal(self, arg: str) -> None:
        self._play_freely(self._match.game.next_deal())

    def _play_freely(self, game: Deal) -> None:
        with speaking(ENGLISH):
            about = self._about_free_play(game)
        self._verdict, self._reading = None, False
        self._take_up(Unfinished(self._current, game, free_play=about))
        self._announce()

    def _announce(self) -> None:
        self._browser.say(f"{self._task()} {self._prompt()}")
        self._browser.scroll_to("task")
