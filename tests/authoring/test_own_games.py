"""A class is all that a game needs."""

import pickle
import re
from pathlib import Path
from random import Random

import pytest

import cardkit
from cardkit import lab, lesson, pages, parts
from cardkit.analysis.estimates import share
from cardkit.analysis.hints import HintJob
from cardkit.engine.cards import card, show
from cardkit.play import bots
from cardkit.play.playout import is_forgetful
from tests.own_games.go_fish import GoFish
from tests.own_games.whist import SmallWhist
from tests.playing import drawn, inside, play_on
from tests.ui.pressing import hello, press, reopened, sent, text, tick_until_still, type_in

ROOT = Path(__file__).parents[2]
(EXAMPLE, *_) = re.findall(
    "```python\n(.*?)```", (ROOT / "docs/own-game.md").read_text("utf-8"), re.S
)


class LowSevens(cardkit.Dwala):
    def fits(self, card, top, rules):
        """After a 7, play a 7 or lower."""
        if top and top.rank == "7":
            return self.height(card) <= self.height(top)
        return super().fits(card, top, rules)


class FlatKowah(cardkit.Kowah):
    def worth(self, reason, rules):
        """Every win scores five."""
        return 5


class War(cardkit.Game):
    """No hand, no choice and no stock: the first to run out loses."""

    players, ranks, packs = 2, "J Q K", 2
    seat_places = {"hand": "nobody"}
    places = {"middle": "everyone"}

    def deal(self, table):
        table.deal(12)

    def allowed(self, table):
        return ["turn"]

    def do_turn(self, table):
        table.move(table.hand[table.turn].top, table.hand[table.turn], table.middle)
        table.next_turn()

    def ending(self, table):
        if not table.hand[table.turn]:
            table.end(loser=table.turn)


OWN = [SmallWhist, GoFish, War, LowSevens, FlatKowah]
each_game = pytest.mark.parametrize("kind", OWN, indirect=True, ids=lambda kind: kind.__name__)


@pytest.fixture
def kind(request, registered):
    return registered(request.param)


@pytest.fixture
def eights(registered):
    names = {}
    exec(EXAMPLE, names)
    return names["CrazyEights"]


def midway(kind, moves=4):
    return play_on(kind(2, seed=3), "random", until=lambda game: len(game.moves) == moves)


def test_the_examples_are_short_and_use_only_public_names():
    assert len(EXAMPLE.splitlines()) <= 60
    for path in (ROOT / "tests/own_games").glob("*.py"):
        source = path.read_text("utf-8")
        assert len(source.splitlines()) < 100
        assert re.findall(r"^(?:from|import) .*|\._\w+", source, re.M) == ["import cardkit"]


@pytest.mark.parametrize("kind", [*OWN, cardkit.Dwala, cardkit.Kowah])
def test_it_passes_the_check(kind):
    assert "passed. In 4 random games" in cardkit.check(kind, games=4)


@each_game
def test_its_name_works_in_codes_files_and_simulations(kind):
    game, name = midway(kind), inside(kind()).kit.name
    assert name not in ("dwala", "kowah") and game.position()["game"] == name
    table = cardkit.Table(game, open_hands=True)
    press(table, "download")
    for again in map(cardkit.loads, [game.code(), table._frame["once"]["download"]["text"]]):
        assert (type(again), again.moves, again.view(0)) == (kind, game.moves, game.view(0))
    result = cardkit.simulate(name, games=3)
    assert result.game().outcome.reason == result.rows()[0]["reason"]
    assert cardkit.advise(game, rollouts=2).best in game.legal_moves()
    assert type(play_on(game).next_deal()) is kind


