"""Nothing typed, built or played is lost, and the right work comes back."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser.clicking import make_move, press, wait_for_turn
from tests.browser.helpers import (
    follow,
    hand,
    leaving,
    open_notebook,
    pages_at,
    refresh,
    sit_down,
    wait_until_ready,
)
from tests.playing import position
from tests.sweeping import only, usually_on

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[1] / "samples"
RACE = position("dwala", "5H 6H 9H KH", "8C KC AC")
# Each page, what to press to reach a field, and that field's label.
FIELDS = [
    ("play", ["New game"], "Seat 2"),
    ("exercise", [], "Its text"),
    ("what-if", ["Players and rules"], "Question"),
    ("what-if-rules", ["Change the settings"], "Seed"),
    ("teacher", [], "Paste the codes, with any chat around them"),
    ("teacher", [], "Binder repository, or blank for this server"),
    ("hand-in", [], "Your name or number"),
]


def in_a_new_tab(page, voila_url, name):
    tab = page.context.new_page()
    page.close()
    open_notebook(tab, voila_url, name)
    return tab


def header(page, name):
    follow(page, page.get_by_role("banner").get_by_role("link", name=name, exact=True))


def half_type(page, url, name, presses, label):
    open_notebook(page, url, f"{name}.ipynb")
    for each in presses:
        press(page.locator(".cardkit").first, each)
    page.context.set_offline(True)
    page.get_by_role("textbox", name=label).first.fill("h")
    page.context.set_offline(False)


@pytest.mark.parametrize(("name", "presses", "label"), only(FIELDS[1:4], FIELDS[1:]))
def test_half_typed_text_comes_back_in_a_new_tab(page, voila_url, name, presses, label):
    half_type(page, voila_url, name, presses, label)
    tab = in_a_new_tab(page, voila_url, f"{name}.ipynb")
    expect(tab.get_by_role("textbox", name=label).first).to_have_value("h")


@usually_on("voila")
def test_half_typed_text_outlasts_a_refresh_and_back(page, app_url):
    half_type(page, app_url, *FIELDS[0])
    refresh(page)
    header(page, "Rules")
    page.go_back()
    wait_until_ready(page)
    expect(page.get_by_role("textbox", name=FIELDS[0][-1])).to_have_value("h")


@usually_on("site")
def test_play_returns_to_the_game_in_progress_and_home_lists_it(page, app_url):
    table, hands = page.locator(".cardkit-table"), {}
    for game, move in [("Kowah", "draw"), ("Dwala", "ready")]:
        open_notebook(page, app_url, "index.ipynb")
        follow(page, page.get_by_role("link", name=f"Play {game}"))
        make_move(table, move)
        wait_for_turn(table)
        hands[game] = hand(table)
        header(page, "Rules")
        header(page, "Play")
        assert hand(table) == hands[game]

    press(table, "New game")
    page.get_by_role("combobox", name="Game").select_option("Kowah")
    press(table, "Deal")
    page = in_a_new_tab(page, app_url, "play.ipynb?new=dwala")
    assert hand(page.locator(".cardkit-table")) == hands["Dwala"]
    header(page, "cardkit")
    listed = page.locator(".ck-unfinished a")
    expect(listed).to_have_count(2)
    follow(page, listed.filter(has_text="Kowah with"))
    assert hand(page.locator(".cardkit-table")) == hands["Kowah"]


@usually_on("voila")
def test_a_link_opens_what_it_names_and_offers_the_later_game(page, app_url):
    table = sit_down(page, app_url, RACE)
    link = page.url.removeprefix(pages_at(app_url))
    make_move(table, "play 5H")
    refresh(page)
    assert hand(table) == ["6H", "9H", "KH"]
    open_notebook(page, app_url, link)
    assert hand(table) == ["5H", "6H", "9H", "KH"]
    make_move(table, "play 9H")

    page = in_a_new_tab(page, app_url, link)
    assert hand(page.locator(".cardkit-table")) == ["5H", "6H", "9H", "KH"]
    follow(page, page.get_by_role("link", name="Carry on"))
    assert hand(page.locator(".cardkit-table")) == ["5H", "6H", "KH"]
    header(page, "cardkit")
    expect(page.locator(".ck-unfinished a")).to_have_count(2)


def test_a_deal_with_no_move_comes_back_and_a_missing_one_is_owned_up_to(page, voila_url):
    table = page.locator(".cardkit-table")
    open_notebook(page, voila_url, "play.ipynb?new=kowah")
    cards = hand(table)
    open_notebook(page, voila_url, "play.ipynb?new=kowah&saved=other")
    assert hand(table) == cards
    expect(page.get_by_text("not saved in this browser")).to_be_visible()


def test_enter_sends_a_form_and_typing_clears_its_refusal(page, voila_url):
    open_notebook(page, voila_url, "play.ipynb")
    press(page.locator(".cardkit-table"), "New game")
    seed = page.get_by_label("Seed")
    seed.fill("abc")
    seed.press("Enter")
    expect(page.locator(".ck-refusal")).to_contain_text("whole number")
    seed.fill("7")
    expect(page.locator(".ck-refusal")).to_have_count(0)
    seed.press("Enter")
    assert hand(page.locator(".cardkit-table")) == list(
        map(str, cardkit.Dwala(3, seed=7).view(0).hand)
    )


def test_two_tabs_that_part_ways_both_keep_their_game(page, voila_url):
    make_move(sit_down(page, voila_url, RACE), "play 5H")
    other = page.context.new_page()
    open_notebook(other, voila_url, "play.ipynb")
    for tab, move in [(other, "play 9H"), (page, "play KH")]:
        wait_for_turn(tab.locator(".cardkit-table"))
        make_move(tab.locator(".cardkit-table"), move)
    other.close()
    page, found = in_a_new_tab(page, voila_url, "index.ipynb"), []
    expect(page.locator(".ck-unfinished a")).to_have_count(2)
    for link in page.locator(".ck-unfinished a").evaluate_all("all => all.map((a) => a.href)"):
        page.goto(link)
        found.append(hand(page.locator(".cardkit-table")))
    assert found == [["6H", "9H"], ["6H", "KH"]]


def test_an_edit_to_a_linked_exercise_is_kept_and_the_link_still_opens_the_old(page, voila_url):
    open_notebook(page, voila_url, "exercise.ipynb")
    link = page.get_by_role("textbox", name="Link for your pupils").input_value()
    page.goto(link)
    expect(page.get_by_role("heading", level=1)).to_have_text("Stop Ana")
    expect(page.get_by_role("textbox")).to_have_count(0)
    open_notebook(page, voila_url, "exercise.ipynb")
    box = page.get_by_role("textbox", name="Its text")
    box.fill(link)
    page.get_by_role("button", name="Check and try it").click()
    expect(box).not_to_have_value(link)
    box.fill(box.input_value().replace("Make Ana pick", "Have Ana pick"))
    page.get_by_role("button", name="Check and try it").click()
    expect(page.locator(".ck-task")).to_contain_text("Have Ana pick")
    refresh(page)
    expect(page.locator(".ck-task")).to_contain_text("Have Ana pick")
    page.goto(link)
    expect(page.locator(".ck-task")).to_contain_text("Make Ana pick")
    open_notebook(page, voila_url, "exercise.ipynb")
    expect(page.locator(".ck-task")).to_contain_text("Have Ana pick")


def test_an_experiment_keeps_its_settings_prediction_results_and_table(page, voila_url):
    open_notebook(page, voila_url, "what-if-rules.ipynb")
    panel = page.locator(".cardkit-experiment").first
    press(panel, "Change the settings")
    page.get_by_label("Games").select_option("100")
    page.get_by_label("Seed").fill("42")
    for name in ("Done", "House rule", "Play 100 games each"):
        press(panel, name)
    panel.get_by_text("Open a game on the table").click()
    press(panel, "Longest: House rule")
    press(page.locator(".cardkit-table"), "Next")
    finding, move = panel.locator(".ck-finding").inner_text(), page.inner_text(".ck-prompt")
    assert "You predicted “House rule”" in finding and move.startswith("Move 1 of")
    page = in_a_new_tab(page, voila_url, "what-if-rules.ipynb")
    expect(page.locator(".ck-finding")).to_have_text(finding, use_inner_text=True)
    expect(page.locator(".ck-prompt")).to_have_text(move)


@usually_on("voila")
def test_a_reset_leaves_nothing_here_or_in_another_tab(page, app_url):
    tab = page.context.new_page()
    make_move(sit_down(tab, app_url, RACE), "play 5H")
    open_notebook(page, app_url, "index.ipynb")
    home = page.locator(".cardkit-home")
    home.get_by_text("Move or reset").click()
    page.get_by_label("Paste a code").fill("ckp1-half")
    with leaving(tab):
        for name in ("Reset for the next pupil", "Wipe them"):
            press(home, name)
    expect(page.get_by_label("Paste a code")).to_have_value("")
    expect(page.locator(".ck-unfinished")).to_have_count(0)
    assert hand(tab.locator(".cardkit-table")) == ["5H", "6H", "9H", "KH"]
    expect(tab.get_by_role("link", name="Carry on")).to_have_count(0)
    refresh(page)
    expect(page.get_by_label("Paste a code")).to_have_value("")
    left = {
        key.rpartition("~")[2].partition(":")[2]
        for key in page.evaluate("Object.keys(localStorage)")
    }
    assert left == {"", "used"}


@pytest.mark.parametrize("place", ["localStorage", "sessionStorage"])
def test_the_entries_of_the_first_release_open_where_they_did(page, voila_url, place):
    old = {
        "play:play.ipynb?new=dwala": (SAMPLES / "table-1.json").read_text("utf-8"),
        "step-dwala/first-race:dwala-1.ipynb": (SAMPLES / "step-1.json").read_text("utf-8"),
        "exercise:exercise.ipynb": "half an exercise",
    }
    open_notebook(page, voila_url, "rules.ipynb")
    page.evaluate(f"old => Object.assign({place}, old)", {f"cardkit:kept:{k}": old[k] for k in old})
    open_notebook(page, voila_url, "play.ipynb?new=dwala")
    game = cardkit.loads(json.loads(old["play:play.ipynb?new=dwala"])["game"])
    assert hand(page.locator(".cardkit-table")) == list(map(str, game.view(0).hand))
    open_notebook(page, voila_url, "dwala-1.ipynb#step-6")
    expect(page.get_by_text("Ana plays 9♣").first).to_be_visible()
    open_notebook(page, voila_url, "exercise.ipynb")
    expect(page.get_by_role("textbox", name="Its text")).to_have_value("half an exercise")


def test_work_version_1_opens(page, voila_url):
    entries = json.loads((SAMPLES / "work-1.json").read_text("utf-8"))
    open_notebook(page, voila_url, "rules.ipynb")
    page.evaluate("entries => Object.assign(localStorage, entries)", entries)
    open_notebook(page, voila_url, "index.ipynb")
    follow(page, page.get_by_role("link", name="Dwala with"))
    expect(page.get_by_role("textbox", name="Seat 1")).to_have_value("Ana")
    table = page.locator(".cardkit-table")
    for name in ("Back to the game", "Last deal"):
        press(table, name)
    expect(table.locator(".ck-prompt")).to_contain_text("Dwala King")


def test_a_full_store_gives_up_old_finished_work_and_never_a_game(page, voila_url):
    table = sit_down(page, voila_url, RACE)
    make_move(table, "play 5H")
    page.evaluate(
        """() => {
            const filler = "x".repeat(20_000);
            for (let n = 0; ; n++) try {
                const work = { version: 1, id: `old${n}`, page: "play.ipynb", at: 1e13 + n };
                localStorage[`cardkit:work:old${n}`] = JSON.stringify(work);
                localStorage[`cardkit:slots:old${n}`] = filler;
            } catch { return }
        }"""
    )
    open_notebook(page, voila_url, "exercise.ipynb")
    page.get_by_role("textbox", name="Its text").fill("y" * 60_000)
    page = in_a_new_tab(page, voila_url, "index.ipynb")
    expect(page.get_by_role("link", name="Dwala with")).to_be_visible()
    open_notebook(page, voila_url, "exercise.ipynb")
    assert page.get_by_role("textbox", name="Its text").input_value() == "y" * 60_000


def test_no_number_of_unfinished_games_pushes_one_out(page, voila_url):
    table = sit_down(page, voila_url, RACE)
    page.evaluate(
        """() => { for (let at = 1; at < 85; at++) localStorage[`cardkit:work:${at}`] =
            JSON.stringify({ version: 1, id: `${at}`, page: "play.ipynb", at,
                title: "A game", unfinished: true }) }"""
    )
    make_move(table, "play 5H")
    header(page, "cardkit")
    expect(page.locator(".ck-unfinished a")).to_have_count(85)
