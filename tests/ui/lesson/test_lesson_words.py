"""A step's hints and verdicts follow what has been played."""

import html
import re
from copy import copy

import pytest

from cardkit import lesson
from cardkit.engine.cards import cards, rank_name
from cardkit.formats.resources import folder
from cardkit.games.kowah.hands import by_rank
from cardkit.teaching import course, runner, wording
from cardkit.teaching.exercise import TableExercise, read_exercise
from cardkit.teaching.goals import LEARNER
from cardkit.teaching.unfinished import Unfinished
from cardkit.ui.lesson.opener import widget_for
from tests.ui.learners import buttons, opened, ticks
from tests.ui.pressing import APP, hello, press, text, tick_until_still, without_word_buttons

SAMPLE = (folder("seeds") / "sample-exercise.toml").read_text(encoding="utf-8")
ON_A_TABLE = [id for id in course.exercise_ids() if isinstance(course.exercise(id), TableExercise)]


def played(step, *moves, hints=0):
    hello(step, host=APP)
    if right := getattr(step, "_right", None):
        press(step, "guess", step._exercise.options.index(right))
    for move in moves:
        press(step, "move", move)
        tick_until_still(step)
    for stage in range(1, hints + 1):
        press(step, "hint", stage)
    return step


@pytest.mark.parametrize(
    ("id", "moves", "hint"),
    [
        ("kowah/turn", ["take"], "Look at 9♥."),
        ("kowah/first-call", ["take"], "Look at 3♥."),
        ("kowah/call-and-win", ["take", "discard KC checki 4S 4S 4H 4H 4D"], "Look at the stock."),
        ("dwala/big-hand", ["play 4S 4H"], "Look at 7♦ 7♣."),
        ("dwala/bag-of-tricks", ["play 2C", "play 5S 5H 5D 5C"], "Look at 10♥."),
        ("dwala/pick-up", ["play QS"], "Look at the pile."),
        ("dwala/escape", ["play 6S 6D", "play 10H", "play AD"], "Look at your face-down cards."),
        ("dwala/swap", ["swap KS 3D", "swap AH 5S"], "Press “Ready”."),
        ("kowah/last-chance", ["take", "discard 5H checki 2S 2S"], "Press “Claim a win”."),
    ],
)
def test_the_second_hint_is_the_authors_only_until_the_first_move(id, moves, hint):
    step, authored = played(lesson.step(id), *moves, hints=2), course.exercise(id).hint
    assert hint in text(step) and authored not in text(step)
    press(step, "again")
    press(step, "hint", 2)
    assert (authored in text(step)) != bool(step._guess)  # a prediction's is for its question


@pytest.mark.parametrize(
    ("id", "moves", "true", "false"),
    [
        ("kowah/first-call", ["take", "discard 3H"], "you did not call", "on the pile"),
        ("kowah/last-chance", ["draw"], "before you called", "Discard the"),
        ("kowah/best-wait", ["discard 5H checki 5D 5D"], "seen all four", "You hold every"),
        ("kowah/best-wait", ["discard 5H"], "began with all four", "You hold all four"),
        ("kowah/safe-call", ["discard 4H"], "both a call and a safe discard", "waiting for 7♦"),
        ("kowah/hold-the-door", ["discard 5S"], "You held two", "Two in your hand"),
    ],
)
def test_a_verdict_fits_the_try(id, moves, true, false):
    words = text(played(lesson.step(id), *moves))
    assert true in words and false not in words


def test_a_teachers_praise_for_a_king_is_not_given_to_an_ace():
    exercise = read_exercise(SAMPLE.replace("QC KH", "QC KH AS"))
    assert "beat your King" in text(played(widget_for(exercise), "play KH"))
    assert "Well done! You reached the goal." in text(played(widget_for(exercise), "play AS"))


def test_rules_are_quoted_as_this_table_plays_them():
    house = 'rules = { red_jack_passes = false }\nhouse_rule = "red_jack_passes"'
    exercise = read_exercise(SAMPLE.replace('"D6", "D9"', '"D17"') + house)
    step = played(widget_for(exercise), hints=1)
    assert "Red Jacks are plain Jacks." in text(step)
    press(step, "house_rule")
    assert "Without the house rule: a red Jack sends every hand" in text(step)