@each_game
def test_every_page_takes_it(kind):
    name, title = inside(kind()).kit.name, inside(kind()).kit.book.title
    table, editor, experiment = (
        pages.Play(name),
        lab.Editor(midway(kind)),
        lab.Experiment(name, games=4),
    )
    bench, results = editor.children[0], experiment.children[0]
    drawers = ["log", "timeline", "memory", "odds", "scores", "share", "rules", "new"]
    for panel, presses in [
        (table, [*(("drawer", each) for each in drawers), ("apply", "")]),
        (
            bench,
            [("shuffle", ""), ("reveal", ""), ("select", "0 hand/0"), ("form", ""), ("apply", "")],
        ),
        (bench, [("deal", ""), ("drawer", "share"), ("play", "")]),
        (results, [("run", ""), ("measure", "moves"), ("open", 0), ("form", ""), ("apply", "")]),
    ]:
        hello(panel)
        for each in presses:
            press(panel, *each)
            tick_until_still(panel)
            assert not panel._problem and "()" not in text(panel), each
    assert reopened(bench, lab.Editor().children[0]).draft == bench.draft
    assert len(reopened(results, lab.Experiment(name, games=4).children[0])._finding()) > 20
    assert title in repr(pages.Rules(name)) and pages.Rules(name)._repr_markdown_()
    assert "► Player" in "".join(drawn(midway(kind)._repr_html_())[0])
    assert title not in text(lesson.home()) and "Learn Kowah" in text(lesson.home())


@pytest.mark.parametrize("kind", [SmallWhist, GoFish], indirect=True)
def test_the_table_is_played_by_its_buttons_and_keeps_its_secrets(kind):
    table, rng = cardkit.Table(kind(3, seed=5), {1: "random", 2: "random"}), Random(1)
    while table.game.turn is not None:
        press(table, "drawer", "log")
        for each in table.game.view(0).unseen:
            if not any(show([each]) in str(e) for e in seen_by_me(table.game)):
                assert show([each]) not in sent(table)
        html = table._frame["html"]
        moves = re.findall(r'data-do="(move)" data-arg="([^"]*)"', html)
        cards = re.findall(r'ck-card ck-can"[^>]*data-do="(pick)" data-arg="([^"]*)"', html)
        press(table, *rng.choice(moves or cards))
        tick_until_still(table)
    assert sum(table.game.scores) == 7
    press(table, "undo")
    assert table.game.turn == 0


def seen_by_me(game):
    return [event for step in range(len(game.moves)) for event in inside(game).events(step, 0)]


def test_events_are_sentences_for_their_reader_and_are_remembered(registered):
    registered(GoFish)
    seats = [{"name": n, "hand": h} for n, h in [("Ana", "7S 2S"), ("Ben", "7H 3S"), ("Cy", "4S")]]
    game = cardkit.from_position({"game": "go-fish", "seats": seats, "stock": "5S 3H"})
    assert list(map(str, game.play("ask 1 7"))) == ["You ask Ben for 7s.", "Ben gives 7♥ to you."]
    game.play("ask 1 2")
    assert list(map(str, inside(game).events(1, 1))) == [
        "Ana asks you for 2s.",
        "Ana draws 1 card.",
    ]
    assert game.view(2).seats[0].known == (card("7H"),)
    (odds,) = cardkit.odds(game).rows()  # Ben has no other 2 or 7, so the stock is richer in them
    assert not odds["exact"] and odds["answer"].startswith("About") and odds["chance"] > 0.3


def test_a_refusal_cites_its_rule_or_else_lists_what_is_allowed(eights):
    seats = [{"hand": "5H 8C 9S"}, {"hand": "2C"}]
    game = cardkit.from_position({"game": "Crazy-Eights", "seats": seats, "pile": "5D"})
    for move, rule, words in [
        ("play 9S", "C1", "You cannot play 9♠: match the suit or the rank"),
        ("draw", "C2", "draw only when you cannot play"),
        ("play 2C", None, "You have no 2♣."),
    ]:
        with pytest.raises(cardkit.IllegalMove, match=words) as refusal:
            game.play(move)
        assert refusal.value.rule == rule
    with pytest.raises(cardkit.IllegalMove, match=r"cannot turn 2 now\. You may: turn\."):
        War().play("turn 2")
    game.play("Play 8♣, Hearts")
    assert cardkit.from_position(game.position()).view(1).suit == "hearts"


