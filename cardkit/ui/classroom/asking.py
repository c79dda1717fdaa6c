"""Ask the class: choosing a position, counting the votes, and revealing them."""

from copy import copy
from functools import lru_cache

from ...analysis.advice import AdviceJob
from ...analysis.rollouts import choices
from ...authoring.register import kit_for, titles
from ...classroom import classes, tally, tournament, votes, watching
from ...engine import CardkitError, fresh_seed
from ...formats.reading import Fields
from ...games import open_text
from ...play import Deal, Match
from ...teaching import course, runner
from ...teaching.exercise import TableExercise
from ...text import BOT_NAMES, N_, cache_by_language, tr
from ..table.picture import still
from ..teacher.choices import step_name
from ..toolkit.markup import Child, Html, button, button_row, sentence, tag
from .desk import Desk, Part, section
from .voting import outcome, position

_REDEALS = 400
_PASTED = "pasted"


def _has_a_choice(game: Deal, least: int = 2) -> bool:
    return game.turn is not None and len(choices(game.kit, game.view(game.turn))) >= least


@cache_by_language
def _from_lessons() -> dict[str, tuple[str, Deal]]:
    found = dict[str, tuple[str, Deal]]()
    for step in filter(course.rules_of, course.exercise_ids(course.courses())):
        if isinstance(exercise := course.exercise(step), TableExercise):
            game = runner.answered(exercise, exercise.start)
            lesson, number = course.place_of(step)
            title = step_name(f"{game.kit.book.title}: {lesson.title}", number, exercise.title)
            found |= {step: (title, game)} if _has_a_choice(game) else {}
    return found


@lru_cache(maxsize=1)
def _from_a_game(name: str, seed: int) -> Deal:
    """A moment, some way into a game of bots, at which the first seat has a real choice."""
    kit = kit_for(name)
    players = kit.usual_players
    first = Deal.dealt(kit, ["You", *BOT_NAMES[1:players]], kit.house_rules, seed)
    match, best = Match(copy(first), dict.fromkeys(range(players), "basic")), first
    while match.to_act is not None and len(match.game.steps) < 60:
        if match.to_act == 0 and _has_a_choice(match.game):
            best = copy(match.game)
            if len(best.steps) > 8 and _has_a_choice(best, least=3):
                break
        match.play_bot()
    return best


class Asking(Part):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._seed = fresh_seed()
        self._jobs: dict[int, AdviceJob] = {}  # for the vote that is being revealed

    @property
    def _vote(self) -> votes.Vote | None:
        return votes.of_class(self._desk.db, self._desk.now.id)

    def draw(self) -> Child:
        return self._counting(vote) if (vote := self._vote) else self._choosing()

    def _fields(self) -> tuple[str, Child]:
        sources = {
            name: tr("{game}: from a new game", game=title) for name, title in titles().items()
        }
        sources[_PASTED] = tr("My own, from What if? or Share")
        sources |= {step: title for step, (title, _) in _from_lessons().items()}
        source = self._desk.form.select("source", tr("Position"), sources)
        pasted = self._desk.form.lines("position", tr("Paste its link, code or text"), rows=2)
        another = button_row(button(tr("Another"), "another"))
        extra = pasted.html if source.value == _PASTED else source.value in titles() and another
        return source.value, [source.html, extra]

    def _chosen(self) -> Deal:
        if (source := self._fields()[0]) == _PASTED:
            return open_text(self._desk.form.typed.get("position", ""))
        return (
            _from_a_game(source, self._seed) if source in titles() else _from_lessons()[source][1]
        )

    def _choosing(self) -> Html:
        try:
            game = self._chosen()
            preview = still(game, game.turn)
        except CardkitError as error:
            preview = tag("p.ck-box.ck-aside", str(error))
        question = self._desk.form.text(
            "question", tr("Question"), tr(votes.USUAL_QUESTION), maxlength=120
        )
        ask = button(tr("Ask the class"), "put_up", kind="primary")
        about = tag("p.ck-aside", tr("Everyone is sent to this table, and chooses a move."))
        return tag(
            "div.ck-two",
            section(N_("Ask the class"), self._fields()[1], question.html, ask, about),
            tag("div", preview),
        )

    def _counting(self, vote: votes.Vote) -> Html:
        db, class_id, game = self._desk.db, self._desk.now.id, position(vote.position)
        if vote.advice:
            inside = outcome(tally.tallies(db, vote, game), game, me="")
            buttons: Child = button(tr("Close the vote"), "take_down", vote.id)
        else:
            cast = len(votes.ballots(db, vote))
            here = len(watching.present(db, class_id)) + watching.strangers(db, class_id)
            words = sentence(
                "{cast} of {here} have chosen", cast=tag("b", cast), here=max(here, cast)
            )
            inside = tag("p.ck-count-up", words, role="status")
            is_closed = vote.advice is not None
            label = tr("Working out the advice…" if is_closed else "Reveal the votes")
            reveal = button(label, "reveal", vote.id, "primary", disabled=is_closed)
            cancelling = tr("Cancel the vote"), tr("Yes, cancel the vote")
            warning = tr("The votes will be lost.")
            buttons = reveal, self._desk.grave(*cancelling, "take_down", warning, vote.id)
        box = section(vote.question, inside, button_row(buttons), title=vote.asked)
        return tag("div.ck-two", box, tag("div", still(game, game.turn)))

    def _named(self, id: str) -> votes.Vote | None:
        return vote if (vote := self._vote) and str(vote.id) == id else None

    def do_another(self, arg: str) -> None:
        self._seed = fresh_seed()

    def do_put_up(self, arg: str) -> None:
        typed = {"question": self._desk.form.typed.get("question", "")}
        question = Fields(typed, typed).text("question", 120)
        votes.put_up(self._desk.db, self._desk.now.id, self._chosen(), question)
        self._seed = fresh_seed()

    def do_reveal(self, id: str) -> None:
        if vote := self._named(id):
            votes.close(self._desk.db, vote)

    def do_take_down(self, id: str) -> None:
        if self._named(id):
            db, class_id = self._desk.db, self._desk.now.id
            votes.take_down(db, class_id)
            if (playing := tournament.of_class(db, class_id)) and not playing.is_over:
                classes.send(db, class_id, tournament.PAGE)

    @property
    def closed(self) -> votes.Vote | None:
        """The class file knows, so whichever of the teacher's pages is open carries on with it."""
        return vote if (vote := self._vote) and vote.advice == {} else None

    def tick(self) -> None:
        if vote := self.closed:
            game, cast = position(vote.position), votes.ballots(self._desk.db, vote).values()
            job = self._jobs.get(vote.id) or AdviceJob(game, _REDEALS, wanted=cast)
            self._jobs = {vote.id: job}
            job.work()
            if job.done:
                tally.reveal(self._desk.db, vote, job.result)
