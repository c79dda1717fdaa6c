"""While people share a device, nothing leads to a hand but its owner's press."""

import pytest

import cardkit
from cardkit import lab, pages
from tests.playing import position
from tests.ui.meeting import on_offer
from tests.ui.pressing import APP, hello, press, reopened, sent, text, type_in

PAGES = "http://laptop/voila/render/"


def at_a_table(game, seats="human,human"):
    hello(
        table := pages.Play(), url=f"{PAGES}play.ipynb?game={game.code()}&seats={seats}", host=APP
    )
    for do, arg in [("reveal", ""), ("more", ""), ("drawer", "share"), ("download", "")]:
        press(table, do, arg)
    return table


@pytest.mark.parametrize("game", [cardkit.Dwala, cardkit.Kowah])
def test_no_tool_leads_to_the_whole_deal_and_the_link_opens_no_hand(game):
    table = at_a_table(dealt := game(2, seed=7))
    assert "What if?" not in text(table) and "Share code" not in text(table)
    assert "download" not in on_offer(table) | table._frame["once"].keys()
    link = f"{PAGES}play.ipynb?game={dealt.code()}&seats=human,human"
    assert link.replace("&", "&amp;") in sent(table)
    editor = lab.Editor()._bench
    before = editor.draft
    press(editor, "paste", link)
    assert editor.draft == before and "hands are hidden" in text(editor)
    alone = text(at_a_table(dealt, "human,basic"))
    assert "What if?" in alone and "Share code" in alone


def test_the_editor_puts_its_position_away_while_people_play_from_it():
    def editor():
        return lab.Editor(position("dwala", "5H 6H", "8C KC"))._bench

    hello(bench := editor())
    for do in ("play", "form"):
        press(bench, do)
    type_in(bench, {"form against": "human"})
    for do in ("apply", "play"):
        press(bench, do)
        assert "setAside" not in bench._frame["once"]  # which would keep a way to see this deal
        assert ("end_game" in on_offer(bench)) == (do == "play")
    for shown in (bench, reopened(bench, editor())):
        assert on_offer(shown) == {"end_game"} and "5H" not in sent(shown).partition('"once"')[0]
    press(bench, "end_game")
    assert bench._below.held is None and "play" in on_offer(bench)