def test_a_refusal_and_a_note_call_a_seat_by_its_name():
    class Robbery(cardkit.Game):
        players, notes = 3, {"robber": None, "count": 0, "alarm": False}
        seat_notes = {"loot": 0}

        def deal(self, table):
            table.deal(2)

        def allowed(self, table):
            return [("rob", seat) for seat in table.others]

        def do_rob(self, table, seat):
            table.robber = table.turn

    with pytest.raises(cardkit.IllegalMove, match="You may: rob Player 2, rob Player 3"):
        Robbery().play("rob 0")
    table = cardkit.Table(Robbery(["Ana", "Ben", "Cy"]), {1: "random", 2: "random"})
    press(table, "pick", f"hand {table.game.view(0).hand[0]} 0")
    assert "You may: rob Ben, rob Cy" in text(table)
    press(table, "move", "rob 1")
    assert "Robber: Ana   Count: 0" in table.game._history.text(1)
    assert "Alarm" not in text(table) and "Loot" not in text(table)


def test_a_refused_word_is_told_apart_from_its_rule():
    with pytest.raises(cardkit.IllegalMove, match=r"You cannot draw now\. The rule says: first, "):
        cardkit.Golf().play("draw")


def test_cards_from_the_hand_and_the_middle_are_chosen_and_refused_together(registered):
    @registered
    class Pairs(cardkit.Game):
        places, rulebook = {"middle": "everyone"}, {"P1": "Capture by rank.", "P2": "You must."}

        def allowed(self, table):
            hand = table.hand[table.turn]
            pairs = [("capture", a, b) for a in hand for b in table.middle if a.rank == b.rank]
            return [*pairs, *(("trail", each) for each in hand)]

        def why_not(self, table, move):
            return "P1" if move.kind == "capture" else "P2"

        def do_capture(self, table, mine, other): ...

        def do_trail(self, table, mine): ...

    seats = [{"hand": "7D 9S"}, {"hand": "2C"}]
    table = cardkit.Table(
        cardkit.from_position({"game": "pairs", "seats": seats, "middle": "4H 7S"}), {1: "random"}
    )
    for key in ("hand 7D 0", "middle 4H 0"):
        press(table, "pick", key)
    assert "P1 You cannot capture 4♥ with 7♦" in text(table)
    press(table, "pick", "middle 7S 0")
    assert "Capture 7♠ with 7♦" in text(table)


def test_an_exercise_can_be_set_on_it(registered, tmp_path):
    registered(GoFish)
    (tmp_path / "ask.toml").write_text(
        'game = "go-fish"\ntask = "Make a book."\nteaches = "G2"\nstock = "3S"\n'
        'seats = [{name = "You", hand = "7S 7H 7D 2S"}, {name = "Ben", hand = "7C 4S"}]\n'
        'goal = {happens = "book"}\nsolution = ["ask 1 7"]\n',
        "utf-8",
    )
    step = lesson.step(tmp_path / "ask.toml")
    hello(step)
    for pressed in ("hint", 1), ("hint", 2), ("show",):
        press(step, *pressed)
    assert step._match.game.moves and "That is how it goes." in text(step)
    press(step, "again")
    press(step, "move", "ask 1 7")
    assert "Well done!" in text(step)


def test_a_subclass_changes_one_rule_everywhere(registered):
    registered(LowSevens)
    seats = [{"hand": "5H 9S"}, {"hand": "4C"}]
    game = cardkit.from_position({"game": "low-sevens", "seats": seats, "pile": "7D"})
    assert list(map(str, game.legal_moves())) == ["play 5H"]
    with pytest.raises(cardkit.IllegalMove, match="A 9 cannot go on a 7: after a 7, play a 7 or"):
        game.play("play 9S")
    table = cardkit.Table(game, {1: "strong"})
    press(table, "drawer", "rules")
    assert "Choose a card that fits" in text(table) and "In this game: After a 7" in text(table)
    assert {row["points"] for row in cardkit.simulate(FlatKowah, games=9).rows()} - {0} == {5}


