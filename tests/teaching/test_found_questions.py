"""Questions for a game that has none of its own."""

import re
from copy import copy
from fractions import Fraction

import pytest

import cardkit
from cardkit.authoring.game import history_of
from cardkit.authoring.register import MORE, kit_for
from cardkit.engine import in_words
from cardkit.teaching import exam
from cardkit.teaching.coach import Coach
from cardkit.teaching.questions import askable, find, unasked
from cardkit.teaching.worksheets import worksheet
from cardkit.text import capitalised
from tests.own_games.ninety_nine import NinetyNine
from tests.own_games.whist import SmallWhist
from tests.teaching.test_exam import chance_of_passing

ASKED = {
    "hearts": "H2 H3 H4 H5 H6 H7 H8",
    "sueca": "S4 S5 S6 S7",
    "golf": "G2 G3 G4 G5 G7 G8 G9",
    "scopa": "C3 C4 C5 C6 C7 C8 ?",
    "goofspiel": "B4 B5",
}
GAMES = [pytest.param(name, marks=[pytest.mark.slow] * (name != "sueca")) for name in MORE]


def questions(game, seeds=range(6)):
    kit = kit_for(game)
    rules = askable(kit, kit.house_rules)
    return [find(kit, kit.house_rules, rule, seed) for rule in rules for seed in seeds]


def true_options(question):
    """By playing each move through the guarded engine, with none of the finder's help."""
    game, asked, options = question.game, question.asked, question.options
    moves = {in_words(m, game.kit.forms, tuple(game.names)): m for m in game.legal}
    labels = {capitalised(words): move for words, move in moves.items()}

    def told(move):
        return [event.without_its_number() for event in copy(game).play(move)]

    if found := re.search("May you (.*)[?]", asked):
        return ["Yes" if found[1] in moves else "No"]
    if "may you do" in asked or "against the rules" in asked:
        return [each for each in options if (each in labels) == ("may you do" in asked)]
    if found := re.search("Which move makes this happen[?] “(.*)”", asked):
        return [each for each in options if found[1] in told(labels[each])]
    if found := re.search("Suppose you (.*)[.] Which", asked):
        return [each for each in options if each in told(moves[found[1]])]
    assert re.search("You may not (.*)[.] Which rule", asked)[1] not in moves
    return [game.kit.book.rules[question.rule].in_plain_words]


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_that_a_move_shows_has_questions_with_one_true_answer(game):
    found = questions(game)
    assert " ".join(dict.fromkeys(each.rule for each in found)) == ASKED[game]
    for each in (each for each in found if each.rule != "?"):
        assert true_options(each) == [each.options[each.answer]], each


@pytest.mark.parametrize("game", GAMES)
def test_a_paper_has_no_question_twice_and_a_guesser_fails_it(game):
    for seed in range(3):
        paper = exam.paper(kit_for(game), seed)
        assert len({(q.game.code(), q.asked, frozenset(q.options)) for q in paper}) == exam.SIZE
        assert chance_of_passing(Fraction(1, len(q.options)) for q in paper) < 0.01


@pytest.mark.parametrize("game", ["sueca", "golf"])
def test_a_seed_finds_the_same_question_in_any_language(game, request):
    english = questions(game, [1])
    request.getfixturevalue("indonesian")
    for ours, theirs in zip(english, questions(game, [1]), strict=True):
        assert (ours.game.code(), ours.answer) == (theirs.game.code(), theirs.answer)
        assert ours.asked != theirs.asked


class Luck(cardkit.Game):
    players, places = 2, {"pile": "top"}
    notes, unshown = {"secret": False}, ["secret"]
    rulebook = {"L1": "An Ace is a prize for one of you.", "L2": "Rest if you may.", "L3": "Deal."}
    sentences = {"prize": "{who} win{s} a prize (L1)"}

    def deal(self, table):
        table.secret = table.stock[-1].suit in "SH"

    def allowed(self, table):
        return ["draw", "rest"] if table.secret else ["draw", "wave"]

    def why_not(self, table, move):
        return "L2"

    def do_draw(self, table):
        (card,) = table.draw(table.pile)
        if card.rank == "A":
            table.tell("prize", int(card.suit in "SH"))
        table.next_turn()

    def do_rest(self, table):
        table.next_turn()

    do_wave = do_rest

    def ending(self, table):
        if len(table.pile) > 20:
            table.end()


