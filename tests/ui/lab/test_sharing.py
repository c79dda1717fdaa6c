"""A position comes back from a link, a code or a file exactly as it was built."""

import html
import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import cardkit
from cardkit.ui.lab import sources
from cardkit.ui.lab.draft import Draft, Unknown
from tests.analysis.samples import moments, played
from tests.playing import CLASSES, inside
from tests.ui.lab.test_editor import PAGE, opened, upload
from tests.ui.pressing import press, text

SAMPLES = Path(__file__).parents[2] / "samples"
KEPT = json.loads((SAMPLES / "editor-1.json").read_text("utf-8"))


def handed_over(draft):
    """The link, the code and the file that the editor offers."""
    _, bench = opened()
    bench._open(draft)
    bench._show()
    press(bench, "drawer", "share")
    link, code = map(html.unescape, re.findall('value="([^"]*)"', bench._frame["html"]))
    press(bench, "download")
    return link, code, bench._frame["once"]["download"]["text"]


def assert_comes_back(draft):
    link, code, file = handed_over(draft)
    by_link, by_code, by_file = opened(url=link)[1], opened()[1], opened()[1]
    press(by_code, "paste", code)
    upload(by_file, file.encode())
    assert by_link.draft == by_code.draft == by_file.draft == draft
    game = draft.game()
    for each in (link, code, file, game.code()):
        assert inside(cardkit.loads(each)).state == inside(game).state


def edited(draft, rng):
    place = rng.choice(list(draft.zones))
    index = rng.randrange(len(draft.zones[place]) + 1)
    card = rng.choice(draft.kit.pack(2, draft.rules))
    switch = rng.choice([*draft.kit.book.house_rules])
    edits = [
        lambda: draft.with_card(place, index, card),
        lambda: draft.with_slots(place, index, Unknown()),
        lambda: draft.with_slots(place, index),
        lambda: draft.with_rest(not draft.rest),
        lambda: draft.with_players(rng.choice(draft.kit.players)),
        lambda: draft.with_keys(turn=rng.randrange(len(draft.names))),
        lambda: draft.with_keys(title="“A”\xa0\\ 🂡\u200b#", question='Why?\ngame = "x" ck1-'),
        lambda: draft.with_rules(draft.rules._replace(**{switch: rng.random() < 0.5})),
        lambda: replace(draft, seat=rng.randrange(len(draft.names))),
        lambda: replace(draft, out=()),
        draft.reshuffled,
        draft.revealed,
    ]
    changed = rng.choice(edits)()
    return draft if changed.error() else changed


@pytest.mark.parametrize("name", CLASSES)
def test_the_gallery_and_a_new_deal_come_back(name):
    for draft in [
        *sources.gallery(name).values(),
        Draft.of_game(inside(CLASSES[name](3, seed=1)), 2),
    ]:
        assert_comes_back(draft)


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSES)
def test_any_moment_comes_back_after_any_edits(name):
    rng, (game,) = Random(1), played(name, players=3)
    midway = [Draft.of_game(inside(now), rng.randrange(3)) for now in moments(game)[::-9]]
    for draft in [*midway, *sources.gallery(name).values()]:
        for _ in range(3):
            assert_comes_back(draft)
            for _ in range(4):
                draft = edited(draft, rng)
        assert_comes_back(draft)


def test_a_position_too_long_for_a_link_is_offered_as_a_file():
    rng, (_, bench) = Random(1), opened()
    question = "".join(chr(rng.randrange(0x4E00, 0x9FFF)) for _ in range(2000))
    bench._open(bench.draft.with_keys(question=question))
    bench._show()
    press(bench, "drawer", "share")
    assert "too long for a link. Send it as a file" in text(bench)
    assert PAGE not in bench._frame["html"]


def test_a_game_with_cards_left_out_unseen_opens_with_its_own_stock():
    game = sources.gallery("kowah")["Who draws it?"].game()
    draft = Draft.of_game(inside(game), 0)
    assert inside(draft.game()).state == inside(game).state
    assert_comes_back(draft)
    stock = inside(draft.reshuffled().game()).table.stock
    assert (len(stock), stock == inside(game).table.stock) == (4, False)


def test_scenario_file_version_2():
    file = (SAMPLES / "scenario-2.toml").read_text("utf-8")
    position, draft = cardkit.loads(file).position(), sources.from_text(file)
    assert [(seat["hand"], seat["down"]) for seat in position["seats"]] == [
        ("7C JH", "5C"),
        ("AS AH 2C", "KD"),
    ]
    assert position["stock"].startswith("4H 2S 8H 8S 9H 2D ")
    assert (draft.seat, draft.left_over, str(draft.out)) == (1, 39, "(10C, 3D)")


@pytest.mark.parametrize("stored", KEPT, ids=range(len(KEPT)))
def test_what_version_1_kept_or_linked_to_opens_as_it_did(stored):
    editor, _ = opened(kept=stored["kept"])
    assert sorted(repr(editor).splitlines()) == sorted(stored["shown"].splitlines())
    assert inside(editor.game).state == inside(cardkit.loads(stored["code"])).state
    _, bench = opened(url=f"{PAGE}?game={stored['code']}&seat={stored['seat']}")
    assert bench.draft == Draft.of_game(inside(editor.game), stored["seat"])
