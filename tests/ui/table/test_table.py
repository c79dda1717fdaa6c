import gc
import logging
from pathlib import Path

import ipywidgets
import pytest

import cardkit
from cardkit.engine.cards import card, show, spoken
from cardkit.ui.toolkit.host import Host
from tests.playing import play_on, position
from tests.ui.pressing import APP, hello, press, sent, text, tick_until_still, type_in

EIGHT = "AH 2H 4D 4H 6S 6H 7H 8H"
DRAWERS = ["log", "timeline", "memory", "scores", "speed", "share", "rules"]


def mentions(message, notation):
    each = card(notation)
    return any(form in message for form in (f'"{each}"', f" {each} ", show([each]), spoken(each)))


def against_a_bot(*seats, **keys):
    table = cardkit.Table(position("dwala", *seats, **keys), bots={1: "basic"})
    hello(table)
    return table


def test_select_several_cards_then_play_them():
    table = against_a_bot("5H 5D 9C", "3C 6C")
    codes = []
    table.observe(lambda change: codes.append(change.new), "code")
    press(table, "pick", "hand 5H 0")
    press(table, "pick", "hand 5D 0")
    assert "Play 5♥ 5♦" in text(table)
    press(table, "pick", "pile - 0")
    tick_until_still(table)
    assert list(map(str, cardkit.loads(codes[-1]).moves)) == ["play 5H 5D", "play 6C"]


def test_an_unplayable_card_answers_with_its_rule():
    table = against_a_bot("5H AS", "3C", pile="9S")
    press(table, "pick", "hand 5H 0")
    assert "D6 A 5 cannot go on a 9" in text(table)
    assert table.game.moves == []


@pytest.mark.parametrize(("pile", "warned"), [("QC QC 9D", True), ("QC 9D", False)])
def test_checki_is_offered_with_a_warning_if_the_wait_is_dead(pile, warned):
    game = position("kowah", "3H 3H 3S 5H 5D 5S QC QC 7D", EIGHT, stock="*", pile=pile)
    table = cardkit.Table(game, bots={1: "basic"})
    press(table, "pick", "hand 7D 0")
    assert "Checki! Lay Q♣ Q♣" in text(table)
    assert ("waiting for Q♣ is dead" in text(table)) == warned


def test_no_drawer_gives_away_a_hidden_card():
    mine = {"hand": "5H 6H 7H", "down": "QD"}
    table = against_a_bot(mine, {"hand": "8C KC AS", "down": "JS"}, stock="3S 9D 2C")
    press(table, "move", "play 5H")
    tick_until_still(table)
    assert mentions(sent(table), "8C")
    for drawer in [name for name in DRAWERS if name != "memory"]:  # which lists all unseen cards
        press(table, "drawer", drawer)
        shown = sent(table) + repr(table)
        assert not [name for name in ("QD", "KC", "AS", "JS", "9D", "2C") if mentions(shown, name)]


def test_no_drawer_differs_when_only_hidden_cards_do():
    tables = [
        against_a_bot("5H 6H", a, stock=b, pile="4S") for a, b in [("8C KC", "2D"), ("2D 8C", "KC")]
    ]
    for drawer in ("memory", "odds", "hint"):
        for table in tables:
            press(table, "drawer", drawer)
            tick_until_still(table)
        assert tables[0]._frame["html"] == tables[1]._frame["html"]


def test_the_next_hand_waits_for_the_hand_over():
    table = cardkit.Table(position("dwala", "5H 6H", "8C KC"))
    assert not mentions(sent(table) + repr(table), "6H")
    press(table, "move", "play 5H")
    assert table.game.moves == [], "nobody has the device yet"
    press(table, "reveal")
    assert mentions(sent(table), "6H")
    press(table, "move", "play 5H")
    assert not any(mentions(sent(table) + repr(table), name) for name in ("6H", "8C", "KC"))
    press(table, "reveal")
    assert mentions(sent(table), "KC")


def test_open_hands_shows_every_hand_but_no_face_down_card():
    table = cardkit.Table(position("dwala", "5H", {"hand": "KC", "down": "AS"}), open_hands=True)
    assert [mentions(sent(table), name) for name in ("5H", "KC", "AS")] == [True, True, False]


