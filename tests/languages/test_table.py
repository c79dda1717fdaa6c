"""The table, the play page and Invent a rule, in other languages."""

import re

import pytest

import cardkit
from cardkit import pages
from cardkit.analysis.advice import Advice, verdict_on
from cardkit.analysis.estimates import Estimate
from cardkit.analysis.report_card import plans
from cardkit.analysis.review import Moment, Review
from cardkit.authoring.game import history_of
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import card
from cardkit.engine.moves import Move
from cardkit.play.scoring import Scoring
from cardkit.text.language import ENGLISH, Language, speaking
from cardkit.text.wording import BOT_NAMES
from cardkit.ui.invent import report
from cardkit.ui.table import tools
from cardkit.ui.table.play import Play
from cardkit.ui.table.rulebook import Rules
from cardkit.ui.toolkit.faces import face
from tests import pseudo as made_up
from tests.playing import drawn, position
from tests.pseudo import english_in, english_in_html
from tests.ui.pressing import APP, hello, press, reopened, text, tick_until_still, type_in

URL = "http://laptop/voila/render/play.ipynb"
DRAWERS = ["rules", "new", "log", "timeline", "memory", "odds", "scores", "speed", "share"]
EIGHT = "AH 2H 4D 4H 6S 6H 7H 8H"


@pytest.fixture(autouse=True)
def few_test_games(monkeypatch):
    monkeypatch.setattr("cardkit.analysis.hints.REDEALS", 2)
    advice, review = tools.AdviceJob.__init__, tools.ReviewJob.__init__
    monkeypatch.setattr(
        tools.AdviceJob, "__init__", lambda job, game, *_, **__: advice(job, game, 2)
    )
    monkeypatch.setattr(tools.ReviewJob, "__init__", lambda job, *given: review(job, *given, 2))
    monkeypatch.setattr(report, "plans", lambda *about, games: plans(*about, games=6))


def english_on(panel):
    """In what is seen, heard, drawn by the style sheet or listed on the home page."""
    html, once = panel._frame["html"], panel._frame["once"]
    drawn = re.findall('(?:aria-description|data-label|data-caption)="([^"]*)"', html)
    said = " ".join([*drawn, once.get("say", ""), panel._about().title])
    return {*english_in_html(html), *english_in(said)} - {*BOT_NAMES}


def english_after(panel, *presses):
    """Each press is a `do`, and perhaps a space and an argument."""
    found = english_on(panel)
    for each in presses:
        press(panel, *each.split(" ", 1))
        found |= english_on(panel)
        while panel._frame["tick"] is not None:
            panel._receive(panel, {"do": "tick", "frame": panel._frame["number"]}, [])
            found |= english_on(panel)
    return found


def opened(panel, url=URL):
    hello(panel, url=url, host=APP)
    return panel


def dwala():
    mine, theirs = {"hand": "5H 6H 9C", "up": "4D", "down": "QD"}, {"hand": "8C KC", "down": "JS"}
    return position(
        "dwala", mine, theirs, stock="7S", pile="4S", rules={"powers": {"8": "reverse"}}
    )


def kowah():
    return position("kowah", "3H 3H 3S 5H 5D 5S QC QC 7D", EIGHT, stock="*", pile="9D")


@pytest.mark.parametrize(("game", "move"), [(dwala, "play 5H"), (kowah, "discard 7D")])
def test_a_table_and_its_drawers_have_no_english(pseudo, game, move):
    table = opened(cardkit.Table(game(), bots={1: "basic"}))
    every_drawer = [f"drawer {name}" for name in DRAWERS]
    presses = "more", "drawer log", "drawer hint", "numbers", f"move {move}", *every_drawer
    assert not english_after(table, *presses)
    assert str(table.game.moves[0]) == move
    assert not english_after(table, "drawer timeline", "seek 1", "undo", "redeal", "turn_to last")


def test_a_new_card_and_the_hand_carry_their_captions(indonesian):
    table = opened(cardkit.Table(dwala(), bots={1: "basic"}))
    press(table, "move", "play 5H")
    assert re.search('data-mark="new"[^>]*data-label="baru"', table._frame["html"])
    assert re.search('class="ck-hand"[^>]*data-label="Di tanganmu"', table._frame["html"])
    assert re.search('class="ck-dealer"[^>]*>P<', table._frame["html"])


def test_a_shared_device_has_no_english_to_the_end_of_the_deal(pseudo):
    table = opened(cardkit.Table(position("dwala", "5H 9H", "3C 6C", pile="4S")))
    first = "reveal", "move play 9H", "reveal", "pick hand 3C 0", "move pickup", "reveal"
    branch = "seek 0", "reveal", "move play 5H", "more", "drawer timeline"
    ending = "reveal", "move play 6C", "reveal", "move play 9H", "review 0"
    assert not english_after(table, *first, *branch, *ending)
    assert table.game.outcome and table._match.timeline.branches