def test_the_right_cards_in_the_wrong_order_are_not_called_wrong_cards():
    row = 'choose_from = "3H 4H"\nanswers = "4H 3H"\nin_order = true'
    step = played(widget_for(read_exercise(f'game = "dwala"\nteaches = "D4"\ntask = "Go"\n{row}')))
    for do, arg in [("choose", 0), ("choose", 1), ("check", "")]:
        press(step, do, arg)
    assert "4♥ comes before 3♥." in text(step)


# Every state of every step


def html_of(step):
    return without_word_buttons(step._frame["html"])


def plain(markup):
    return html.unescape(re.sub("<.*?>", "", markup))


def words_in(step, part):
    return plain(" ".join(re.findall(f'<div class="ck-{part}[ "].*?>(.*?)</?div', html_of(step))))


def states(step):
    """Stop the step in each state that a learner can reach, and say what they have just done.

    That is every line of play, with each tap, hint, reply and forbidden move on the way.
    """
    exercise, right = step._exercise, step._right

    def lay_out(game, guess=right):
        step._verdict, step._hints = None, 2
        step._take_up(Unfinished(exercise, copy(game), guess))
        press(step, "dismiss")

    def hints():
        for stage in 1, 2:
            press(step, "hint", stage)
            yield f"hint {stage}"

    for guess in exercise.options:
        lay_out(exercise.start, None)
        yield "nothing"
        yield from hints()
        press(step, "guess", exercise.options.index(guess))
        yield "guess"
        yield from hints() if guess == right else ("wait" for _ in ticks(step))

    waiting, seen = [runner.answered(exercise, exercise.start)], set()
    while waiting:
        lay_out(game := waiting.pop())
        yield "nothing"
        yield from hints()
        tried = [*map(str, game.legal), *(offer.arg for offer in buttons(step, "move"))]
        for each in buttons(step, "pick"):
            press(step, "pick", each.arg)
            yield "tap"
            if step._verdict or step._match.game.moves != game.moves:
                lay_out(game)
            tried += [offer.arg for offer in buttons(step, "move")]
            step._board.side.catch_up()
        for move in dict.fromkeys(tried):
            lay_out(game)
            press(step, "move", move)
            yield "move"
            yield from ("wait" for _ in ticks(step))
            after = step._match.game
            # Swaps that meet again go on as one.
            place = after.state if move.startswith("swap") else tuple(after.moves)
            if not step._verdict and after.moves != game.moves and place not in seen:
                seen.add(place)
                waiting.append(after)


class Facts:
    """What a claim is checked against."""

    def __init__(self, step):
        exercise, game = step._exercise, step._match.game
        self.buttons = [plain(each) for each in re.findall("<button.*?</button>", html_of(step))]
        self.quiet = game.position().get("quiet")
        self.now = game.view(LEARNER)
        self.first = runner.answered(exercise, exercise.start).view(LEARNER)
        self.events = runner.story(exercise, game).events
        self.moves = runner.own_moves(exercise, game)
        self.spare = [move.cards for move in exercise.solution if move.kind == "discard"]

    def of(self, kind, seat=LEARNER):
        """The cards of each such event."""
        return [e.cards for e in self.events if e.kind.endswith(kind) and e.seat == seat]

    def ranks(self, seat=LEARNER):
        return {rank_name(c) for heap in self.of("play", seat) + self.of("_up", seat) for c in heap}

    def holds(self, rank):
        return sum(rank_name(card) == rank for card in self.now.hand)

    @property
    def own(self):
        return {*self.now.hand, *getattr(self.now.seats[LEARNER], "up", ())}

    @property
    def called(self):
        return any(move.checki for move in self.moves)