def test_nothing_is_asked_that_turns_on_a_hidden_card_or_note_and_the_author_is_told():
    kit = kit_for(Luck)
    assert askable(kit, kit.house_rules) == []
    never_cited, hidden = unasked(kit)
    assert "on L3, which" in never_cited and "on L1, L2: the answer" in hidden
    with pytest.raises(cardkit.CardkitError, match="Luck has too few questions for a check"):
        exam.paper(kit, 1)


class Doubles(cardkit.Game):
    """What happens to both seats, and two ways to say one thing."""

    players, places = 2, {"pile": "top"}
    rulebook = {"T1": "Red wins.", "T2": "A King wins too.", "T3": "Then both draw."}
    sentences = {"red": "{who} win{s} (T1)", "king": "{who} reign{s} (T2)"}
    sentences |= {"refill": "{who} draw{s} {cards} (T3)"}

    def deal(self, table):
        table.deal(4)

    def allowed(self, table):
        return [("play", card) for card in table.hand[table.turn]]

    def do_play(self, table, card):
        table.move(card, table.hand[table.turn], table.pile)
        table.tell("king" if card.rank == "K" else "red" if card.suit in "HD" else None)
        for hand in table.hand:
            table.draw(hand, event="refill")
        table.next_turn()

    def ending(self, table):
        if len(table.pile) > 3:
            table.end()


def test_no_wrong_answer_is_true_in_other_words():
    found = questions(Doubles, range(30))
    assert {each.rule for each in found} >= {"T1", "T2"}
    for each in found:
        wrong = " ".join(option for n, option in enumerate(each.options) if n != each.answer)
        assert not re.search("draw" if each.rule == "T3" else "K|♥|♦|win|reign", wrong), each


def test_a_game_that_cites_nothing_is_still_asked_about():
    class Silent(SmallWhist):
        rulebook = {}
        sentences = {kind: text.partition(" (")[0] for kind, text in SmallWhist.sentences.items()}

        def why_not(self, table, move):
            return None

    kit = kit_for(Silent)
    assert {each.rule for each in exam.paper(kit, 1)} == {"?"}
    assert "no rulebook" in unasked(kit)[0]


def test_a_game_with_one_rule_that_refuses_has_a_worksheet():
    kit = kit_for("sueca")
    sheet = worksheet(kit, kit.house_rules, 1)
    assert [each.move in each.game.legal for each in sheet] == [each.allowed for each in sheet]
    assert sum(each.allowed for each in sheet) == 3


def test_a_move_that_is_seldom_allowed_is_asked_about_both_ways():
    found = [each for each in questions(NinetyNine, range(20)) if each.rule == "N4"]
    answers = {(q.asked, q.options[q.answer]) for q in found if q.asked.startswith("May you")}
    assert answers == {("May you give up?", "Yes"), ("May you give up?", "No")}


def test_wrong_amounts_are_near_the_true_one_even_if_that_never_varies():
    sums = [each for each in questions(NinetyNine) if "Suppose" in each.asked]
    assert {each.rule for each in sums} >= {"N1", "N3"}
    for each in (each for each in sums if each.rule != "N4"):
        totals = [int(re.search(r"\d+", option)[0]) for option in each.options]
        assert len(totals) == 4 and max(abs(n - totals[each.answer]) for n in totals) < 15


def test_a_worksheet_says_what_an_allowed_move_brings():
    kit = kit_for(NinetyNine)
    for each in (each for each in worksheet(kit, kit.house_rules, 1) if each.allowed):
        (brought,) = (event for event in copy(each.game).play(each.move) if event.rule)
        assert each.explanation.startswith(str(brought))
        assert each.rule == {"play": "N2", "give_up": "N4"}[each.move.kind]


def test_the_coach_states_the_rule_that_leaves_one_move(registered):
    coach = Coach(kit_for(registered(NinetyNine)).name)
    game = history_of(NinetyNine.at({"You": "5H 6H", "Ana": "KS 2S"}, turn="Ana", stock="*"))
    game.play("play KS")
    assert [remark.topic for remark in coach._rules_in(game)] == ["N3", "N4"]
