import re
from collections import Counter, defaultdict
from copy import copy
from itertools import pairwise
from random import Random

import pytest

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import RANKS, cards, show
from cardkit.formats.house_rules import house_rules
from cardkit.teaching.questions import askable, find
from tests.playing import CLASSES, invented
from tests.sweeping import only
from tests.teaching.replaying import CARD, answer

POWERS = {"7": "lower", "8": "invisible", "9": "skip", "Q": "reverse"}


def at_random(name, seed):
    rng, kit = Random(seed), kit_for(name)
    return {key: rng.random() < 0.5 for key in kit.book.house_rules} | invented(CLASSES[name], rng)


USUAL = [("dwala", {}), ("kowah", {}), ("dwala", {"powers": POWERS})]
FLIPPED = [
    (name, {key: not getattr(kit.house_rules, key) for key in kit.book.house_rules})
    for name in CLASSES
    for kit in [kit_for(name)]
]
ODD = [
    *(("dwala", {"powers": dict.fromkeys(RANKS, each)}) for each in kit_for("dwala").book.powers),
    *(("dwala", {"hand_size": size}) for size in (1, 5)),
    ("kowah", {"copies": 3, "points": [0, 0, 0]}),
    *((name, at_random(name, seed)) for name in CLASSES for seed in range(4)),
]


def questions(name, changes, seeds, only=None):
    kit = kit_for(name)
    rules = house_rules(kit, changes)
    return [find(kit, rules, rule, seed) for rule in only or askable(kit, rules) for seed in seeds]


def named(text):
    return set(cards(" ".join(re.findall(CARD, text))))


def check(question):
    game, told = question.game, " ".join([question.asked, *question.options])
    assert question.options[question.answer] == answer(question), question
    assert 2 <= len(set(question.options)) == len(question.options) <= 4
    assert len(told.split()) <= 30 and len(question.explanation.split()) <= 28, question
    assert not re.search(r"\b[DK]\d|[{}]|None\b(?! of)", f"{told} {question.explanation}"), question
    assert game.names in (["You", "Ana"], ["You", "Ana", "Ben"])
    assert game.kit.name == "kowah" or len(game.view(0).hand) <= 7
    if question.rule != "K2":  # which lists the pack
        in_sight = named(game.text(0).translate(str.maketrans("SHDC", "♠♥♦♣")))
        in_sight |= set(getattr(game.view(0), "checki", ()))
        assert named(question.explanation) <= in_sight | named(told), question


def test_every_rule_can_be_asked():
    dwala, kowah = kit_for("dwala"), kit_for("kowah")
    assert askable(kowah, kowah.house_rules) == [f"K{n}" for n in range(1, 16)]
    assert askable(dwala, dwala.house_rules) == [f"D{n}" for n in range(1, 20)]
    assert askable(dwala, house_rules(dwala, {"powers": POWERS}))[19:] == [
        "D20",
        "D21",
        "D22",
        "D23",
    ]


@pytest.mark.parametrize("rule", ["D20", "K1", "nonsense"])
def test_a_rule_that_is_not_in_play_is_refused(rule):
    with pytest.raises(cardkit.CardkitError, match=f'no questions on "{rule}"'):
        questions("dwala", {}, [0], [rule])


def test_a_variant_keeps_its_questions_and_gives_its_own_rule_as_the_reason():
    class Downhill(cardkit.Dwala):
        def fits(self, card, top, rules):
            """Never play a higher card."""
            return top is None or self.height(card) <= self.height(top)

    kit = kit_for(Downhill)
    assert {"D3", "D5", "D6", "D11"} <= set(askable(kit, kit.house_rules))
    for rule in askable(kit, kit.house_rules):
        for seed in range(4):
            question = find(kit, kit.house_rules, rule, seed)
            assert question.game.kit is kit
            assert "is lower than" not in question.explanation
            if question.explanation == "Never play a higher card.":
                assert rule in ("D6", "D14", "D18")
    asked = [find(kit, kit.house_rules, "D6", seed) for seed in range(12)]
    assert "Never play a higher card." in {each.explanation for each in asked}
    for question in (each for each in asked if each.asked.startswith("May you play")):
        legal = [show(move.cards) for move in question.game.legal]
        assert (question.options[question.answer] == "Yes") == (question.asked[13:-1] in legal)


