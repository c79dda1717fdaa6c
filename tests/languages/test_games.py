"""All that Dwala and Kowah say is in the current language, and changes nothing that is played."""

import re
from random import Random

import pytest

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.engine.moves import Move, in_words, read_move
from cardkit.formats.layout import Layout
from cardkit.games.dwala.moves import STALEMATE_AFTER
from cardkit.play.bots import Bots
from cardkit.play.controls import Controls
from cardkit.play.figures import Figures
from cardkit.play.scene import Pick
from cardkit.play.scoring import Scoring
from cardkit.play.tutor import Tutor
from cardkit.teaching import questions
from cardkit.text import Reader, Sentence
from cardkit.text.language import ENGLISH, speaking
from tests.playing import CLASSES, inside, invented, position
from tests.pseudo import english_in

NAMES = ["You", "Ana", "Ben"]
POWERS = {"7": "lower", "8": "invisible", "9": "skip", "Q": "reverse", "5": "burn"}
SETTINGS = [
    (name, rules)
    for name, game in CLASSES.items()
    for kit in [kit_for(game)]
    for rules in [
        {},
        {key: not getattr(kit.house_rules, key) for key in kit.book.house_rules},
        invented(game, Random(1)),
    ]
] + [("dwala", {"powers": POWERS}), ("dwala", {"powers": {"2": "none"}, "hand_size": 1})]
each_setting = pytest.mark.parametrize(("name", "rules"), SETTINGS)
SETS, EIGHT = "3H 3H 3D 5S 5H 5D", "2S 2H 4S 4H 6S 6H 8S 8H"


def left_in_english(texts):
    return sorted(filter(english_in, set(texts)))


def refusal(attempt, *given, **keys):
    with pytest.raises(cardkit.CardkitError) as caught:
        attempt(*given, **keys)
    return str(caught.value)


def on_the_table(controls, view, reader):
    scene = controls.scene(view, reader)
    yield from (held.note for held in scene.seats)
    yield from (spot.label for held in scene.seats for spot in held.spots)
    yield from (each.label for each in (*scene.middle, *scene.hand))
    yield from (sign.name for sign in scene.signs.values())


def on_pressing(game, controls, view, reader, rng):
    picks = [Pick("hand", card) for card in view.hand] + [Pick("pile")]
    picks += [Pick("up", card) for card in getattr(view, "up", ())]
    picked = ()
    for pick in rng.choices(picks, k=3):
        offers = controls.offers(view, picked, reader)
        yield controls.prompt(view, picked)
        yield from (text for offer in offers for text in (offer.label, offer.warning))
        result = controls.tap(view, picked, pick)
        for move in result, *(offer.move for offer in offers):
            if isinstance(move, Move) and move not in view.legal_moves:
                yield refusal(game.play, move)
        picked = picked if isinstance(result, Move) else result


def said_in_a_game(game, rng):
    kit, readers = inside(game).kit, inside(game).readers
    ways = Controls.of(kit), Controls.of(kit).in_a_lesson(True), Controls.of(kit).in_a_lesson(False)
    while game.turn is not None:
        view, reader, controls = game.view(game.turn), readers[game.turn], rng.choice(ways)
        yield from on_the_table(controls, view, reader)
        yield from on_pressing(game, controls, view, reader, rng)
        yield from (
            text for odds in Figures.of(kit).odds(view) for text in (odds.question, odds.counting)
        )
        move = Bots.of(kit).levels["easy"](view, rng)
        advice = *Tutor.of(kit).tips(view), Tutor.of(kit).remark(view, move)
        yield from (reader.spell(each.words) for each in advice if each)
        yield in_words(move, kit.forms)
        game.play(move)
        yield from (str(event) for seat in (0, 1) for event in inside(game).events(-1, seat))
    for seat in range(len(NAMES)):
        yield from on_the_table(Controls.of(kit), game.view(seat), readers[seat])
        yield Scoring.of(kit).verdict(game.outcome, readers[seat])


@each_setting
def test_no_english_is_left_in_a_whole_game(name, rules, pseudo):
    games = (CLASSES[name](NAMES, seed=seed, **rules) for seed in range(2))
    said = {text for game in games for text in said_in_a_game(game, Random(1))}
    assert len(said) > 200
    assert not left_in_english(said)


@each_setting
def test_no_english_is_left_in_what_a_game_says_of_itself(name, rules, pseudo):
    game = inside(CLASSES[name](**rules))
    kit, odds = game.kit, Figures.of(game.kit).deal_odds(2, game.rules)
    said = [
        Scoring.of(kit).score_name,
        Scoring.of(kit).aim.meaning,
        odds.question,
        odds.counting,
        *kit.book.changes(game.rules),
    ]
    said += [
        each.name
        for each in (*Figures.of(kit).countable.values(), *Figures.of(kit).hand_counts.values())
    ]
    said += (
        Layout.of(kit)
        .drops({"phase": "swap", "direction": "anticlockwise", "claim_from": 0})
        .values()
    )
    said += [
        Scoring.of(kit).verdict(each, game.readers[0]) for each in Scoring.of(kit).endings.values()
    ]
    for rule in kit.book_under(game.rules).rules.values():
        said += [rule.name, rule.gist, rule.tradition, rule.ruling, rule.in_plain_words]
    assert not left_in_english(said)