def test_names_and_titles_stay_text():
    nasty = '<img src=x onerror="x()">'
    table = against_a_bot({"name": nasty, "hand": "5H 6H"}, "8C", title=nasty, question=nasty)
    for drawer in DRAWERS:
        press(table, "drawer", drawer)
        assert "<img" not in table._frame["html"]
    assert nasty in text(table)


def test_undo_goes_back_past_the_bots_to_your_own_move():
    table = against_a_bot("5H 6H", "8C KC")
    press(table, "move", "play 5H")
    tick_until_still(table)
    press(table, "undo")
    assert table.game.moves == []


def test_the_timeline_keeps_both_branches_and_so_does_a_refresh():
    table = against_a_bot("5H 9H AH", "8C KC 3C")
    for move in ("play 5H", "play 9H"):
        press(table, "seek", 0)
        press(table, "move", move)
        tick_until_still(table)
    again = cardkit.Table(cardkit.Kowah())
    hello(again, kept=table._keep())
    assert again.code == table.code
    press(again, "branch", 0)
    assert list(map(str, again.game.moves)) == ["play 5H", "play 8C"]
    press(again, "step", "back")
    assert again._frame["tick"] is None, "the bot waits while you look at the past"
    press(again, "branch", 1)
    assert list(map(str, again.game.moves)) == ["play 9H", "play KC"]


def test_saved_table_version_1():
    kept = (Path(__file__).parents[2] / "samples" / "table-1.json").read_text("utf-8")
    table = cardkit.Table(cardkit.Kowah())
    hello(table, kept=kept)
    assert list(map(str, table.game.moves)) == ["play 9H"]
    assert (table._match.bots, table._board.pace) == ({1: "basic"}, "fast")
    assert [len(branch.moves) for branch in table._match.timeline.branches] == [2, 2]


@pytest.mark.parametrize(
    "kept", ["{", "[]", '{"version": 9}', '{"game": 3}', '{"game": "ck1-a-b-0"}']
)
def test_a_damaged_save_gives_a_message_and_is_not_overwritten(kept):
    table = cardkit.Table(position("dwala", "5H 6H", "8C KC"), bots={1: "basic"})
    hello(table, kept=kept)
    assert "could not be opened" in text(table)
    assert "keep" not in table._frame["once"]
    press(table, "move", "play 5H")
    assert table.code in table._frame["once"]["keep"]


def test_the_review_offers_to_try_again_and_the_next_deal_keeps_the_score():
    table = against_a_bot("3H AH", "KC", moves=["play 3H", "play KC"])
    press(table, "review", 0)
    tick_until_still(table)
    assert "Try again from here" in text(table)
    assert "Crowns: 1 for Player 1, 0 for Player 2" in text(table)
    press(table, "next_deal")
    assert (table.game.scores, table.game.dealer) == ([1, 0], 0)


@pytest.mark.parametrize("bot", [lambda view, rng: 1 / 0, lambda view, rng: "pickup"])
def test_a_failing_bot_is_reported_once_and_the_game_is_kept(bot):
    table = cardkit.Table(position("dwala", "5H 6H", "8C", turn=1), bots={1: bot})
    tick_until_still(table)
    assert "The bot playing Player 2" in text(table)
    assert table.game.moves == []


def test_an_error_in_a_callback_is_shown_and_logged(monkeypatch, caplog):
    monkeypatch.setattr(logging.getLogger("cardkit"), "handlers", [caplog.handler])
    table = against_a_bot("5H 6H", "8C")
    monkeypatch.setattr(table, "_do_undo", lambda arg: 1 / 0)
    press(table, "undo")
    assert "Something went wrong" in text(table)
    assert "ZeroDivisionError" in caplog.text
    press(table, "move", "play 5H")
    assert len(table.game.moves) == 1


def test_whatever_the_browser_sends_the_table_does_not_break():
    table = against_a_bot("5H 6H", "8C")
    names = [name.lstrip("_") for each in (table, *table._parts) for name in dir(each)]
    actions = sorted(name.removeprefix("do_") for name in names if name.startswith("do_"))
    assert {"pick", "drawer", "undo"} <= set(actions)
    for do in [*actions, "", "tick", "hello", "_init__", None, 3]:
        for arg in ("", "-1", "9" * 30, "<b>", "hand KC 0", None, [], {"a": 1}):
            if do != "redeal":
                table._receive(
                    table, {"do": do, "arg": arg, "page": arg, "stamp": table._browser.stamp}, []
                )
            assert "Something went wrong" not in text(table)
    table.set_state({"code": "x", "_frame": {}})
    assert (table.game.moves, table.code) == ([], table.game.code())