@pytest.mark.parametrize(("name", "changes"), USUAL + FLIPPED, ids=str)
def test_the_answer_is_what_happens_in_play(name, changes):
    for question in questions(name, changes, range(10)):
        check(question)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "changes"), USUAL + FLIPPED + ODD, ids=str)
def test_the_answer_is_what_happens_under_any_rules(name, changes):
    for question in questions(name, changes, range(10, 30)):
        assert question.game.rules == house_rules(kit_for(name), changes)
        check(question)


@pytest.mark.parametrize("name", CLASSES)
def test_a_seed_gives_its_question_again_and_another_seed_a_new_position(name):
    first, again, other = (
        [(q.game.text(0), *q[2:]) for q in questions(name, {}, [seed])] for seed in (1, 1, 2)
    )
    assert first == again
    assert all(one[0] != two[0] for one, two in zip(first, other, strict=True))


@pytest.mark.parametrize(
    ("rule", "move", "blamed"),
    [
        ("D6", "play", {"D6"}),
        ("D7", "play", {"D7", "D6"}),
        ("D11", "play", {"D11", "D6"}),
        ("D18", "play", {"D18"}),
        ("D20", "play", {"D20"}),
        ("K9", "discard", {"K9"}),
    ],
)
def test_a_no_is_for_the_rule_that_is_asked_about(rule, move, blamed):
    changes = {"powers": POWERS} if rule == "D20" else {}
    refusals = set()
    for each in questions("dwala" if rule[0] == "D" else "kowah", changes, range(80), [rule]):
        _, found, rest = each.asked.partition(f"May you {move}")
        if found and each.options[each.answer] == "No":
            with pytest.raises(cardkit.IllegalMove) as caught:
                copy(each.game).play(" ".join([move, *re.findall(CARD, rest)]))
            refusals.add(caught.value.rule)
    assert refusals == blamed


@pytest.mark.parametrize(
    ("rule", "miss"),
    [
        ("D11", "face-up cards. .* does not fit"),
        ("D16", "You play only 3 cards"),
        ("D17", "is black"),
        ("D18", "10. is lower than Q."),
        ("K1", "has the wrong suit"),
        ("K3", "[JQK]♣ [JQK]♣ both count as ones"),
        ("K11", "Ben needs"),
        ("K14", "The stock ran out"),
    ],
)
def test_near_misses_are_met(rule, miss):
    found = questions("dwala" if rule[0] == "D" else "kowah", {}, range(120), [rule])
    assert any(re.search(miss, each.explanation) for each in found)


def wording(question):
    """With the facts blanked out: cards, a rank, a number, and whether play has begun."""
    begun = "Ana has just played(?=. May you swap)|Nobody has played yet"
    return re.sub(rf"{CARD}( {CARD})*|(?<=plays )an? \w+|\d+|{begun}", "_", question.asked)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "changes"), only(USUAL, USUAL + FLIPPED), ids=str)
def test_no_wording_favours_a_place_or_a_label(name, changes):
    groups = defaultdict(list)
    only = ["D20", "D21", "D22", "D23"] if "powers" in changes else None
    for each in questions(name, changes, range(300), only):
        groups[each.rule, wording(each)].append(each)
    for key, group in groups.items():
        options = len(group[0].options)
        fair = len(group) / options
        slack = 4 * (fair * (1 - 1 / options)) ** 0.5  # four standard deviations
        places = Counter(each.answer for each in group)
        assert all(abs(places[place] - fair) < slack for place in range(options)), (key, places)
        labels = Counter(each.options[each.answer] for each in group)
        assert max(labels.values()) < fair + slack, (key, labels)


def test_every_dwala_pile_could_have_been_played():
    kit = kit_for("dwala")
    for rule in askable(kit, kit.house_rules):
        for seed in range(40):
            pile = find(kit, kit.house_rules, rule, seed).game.table.pile
            pairs = pairwise(map(RANKS.index, (card.rank for card in pile)))
            assert all(under <= over or RANKS[under] == "2" for under, over in pairs), (rule, pile)
