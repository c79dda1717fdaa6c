"""A beginner's mistake gets a sentence, the line of their code, and a seed that shows it."""

import linecache
import re

import pytest

import cardkit
from cardkit.authoring import checking
from cardkit.play.playout import GUARDED_GAMES

GOOD = """\
import random
import cardkit
class Shed(cardkit.Game):
    places = {"stock": "nobody", "pile": "top"}
    def deal(self, table):
        table.deal(5)
    def allowed(self, table):
        return [("play", card) for card in table.hand[table.turn]]
    def do_play(self, table, card):
        table.move(card, table.hand[table.turn], table.pile)
        table.next_turn()
    def ending(self, table):
        if not table.hand[table.mover]:
            table.end(winner=table.mover)
"""
MOVE, TURN = "table.move(card, table.hand[table.turn], table.pile)", "table.next_turn()"
ALL, SOME = "in table.hand[table.turn]]", "in table.hand[table.turn][:1]]"
TUTOR, NO_BOOK = "cardkit.parts.Tutor", "cardkit.parts.SEEDS_FOLDER"
NO_CARD = "{'play': cardkit.parts.Form('play')}"
BAD_PART = f"    class Bad({TUTOR}):\n        def tips(self, view): 1 / 0"
# What is replaced, by what, the words that it gets, and the line that they name.
MISTAKES = [
    (MOVE, "table.hand[table.turn].remove(card)", "by hand could lose a card", 10),
    (MOVE, "table.pile = [card]", "Replacing table.pile could lose cards", 10),
    (MOVE, "table.move(card, table.hand, table.pile)", "needs its seat", 10),
    (MOVE, "table.move(card, table.stock, table.pile)", "The stock does not hold", 10),
    (MOVE, "table.move(card, table.hands[0], table.pile)", 'Did you mean "hand"', 10),
    (MOVE, "table.hand[table.turn].lay_out([])", "has been lost", None),
    (MOVE, "pass", "never calls table.end()", 12),
    (TURN, "table.turn += 1", "is not a seat", 11),
    (TURN, "table.suit = card.suit", 'notes = {"suit": None}', 11),
    (TURN, "self.suit = card.suit", "keeps something in self.suit", None),
    (TURN, "table.turn = self.turn", "ask the table and not self", 11),
    (TURN, "table.points[0] = 1 / 0", "ZeroDivisionError", 11),
    (TURN, "table.tell('snap')", "not in sentences", 9),
    (TURN, "pass", "only one seat ever gets a turn", None),
    (TURN, "table.turn = random.randrange(2)", "use table.shuffle, and not random", None),
    ("turn]]", "turn] if card.rank > '5']", "gives no move", 7),
    ("turn]]", "turn][: 1 + (table.stock.top.suit == 'H')]]", "cannot see", 7),
    ('("play", card)', '("put", card)', "there is no method do_put", 7),
    ('("play", card)', "card", "Write a move as", 7),
    ("def do_play(self, table, card)", "def do_play(self, table)", "write *cards", 9),
    ("table.deal(5)", 'table.deal(5, to="pile")', "use table.draw(place, count)", 6),
    ("table.deal(5)", "table.draw(5, table.pile)", "The place comes first", 6),
    ("def ending(", "def end(", "Did you mean ending", None),
    ("    places =", "    place =", "Did you mean places", None),
    ("    def ending", "    def __init__(self): pass\n    def ending", "Set things up in deal", 12),
    (ALL, f"{SOME}\n    def why_not(self, table, move): return move.knd", "knd", 9),
    (ALL, f"{SOME}\n    def why_not(self, table, move): return 'S9'", "not in rulebook", 9),
    (ALL, f"{ALL}\n    def odds(self, view): return dict(red=0.5)", "a function of a card", 9),
    ("        return [(", "        table.draw(table.pile)\n        return [(", "must only look", 7),
    ("table.deal(5)", "table.deal(50)", "more than the 52 in the stock", 6),
    ("table.deal(5)", "pass", "before anybody has moved", 12),
    ("def deal(", "def dael(", "needs a method deal", None),
    ("def allowed(", "def moves(", "every game has its own moves", None),
    ("    places =", f"    parts = {TUTOR}\n    places =", "Write parts like [MyTutor]", None),
    ("    places =", "    folder = 'shed'\n    places =", "Write folder like", None),
    ("    places =", f"    folder = {NO_BOOK}\n    places =", "rules.toml", None),
    ("    places =", f"    notation = {NO_CARD}\n    places =", "notation does not fit", None),
    ("    places =", f"{BAD_PART}\n    parts = [Bad]\n    places =", "ZeroDivisionError", 5),
    ('"top"', '"tpo"', 'Did you mean "top"', None),
    ('"pile": "top"', '"turn": "top"', '"turn" is taken', None),
]


def written(source, monkeypatch):
    names, lines = {"__name__": "__main__"}, source.splitlines(keepends=True)
    monkeypatch.setitem(linecache.cache, "shed.py", (len(source), None, lines, "shed.py"))
    exec(compile(source, "shed.py", "exec"), names)
    return names["Shed"]


def test_a_sound_game_passes(monkeypatch):
    assert repr(cardkit.check(written(GOOD, monkeypatch))).startswith("Shed passed.")


@pytest.mark.parametrize(
    ("right", "wrong", "words", "line"), MISTAKES, ids=[m[2] for m in MISTAKES]
)
def test_a_mistake_is_named(right, wrong, words, line, monkeypatch):
    monkeypatch.setattr(checking, "LONGEST_GAME", 300)
    assert right in GOOD
    game = written(GOOD.replace(right, wrong), monkeypatch)
    with pytest.raises(cardkit.CardkitError, match=re.escape(words)) as first:
        cardkit.check(game)
    assert line is None or f"line {line} of shed.py" in str(first.value)
    seed = re.search(r"cardkit\.check\(Shed, games=1, seed=(\d+)\)", str(first.value))
    if seed and "random" not in wrong:
        with pytest.raises(cardkit.CardkitError) as again:
            cardkit.check(game, games=1, seed=int(seed[1]))
        assert str(again.value) == str(first.value)


def test_a_simulation_says_where_a_rule_fails_after_its_guarded_games(monkeypatch):
    rare = f"{TURN}; str(table.stock.top) == '9C' and table.hands"
    game = written(GOOD.replace(TURN, rare), monkeypatch)
    assert len(cardkit.simulate(game, "random", games=GUARDED_GAMES)) == GUARDED_GAMES
    with pytest.raises(cardkit.CardkitError, match=r'line 11 of shed.py.*Did you mean "hand"'):
        cardkit.simulate(game, "random", games=500)


def test_a_rule_that_fails_leaves_the_game_as_it_was(monkeypatch):
    game = written(GOOD.replace(TURN, "1 / 0"), monkeypatch)(seed=1)
    before = game.position()
    with pytest.raises(cardkit.CardkitError, match="line 11"):
        game.play(game.legal_moves()[0])
    assert game.position() == before
