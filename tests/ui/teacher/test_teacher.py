import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

import cardkit
from cardkit import pages
from cardkit.teaching.progress import Record, entry
from cardkit.teaching.results import read_result
from tests.playing import inside
from tests.ui.pressing import hello, press, text, type_in


def copyable(panel):
    return html.unescape(re.search('readonly="" value="([^"]*)"', panel._frame["html"])[1])


def test_a_link_fixes_the_game_its_rules_and_the_deal():
    maker = pages.LinkMaker()
    hello(maker, url="http://laptop:8866/voila/render/teacher.ipynb?token=SECRET")
    assert copyable(maker) == "http://laptop:8866/voila/render/dwala-1.ipynb#step-1"
    choices = {"target": "deal", "players": 4, "game": "kowah", "number": 12}
    type_in(maker, choices | {"kowah exact_pair": False})
    hands = [
        game.view(0)
        for game in (cardkit.loads(copyable(maker)), cardkit.Kowah(4, seed=12, exact_pair=False))
    ]
    assert hands[0] == hands[1]
    assert "SECRET" not in maker._frame["html"]


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("my-school/kit", "my-school/kit/HEAD"),
        (" https://github.com/my-school/kit.git", "my-school/kit/HEAD"),
        ("github.com/my-school/kit/tree/v1.2/", "my-school/kit/v1.2"),
    ],
)
def test_a_link_to_a_step_on_binder(typed, path):
    maker = pages.LinkMaker()
    type_in(maker, {"repository": typed, "step": "kowah-2.ipynb#step-3"})
    link = urlsplit(copyable(maker))
    assert link.path == f"/v2/gh/{path}"
    assert parse_qs(link.query) == {"urlpath": ["voila/render/notebooks/kowah-2.ipynb#step-3"]}


def test_a_bad_repository_is_named():
    maker = pages.LinkMaker()
    type_in(maker, {"repository": "my kit"})
    assert 'owner/name, not "my kit"' in text(maker)


def test_the_rule_card_follows_the_house_rules():
    printouts = pages.Printouts()
    assert "a 10 cannot go on a Jack" in text(printouts)
    type_in(printouts, {"dwala ten_on_anything": True})
    assert "a 10 cannot go on a Jack" not in text(printouts)
    assert "(house rule) A 10 may go on any card" in text(printouts)


def test_a_worksheet_states_a_switched_off_rule_without_its_name():
    printouts = pages.Printouts()
    type_in(printouts, {"game": "kowah", "kowah exact_pair": False, "kind": "worksheet"})
    sheet = text(printouts).partition("Kowah worksheet")[2]
    assert "House rules: Any two cards of a rank are a pair" in sheet
    assert "must be identical" not in sheet


@pytest.mark.parametrize(
    ("game", "number", "gist"),
    [
        (cardkit.Dwala(red_jack_passes=False), "D17", "red Jacks are plain Jacks"),
        (cardkit.Kowah(ones_together=False), "K3", "four separate ranks"),
    ],
    ids=["D17", "K3"],
)
def test_a_switched_off_rule_loses_its_gist(game, number, gist):
    assert gist in inside(game).kit.book_under(game.view(0).rules).rules[number].gist


def test_pupil_entries_version_1_deal_the_same_hands_again():
    stored = {
        "pupil:seed": '{"version": 1, "value": 77}',
        "pupil:dwala": '{"version": 1, "value": 100}',
        "pupil:kowah": "damaged",
    }
    hand_in = pages.HandIn()
    hello(hand_in, stored=stored)
    type_in(hand_in, {"name": " Zoë "})
    press(hand_in, "name", " Zoë ")
    assert read_result(copyable(hand_in)) == ("Zoë", 77, {}, {"dwala": (100, 42)})


def test_a_pupil_with_no_storage_can_still_deal_and_hand_in():
    hand_in = pages.HandIn()
    for _ in range(2):
        hello(hand_in, storageWorks=False)
        press(hand_in, "deal", "dwala 10")
    type_in(hand_in, {"name": "7"})
    press(hand_in, "name", "7")
    assert read_result(copyable(hand_in)).counts["dwala"].hands == 20


@pytest.mark.parametrize("name", ["LinkMaker", "Printouts", "HandIn", "ClassResults"])
def test_nonsense_from_the_browser_breaks_nothing(name):
    panel = getattr(pages, name)()
    for do in [each.removeprefix("_do_") for each in dir(panel) if each.startswith("_do_")]:
        for arg in ("", "-1", "9" * 30, "<img src=x>", "dwala x"):
            press(panel, do, arg)
            assert "Something went wrong" not in text(panel)
            assert "<img src=x" not in panel._frame["html"]


def test_a_check_goes_from_the_hand_in_page_to_the_class_results():
    codes = []
    for name, record, said in [("Ana", Record(True), "passed"), ("Ben", Record(fails=1), "not")]:
        hand_in = pages.HandIn()
        hello(hand_in, stored=dict([entry("kowah/check", record)]))
        type_in(hand_in, {"name": name})
        press(hand_in, "name", name)
        assert f"Kowah check: {said}" in text(hand_in) and "Dwala check" not in text(hand_in)
        codes.append(copyable(hand_in))
    results = pages.ClassResults()
    press(results, "read", " ".join(codes))
    assert "finished the check. Kowah 1 of 2" in text(results)
    assert "Misses Kowah check Ana 1 0 0 passed Ben 0 0 1 not yet" in text(results)