CARD = r"\w+[♠♥♦♣]"
RANK = r"(\d+|Jack|Queen|King|Ace)"
MANY = {"one": 1, "two": 2, "three": 3, "four": 4, "all four": 4}
CLAIMS = {
    rf"({CARD}) on the pile": lambda it, named: cards(named)[0] == it.now.top,
    r"You (?:hold|have) (two|three|four) (\d)": lambda it, many, rank: it.holds(rank) >= MANY[many],
    r"You (?:hold|have) (two|three) sets": lambda it, many: (
        sum(len(alike) // 3 for alike in by_rank(it.now.hand, it.now.rules)) >= MANY[many]
    ),
    rf"You still have your {RANK}|One {RANK} is left": lambda it, kept, left: it.holds(
        kept or left
    ),
    rf"(?:Look at|You can play) ((?:(?:{CARD}) ?)+)": lambda it, named: set(cards(named)) <= it.own,
    r"The stock (?:has (one) card|is empty)": lambda it, one: it.now.stock_size == bool(one),
    r"Look at the stock": lambda it: it.now.stock_size,
    r"Look at the pile": lambda it: it.now.pile,
    r"Look at your face-down": lambda it: it.now.seats[LEARNER].down_size,
    r"There have been (\d+)": lambda it, moves: it.quiet == int(moves),
    r"[Yy]ou have (not )?called": lambda it, no: bool(it.now.checki) != bool(no),
    r"You held (two|three|four) (\d)": lambda it, many, rank: (
        sum(card.rank == rank for card in it.first.hand) >= MANY[many]
    ),
    rf"You drew ({CARD})": lambda it, named: cards(named) in it.of("draw"),
    r"[Yy]ou (?:drew|played(?: only)?) (one|two|three)\b": lambda it, many: (
        MANY[many] in map(len, it.of("play") + it.of("draw"))
    ),
    rf"(?:After your|used your) {RANK}|Your {RANK} (?:went|made)": lambda it, one, other: (
        (one or other) in it.ranks()
    ),
    rf"(?:on|and) Ana’s {RANK}(?! were)": lambda it, rank: rank in it.ranks(seat=1),
    rf"The ({CARD}) was right": lambda it, named: cards(named) in it.of("discard"),
    r"you did not call": lambda it: not it.called,
    r"[Tt]hat call": lambda it: it.called,
    r"That discard (?:was part of|broke)": lambda it: it.of("discard") not in ([], it.spare),
    r"Ana had to pick up|made Ana pick up": lambda it: it.of("pickup", seat=1),
    r"You pressed Ready": lambda it: it.of("ready"),
    r"That was not four cards": lambda it: len(it.moves[-1].cards) < 4,
    r"That was a swap|too many swaps": lambda it: it.moves[-1].kind == "swap",
}


BUTTON = r"(?<![Tt]hen )[Pp]ress (?:the )?“?([A-Z]\w+)"


def faults_of(step, did):
    exercise, it = step._exercise, Facts(step)
    task, dock = words_in(step, "task"), words_in(step, "dock")
    if task.startswith("The rule:") or step._watching:  # a question is about the table as it was
        task = ""
    seen = {*it.own, *it.first.hand, *it.first.pile, *getattr(it.first, "checki", ())}
    seen |= {card for event in it.events for card in event.cards}
    seen |= set(cards(" ".join(re.findall(CARD, exercise.question))))
    words = f"{task} {dock}"
    yield from (card for card in re.findall(CARD, words) if cards(card)[0] not in seen)
    for claim, holds in CLAIMS.items():
        yield from (each[0] for each in re.finditer(claim, words) if not holds(it, *each.groups()))
    # A task's button may come with the next try, or when the cards are put down again.
    task_is_due = step._board.side.viewer_to_act and not step._board.side.picked
    for named in re.finditer(BUTTON, words if task_is_due else dock):
        if not any(label.startswith(named[1]) for label in it.buttons):
            yield named[0]
    if did.startswith("hint") and step._guess:
        rule = exercise.kit.book.rules[exercise.teaches[0]].plain
        yield from (f"answered: {each}" for each in (rule, exercise.hint) if each in dock)
    leads_on = re.match("Look at|Press|Wait for", dock) or dock == exercise.hint
    if did == "hint 2" and not leads_on:
        yield dock
    if step._verdict and not step._board.side.refusal:
        game, missed = step._match.game, step._verdict.kind == "missed" and not step._watching
        if not (wording.authored_miss if missed else wording.authored_praise)(exercise, game):
            yield "no verdict is written for this line"


@pytest.mark.parametrize(
    "id", [pytest.param(id, marks=[pytest.mark.slow] * (id == "dwala/swap")) for id in ON_A_TABLE]
)
def test_in_every_state_the_words_fit_the_table_and_its_buttons(id):
    step, faults = opened(id), {}
    for did in states(step):
        assert not step._problem
        for fault in faults_of(step, did):
            faults.setdefault(fault, [*map(str, step._match.game.moves), did])
    assert faults == {}
