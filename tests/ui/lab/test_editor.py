import base64
import html
import re
from random import Random

import ipywidgets
import pytest

import cardkit
from cardkit import lab
from cardkit.formats.resources import folder
from cardkit.play.knowledge import Knowledge
from cardkit.ui.lab.draft import Draft
from tests.analysis.samples import kowah, moments, played
from tests.playing import CLASSES, inside, rewound
from tests.ui.pressing import APP, hello, press, text, type_in

PAGE = "http://school.test/voila/render/what-if.ipynb"
CALLER = {"name": "Ben", "hand": "3H 3H 3D 5S 5S 5D", "checki": "7S 7S"}


def opened(*arguments, **page):
    editor = lab.Editor(*arguments)
    hello(editor._bench, **{"url": PAGE, "host": APP} | page)
    return editor, editor._bench


def put(bench, slot, card):
    press(bench, "select", slot)
    press(bench, "put", card)
    press(bench, "select", "")


def upload(bench, data):
    press(bench, "upload", base64.b64encode(data).decode())


def hands(editor):
    return [seat["hand"] for seat in editor.game.position()["seats"]]


def fill_in(shelf, values, do="apply"):
    panel = shelf.children[0]
    type_in(panel, {f"form {name}": value for name, value in values.items()})
    press(panel, do)


@pytest.mark.parametrize("name", CLASSES)
def test_the_gallery_has_playable_scenarios_that_open_just_as_their_files_do(name):
    paths = sorted((folder("seeds") / name / "scenarios").glob("*.toml"))
    assert len(paths) >= 5
    editor, bench = opened()
    press(bench, "shelf", name)
    for game in map(cardkit.load, paths):
        press(bench, "scenario", game.position()["title"])
        assert editor.game.position() == game.position()
        assert game.turn == 0
        assert "?" in game.position()["question"]
        assert game.position()["question"] in text(bench)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rules"), [("dwala", {}), ("kowah", {"exact_pair": False})])
def test_any_moment_opens_as_that_very_position_and_survives_being_kept(name, rules):
    for game in played(name, games=2, players=3, rules=rules):
        for number, now in enumerate(moments(game)):
            draft = Draft.of_game(inside(now), number % 3)
            assert inside(draft.game()).state == inside(now).state
            assert Draft.of_data(draft.table()) == draft
            if number % 5 == 0:
                assert inside(draft.revealed().game()).state == inside(now).state
                assert draft.reshuffled().error() is None


@pytest.mark.parametrize("name", CLASSES)
def test_the_picture_is_the_same_whatever_the_hidden_cards_are(name):
    (game,) = played(name, players=3, seed=2)
    editor, bench = opened()
    for now in moments(game)[::-7]:
        twin = rewound(now, len(now.moves))
        inside(twin).memory(0)
        inside(twin).table = Knowledge.of(inside(now).kit).redeal(now.view(0), Random(1))
        pictures = []
        for each in (now, twin):
            bench._open(Draft.of_game(inside(each), 0))
            press(bench, "select", "pile/0")
            pictures.append((bench._frame["html"], repr(editor)))
        assert pictures[0] == pictures[1]


def test_a_link_opens_that_moment_with_cards_hidden_until_asked_for():
    game = cardkit.Dwala(["Ana", "Ben"], seed=3)
    editor, bench = opened(url=f"{PAGE}?game={game.code()}&seat=1")
    assert "0 hand: ? ? ?" in repr(editor)
    assert f"1 hand: {hands(editor)[1]}" in repr(editor)
    press(bench, "reveal")
    assert f"0 hand: {game.position()['seats'][0]['hand']}" in repr(editor)


def test_choosing_a_game_in_the_gallery_only_changes_the_shelf():
    editor, bench = opened()
    put(bench, "pile/0", "6D")
    built = repr(editor)
    for name, title in [("kowah", "A dead pair"), ("dwala", "Blind luck")]:
        press(bench, "shelf", name)
        assert (title in text(bench), repr(editor)) == (True, built)


def test_a_swap_or_a_claim_is_dropped_by_a_button_in_plain_words():
    editor, bench = opened()
    press(bench, "scenario", "The swap")
    assert "Skip the swap" in text(bench)
    press(bench, "drop", "phase")
    assert (editor.game.position()["phase"], "Skip the swap" in text(bench)) == ("play", False)
    game = kowah({"hand": "2S 2H 4S 4H 6S 6H 8S 8H 7S"}, CALLER, stock="*")
    game.play("discard 7S")
    assert "Cancel the claim" in text(opened(game)[1])


def test_a_finished_game_opens_at_the_seats_last_move():
    (game,) = played("dwala")
    assert lab.Editor(game, 1).game.turn == 1


def test_a_damaged_link_or_save_is_explained_and_leaves_a_working_editor():
    code = cardkit.Kowah(seed=1).code()
    for page in [{"url": f"{PAGE}?game={code[:-2]}"}, {"kept": "nonsense"}]:
        editor, bench = opened(**page)
        assert "could not be opened" in text(bench)
        assert editor.game.turn == 0