@each_setting
def test_a_seed_gives_the_same_question_in_every_language(name, rules, pseudo):
    game = inside(CLASSES[name](**rules))
    for rule in questions.askable(game.kit, game.rules):
        for seed in range(3):
            found = questions.find(game.kit, game.rules, rule, seed)
            with speaking(ENGLISH):
                english = questions.find(game.kit, game.rules, rule, seed)
            assert not left_in_english([found.asked, found.explanation, *found.options])
            assert found.game.table.frozen() == english.game.table.frozen()
            assert (found.answer, len(found.options)) == (english.answer, len(english.options))
            assert cards_in(found) == cards_in(english)


def cards_in(question):
    return [re.findall(r"\w+[♠♥♦♣]", text) for text in (question.asked, *question.options)]


@pytest.mark.parametrize("name", CLASSES)
def test_the_strong_bot_plays_the_same_game_in_every_language(name, pseudo):
    def played():
        game, bot, rng = CLASSES[name](NAMES, seed=3), cardkit.bot(name, "strong"), Random(1)
        while game.turn is not None and len(game.moves) < 50:
            game.play(bot(game.view(game.turn), rng))
        return game.moves

    moves = played()
    with speaking(ENGLISH):
        assert played() == moves


@pytest.mark.parametrize(
    ("name", "seat", "keys", "moves"),
    [
        (
            "dwala",
            {"hand": "3H", "up": "5H"},
            {"phase": "swap"},
            "play 3H, flip 1, pickup, swap 5H 3H",
        ),
        ("dwala", {"hand": "3H 6H", "up": "5H"}, {}, "ready, swap 3H 5H, flip 1, play 3H 6H"),
        ("dwala", {"up": "5H"}, {}, "flip 1, play 5H 5H, play 9H"),
        ("dwala", {"down": "5H"}, {}, "flip 2, pickup"),
        ("dwala", {"down": "5H 6H"}, {"rules": {"voluntary_pickup": True}}, "flip 3, pickup"),
        ("kowah", EIGHT, {"stock": "*"}, "take, claim, discard 2S, discard QC"),
        (
            "kowah",
            "8D 8D 7S 2H 2H 2D 2D 2S 6H",
            {"stock": "*"},
            "draw, discard 6H checki 2H, discard 6H checki 2H 2H 2D 2D 2S, "
            "discard 6H checki 2H 2H 2D 2D 7S",
        ),
    ],
)
def test_no_english_is_left_in_the_refusal_of_a_typed_move(name, seat, keys, moves, pseudo):
    game = position(name, seat, "4C" if name == "dwala" else EIGHT, **keys)
    assert not left_in_english(refusal(game.play, move) for move in moves.split(", "))


@pytest.mark.parametrize("who", ["You", "Ana"])
@pytest.mark.parametrize(
    ("name", "seat", "keys"),
    [
        ("dwala", {"up": "3C"}, {"stock": "*"}),
        ("dwala", {}, {}),
        ("dwala", {"hand": "3C", "down": "3C"}, {}),
        ("kowah", {"hand": SETS}, {}),
        ("kowah", {"hand": EIGHT}, {}),
        ("kowah", {"hand": SETS, "checki": "QC"}, {}),
        ("kowah", {"hand": SETS, "checki": "QC"}, {"rules": {"exact_pair": False}}),
        ("kowah", {"hand": SETS, "checki": "QC 7H"}, {}),
        ("kowah", {"hand": SETS, "checki": "QC 7H"}, {"rules": {"exact_pair": False}}),
        ("kowah", {"hand": "8D 8D 8S", "checki": "2H 2H 2D 2D 7S"}, {}),
        ("kowah", {"hand": "8D 8D 8S", "checki": "2H 2H 2H 2D 2S"}, {}),
        ("kowah", {"hand": "7S 7S 7S", "checki": "7H 7H 7D 7D 7S"}, {}),
        ("kowah", {"hand": "3H 3H 3D 5S 5H 9D", "checki": "QC QC"}, {}),
    ],
)
def test_no_english_is_left_in_why_a_position_cannot_be_played(who, name, seat, keys, pseudo):
    assert not english_in(refusal(position, name, seat | {"name": who}, EIGHT, **keys))


def test_a_refusal_and_its_rule_make_one_indonesian_sentence(indonesian):
    game = position("dwala", "5H KH", "4H", pile="9S")
    assert refusal(game.play, "play 5H").startswith("Kartu 5 tidak cocok di atas kartu 9: kartu ")


def test_the_odds_of_a_deal_are_in_indonesian_numbers(indonesian):
    kit = kit_for("dwala")
    assert (
        "22.100 cara memilih tiga dari 52" in Figures.of(kit).deal_odds(2, kit.house_rules).counting
    )


@pytest.mark.parametrize("name", CLASSES)
def test_an_example_of_a_move_can_still_be_typed_in_indonesian(name, indonesian):
    forms = kit_for(name).forms
    for kind in forms:
        example = refusal(read_move, f"{kind} 1 2 3", forms).rpartition(": ")[2]
        assert read_move(re.split("[,.]", example)[0], forms).kind == kind


@pytest.mark.parametrize("name", CLASSES)
def test_a_stalemate_is_told_with_the_real_limit(name):
    game = inside(CLASSES[name]())
    assert f" {STALEMATE_AFTER} " in Scoring.of(game.kit).verdict(
        Scoring.of(game.kit).endings["stalemate"], game.readers[0]
    )


def test_a_games_untranslated_sentence_stays_whole(pseudo):
    assert Reader(("You",), 0).say(Sentence("{who} jump{s} to 99"), 0) == "You jump to 99"