def test_advice_and_a_review_have_no_english_whatever_they_find(pseudo):
    for close, moves in [(1, 1), (1, 2), (2, 2), (2, 3), (3, 4)]:
        assert not english_in(verdict_on(["5H"] * close, moves))
    moment = Moment(0, Move("draw"), Move("take"), Estimate(0.2, 0.1, 0.3))
    for aim in (Scoring.of(kit_for("dwala")).aim, Scoring.of(kit_for("kowah")).aim):
        assert not english_in(repr(Advice(aim, "basic", {Move("swap"): [1]}, lambda move: "5H")))
        for decisions, moments in [(0, []), (1, []), (2, [moment])]:
            assert not english_in(repr(Review(aim, "easy", decisions, moments, lambda move: "5H")))


def test_rows_of_advice_are_the_same_in_every_language():
    rows = cardkit.advise(dwala()).rows()
    with speaking(made_up.language()):
        assert cardkit.advise(dwala()).rows() == rows


def test_the_form_for_a_new_game_has_no_english(pseudo):
    play = opened(Play(), f"{URL}?game={dwala().code()}")
    assert not english_after(play, "drawer new")
    for typed in (
        {"form game": "kowah", "form seed": "-"},
        {"form name 1": "Ana", "form name 2": "Ana"},
        {"form name 1": "1" * 99},
    ):
        type_in(play, {"form players": 3, **typed})
        assert not english_after(play, "apply")
        assert play._problem


def test_default_names_are_shown_translated_and_stored_in_english(indonesian):
    play = opened(Play(), f"{URL}?game={dwala().code()}")
    press(play, "drawer", "new")
    assert 'value="Pemain 2"' in play._frame["html"]
    assert 'placeholder="Kamu"' in play._frame["html"]
    type_in(play, {"form name 0": ""})
    press(play, "apply")
    assert history_of(play.game).names == ["You", "Player 2"]
    assert "Pemain 2" in text(play)


def test_a_game_reloads_into_the_same_state_in_another_language():
    def played():
        play = opened(Play(), f"{URL}?game={dwala().code()}")
        press(play, "move", "play 5H")
        tick_until_still(play)
        press(play, "pace", "fast")
        press(play, "step", "back")
        return play

    english = played()
    with speaking(made_up.language()):
        other = played()
        assert other._keep() == english._keep()
        assert reopened(english, Play(), url=URL, host=APP)._frame["html"] == other._frame["html"]
    assert reopened(other, Play(), url=URL, host=APP)._frame["html"] == english._frame["html"]


def test_a_frame_and_a_picture_say_their_language(pseudo):
    frame = cardkit.Table(dwala())._frame
    assert (frame["lang"], frame["dir"]) == (made_up.CODE, "rtl")
    assert not english_in_html(" ".join(drawn(dwala()._repr_html_())[0]))
    with speaking(ENGLISH):
        assert not {"lang", "dir"} & cardkit.Table(dwala())._frame.keys()
        assert "5 of hearts" in face(card("5H"))
    assert "hearts" not in face(card("5H"))


def test_every_card_is_kept_from_a_browsers_translator():
    table = opened(cardkit.Table(dwala(), bots={1: "basic"}))
    cards = re.findall('<[^<>]*class="ck-card[ "][^<>]*>', table._frame["html"])
    assert cards and all('translate="no"' in each for each in cards)


@pytest.mark.parametrize("game", ["dwala", "kowah"])
def test_inventing_has_no_english_and_stores_none_of_the_translation(pseudo, game):
    panel = opened(pages.Invent()._panel)
    assert not english_after(panel, f"game {game}", "tab report", "tab rule", "power lower")
    type_in(panel, {f"kowah {key}": False for key in kit_for("kowah").book.house_rules})
    assert not english_after(panel, "tab report", "tab share", "tab play")
    assert panel._report.job.done
    assert not english_on(panel._shelf.held)
    assert panel._dealt.setting.variant == "My variant"
    with speaking(ENGLISH):
        again = reopened(panel, pages.Invent()._panel, url=URL, host=APP)
        assert again._keep() == panel._keep()
        assert again._about().title.endswith(": My variant")


@pytest.mark.parametrize("game", ["dwala", "kowah"])
def test_a_rulebook_has_no_english(pseudo, game):
    assert not english_in_html(
        Rules(game)._repr_markdown_().replace(f"(invent.ipynb?for={game})", "")
    )


def test_a_translation_adds_no_markup_to_a_rulebook():
    marked = "\n\n# <u>[a](b) `c` __d__ "
    texts = {english: marked + english for english in made_up.language().texts}
    with speaking(Language("xx", texts=texts)):
        page = Rules("dwala")._repr_markdown_()
    outside_html = re.sub("(?m)^<p>.*</p>$", "", page)
    assert "<u>" not in page and "\n# " not in page
    assert not re.search(r"\[a\]|`c`|__d__", outside_html)
    assert page.count("&#95;&#95;d") > 40