def test_naming_a_card_changes_nothing_else_and_a_placed_card_changes_places():
    game = cardkit.Dwala(seed=3)
    editor, bench = opened(game, 0)
    mine, theirs = (hand.split() for hand in hands(editor))
    put(bench, "0 hand/0", theirs[0])
    assert [set(hand.split()) for hand in hands(editor)] == [
        {theirs[0], *mine[1:]},
        {mine[0], *theirs[1:]},
    ]
    assert editor.game.position()["stock"] == game.position()["stock"]
    put(bench, "pile/0", mine[1])
    assert (editor.game.position()["pile"], mine[1] in hands(editor)[0]) == (mine[1], False)
    press(bench, "undo")
    press(bench, "undo")
    assert inside(editor.game).state == inside(game).state


def test_burnt_cards_stay_out_of_play_however_the_rest_are_shuffled():
    now = next(
        m for m in moments(played("dwala")[0]) if inside(m).table.out and inside(m).table.stock
    )
    editor, bench = opened(now)
    press(bench, "shuffle")
    assert inside(editor.game).table.out == inside(now).table.out
    assert inside(editor.game).table.stock != inside(now).table.stock
    press(bench, "return")
    assert inside(editor.game).table.out == []


def test_an_unplayable_position_says_why_without_showing_a_hidden_hand():
    game = kowah(
        {"hand": "2S 2H 4S 4H 6S 6H 8S 8H"},
        {"name": "Ben", "hand": "3H 3H 3D 5S 5S 5D", "checki": "7S 7S"},
        stock="*",
    )
    editor, bench = opened(game, 0)
    put(bench, "1 checki/0", "9D")
    press(bench, "play")
    assert "yet. Ben’s checki: its cards, counting the hidden ones, are not a pair" in text(bench)
    assert len(editor.children) == 1


def test_a_file_keeps_its_unknown_cards_through_upload_and_download():
    file = 'game = "dwala"\r\ntitle = "<b>Zoë</b>"\r\nstock = "4h *"\r\n'
    file += '[[seats]]\r\nhand = "A♠, ?"\r\n[[seats]]\r\nhand = ["?", "2c"]\r\n'
    editor, bench = opened()
    upload(bench, file.encode("utf-16"))
    assert "<b>Zo" not in bench._frame["html"]
    press(bench, "download")
    saved = bench._frame["once"]["download"]["text"]
    assert 'hand = "AS ?"' in saved
    assert cardkit.loads(saved).position() == cardkit.loads(file).position()
    assert editor.game.position() == cardkit.loads(file).position()


def test_a_bad_file_or_a_path_is_refused_and_the_position_is_kept():
    editor, bench = opened()
    before = repr(editor)
    upload(bench, b'game = "dwala"\n[[seats]]\nhand = "1S"\n[[seats]]\nhand = "3S"')
    assert 'Player 1’s hand: Unknown card "1S"' in text(bench)
    press(bench, "paste", next((folder("seeds") / "kowah" / "scenarios").iterdir()))
    assert "no code here" in text(bench)
    assert repr(editor) == before


def test_the_share_link_has_no_token_and_can_be_pasted_back():
    editor, bench = opened(cardkit.Kowah(seed=5), 1, url=f"{PAGE}?token=secret")
    press(bench, "drawer", "share")
    link = html.unescape(re.search('value="(http[^"]*)"', bench._frame["html"])[1])
    assert link.startswith(f"{PAGE}?game=ck")
    assert "secret" not in link
    other, other_bench = opened()
    press(other_bench, "paste", link)
    assert (repr(other), other.game.position()) == (repr(editor), editor.game.position())


def test_the_form_sets_players_and_rules_and_leaves_no_widgets_behind():
    editor, bench = opened()
    alive = len(ipywidgets.widgets.widget._instances)
    press(bench, "form")
    fill_in(editor, {"title": "x" * 201})
    assert "at most 200" in text(bench)
    fill_in(
        editor, {"title": "Mine", "players": 3, "rule ten_on_anything": True, "against": "easy"}
    )
    assert len(ipywidgets.widgets.widget._instances) == alive
    press(bench, "play")
    table = editor.children[-1]
    assert table.game.position()["rules"] == {"ten_on_anything": True}
    assert table._match.bots == {1: "easy", 2: "easy"}


@pytest.mark.slow
def test_random_presses_never_break_the_editor():
    rng = Random(1)
    editor, bench = opened()
    for _ in range(500):
        offered = re.findall(r'data-do="(\w+)"(?: data-arg="([^"]*)")?', bench._frame["html"])
        do, arg = rng.choice([each for each in offered if each[0] != "form"])
        press(bench, do, rng.choice([arg] * 9 + ["", "-1", "0 hand/99", "²", "<i>", "9" * 5000]))
        assert "Something went wrong" not in text(bench), (do, arg)
        assert Draft.of_data(bench.draft.table()) == bench.draft
    assert len(editor._bench._drafts) > 50