def test_a_variant_keeps_its_tutor_its_practice_and_its_quick_bots(registered):
    registered(LowSevens)
    game = LowSevens.at({"You": "5H 9S", "Ben": "4C 4D"}, pile="7D")
    assert str(HintJob(inside(game)).finish().words) == (
        "Play 5♥, because then the next player cannot play."
    )
    assert is_forgetful(cardkit.bot("low-sevens", "basic"))
    practice = lesson.practice("low-sevens")
    hello(practice)
    assert "Low Sevens: Practice" in text(practice) and "Play by the house rules" in text(practice)
    press(practice, "answer", 0)
    assert "Next question" in text(practice) and "Learn this rule" not in text(practice)


def test_any_game_may_have_parts_of_its_own():
    class Advice(parts.Tutor):
        def tips(self, view):
            yield parts.Tip(view.legal_moves[0], parts.Message("Turn, as there is no choice."))

    class Tens(parts.Scoring):
        def scored(self, table):
            return [10 * each for each in super().scored(table)]

    class Taught(War):
        parts = (Advice, Tens)

        def dealer_after(self, table):
            return table.outcome.loser

    game = Taught(seed=1)
    assert str(HintJob(inside(game)).finish().words) == "Turn, as there is no choice."
    while game.turn is not None:
        game.play("turn")
    assert (game.scores, game.next_deal().dealer) == ([10, 0], 0)


def test_a_game_with_a_name_and_questions_of_its_own_can_be_practised_and_pickled(registered):
    def ask(stage):
        game = stage.laid_out([{"hand": "JS"}, {"hand": "QS"}])
        return parts.Draft(game, parts.Message("May you turn?"), game.legal[0], (), "Always.")

    class Asked(parts.Questions):
        askers = {"W1": [ask]}

    @registered
    class Quizzed(War):
        name, rulebook, parts = "quiz", {"W1": "Turn a card."}, (Asked,)

    hello(practice := lesson.practice("quiz"))
    press(practice, "answer", 1)
    assert "Always. The rule: Turn a card." in text(practice)
    assert pickle.loads(pickle.dumps(game := War(seed=1))).view(0) == game.view(0)
    with pytest.raises(cardkit.CardkitError, match="War has no questions"):
        lesson.practice(inside(registered(War)()).kit.name)


def test_a_code_names_its_game_and_says_when_that_is_not_registered():
    with pytest.raises(cardkit.CardkitError, match=r'"low-sevens".*not registered here'):
        cardkit.loads(LowSevens(seed=1).code())


def test_a_subclass_that_changes_no_rule_is_still_its_parents_game():
    class Counting(cardkit.Dwala):
        plays = 0

        def play(self, move):
            self.plays += 1
            return super().play(move)

    game = play_on(Counting(seed=1))
    assert game.plays == len(game.moves) and type(game.next_deal()) is Counting
    assert type(cardkit.loads(game.code())) is cardkit.Dwala


def test_running_the_cell_again_replaces_the_game_but_never_ours(eights):
    old, names = eights(seed=1), {}
    exec(EXAMPLE.replace("deal(5)", "deal(7)"), names)
    assert len(cardkit.loads(old.code()).view(0).hand) == 7 and len(old.view(0).hand) == 5
    with pytest.raises(cardkit.CardkitError, match="dwala is taken"):
        cardkit.register(type("Dwala", (cardkit.Dwala,), {}))


def test_a_house_rule_of_its_own_reaches_the_form(registered):
    registered(SmallWhist)
    table = pages.Play("small-whist")
    press(table, "drawer", "new")
    type_in(table, {"form small-whist must_trump": True})
    press(table, "apply")
    assert table.game.view(0).rules.must_trump and "you must play a trump" in text(table)


@pytest.mark.slow
def test_the_search_bot_clearly_beats_the_random_one(monkeypatch):
    monkeypatch.setattr(bots, "STRONG_WORK", 1000)
    rows = cardkit.simulate(SmallWhist, ["random", "strong"], games=120).rows()
    luck = cardkit.simulate(SmallWhist, "random", games=1000).rows()
    found, usual = (share(sum(r["winner"] == 1 for r in each), len(each)) for each in (rows, luck))
    assert found.low > usual.high