def test_a_press_meant_for_an_earlier_picture_is_ignored():
    game = position("dwala", "5H 6H 9H", "8C KC")
    table = cardkit.Table(game, open_hands=True)
    game.play("play 5H")
    press(table, "move", "play 8C")
    assert (len(game.moves), table.code) == (1, game.code())


@pytest.mark.parametrize("bots", [{5: "basic"}, {1: "clever"}, ["basic"]])
def test_bad_bots_are_refused(bots):
    with pytest.raises(cardkit.CardkitError):
        cardkit.Table(cardkit.Dwala(), bots=bots)


@pytest.mark.slow
def test_500_moves_and_20_new_games_leave_the_count_of_widgets_flat():
    table, counts, moves = cardkit.pages.Play(), set(), 0
    for seed in range(20):
        press(table, "drawer", "new")
        type_in(table, {"form game": ("dwala", "kowah")[seed % 2], "form seed": seed})
        press(table, "apply")
        while table.game.turn is not None and len(table.game.moves) < 30:
            press(table, "move", table.game.legal_moves()[-1])
            tick_until_still(table)
        moves += len(table.game.moves)
        gc.collect()
        counts.add(len(ipywidgets.widgets.widget._instances))
    assert moves >= 500
    assert len(counts) == 1


def test_the_play_page_opens_a_link_with_its_seating():
    game = play_on(cardkit.Kowah(3, seed=1), until=lambda game: len(game.moves) == 4)
    table = cardkit.pages.Play()
    hello(table, url=f"http://h/play.ipynb?game={game.code()}&seats=easy,human,human")
    assert (table.code, table._match.bots) == (game.code(), {0: "easy"})


def test_a_game_begun_after_a_broken_link_still_comes_back():
    first, second = cardkit.pages.Play(), cardkit.pages.Play()
    hello(first, url="http://h/play.ipynb?game=ck1-cut")
    assert "The link could not be opened" in text(first)
    press(first, "move", "ready")
    hello(second, url="http://h/play.ipynb?game=ck1-cut", kept=first._keep())
    assert second.code == first.code


@pytest.mark.parametrize(
    ("page", "environment", "link"),
    [
        (
            "http://pc:8866/voila/render/a.ipynb?token=SECRET",
            {},
            "http://pc:8866/voila/render/p.ipynb?game=x",
        ),
        (
            "http://me:SECRET@pc/base/voila/render/nb/a.ipynb",
            {},
            "http://pc/base/voila/render/nb/p.ipynb?game=x",
        ),
        (
            "https://hub.test/j/user/ana/voila/render/a.ipynb",
            {"JUPYTERHUB_SERVICE_PREFIX": "/j/user/ana/", "JUPYTERHUB_BASE_URL": "/j/"},
            "https://hub.test/j/hub/user-redirect/voila/render/p.ipynb?game=x",
        ),
        (
            "https://hub.binder.test/user/a-b-1/voila/render/notebooks/a.ipynb?token=SECRET",
            {"BINDER_LAUNCH_HOST": "https://binder.test/", "BINDER_REQUEST": "v2/gh/o/r/HEAD"},
            "https://binder.test/v2/gh/o/r/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fp.ipynb%3Fgame%3Dx",
        ),
        ("http://localhost:8888/lab/tree/a.ipynb", {}, ""),
    ],
)
def test_a_share_link_suits_its_host_and_carries_no_token(page, environment, link):
    assert Host(page).full_link("p.ipynb?game=x", environment) == link


def test_the_what_if_link_names_the_viewer_and_not_the_bot_to_act():
    table = cardkit.Table(position("dwala", "5H 6H", "8C KC", turn=0), bots={0: "basic"})
    hello(table, host=APP)
    press(table, "more")
    assert f"what-if.ipynb?game={table.code}&amp;seat=1" in table._frame["html"]


def test_a_damaged_save_still_opens_the_game_that_the_link_asks_for():
    table = cardkit.pages.Play()
    hello(table, url="http://h/play.ipynb?new=kowah", kept="{")
    assert isinstance(table.game, cardkit.Kowah)
    assert "could not be opened" in text(table)
