"""The teacher's pack in a real browser."""

import csv
import re

import pytest
from playwright.sync_api import expect

from cardkit.teaching.results import Count, Result
from cardkit.text.wording import tr
from tests.browser.clicking import press
from tests.browser.helpers import open_notebook, scrolls_sideways, serious_axe_violations

pytestmark = pytest.mark.slow


def test_a_pupils_code_reaches_the_teachers_spreadsheet(new_page, voila_url):
    pupil = new_page(width=360)
    open_notebook(pupil, voila_url, "hand-in.ipynb")
    panel = pupil.locator(".cardkit")
    press(panel, panel.locator('[data-arg="dwala 100"]'))
    pupil.reload()
    expect(pupil.get_by_text(re.compile(r"Yes in \d+ of 100:"))).to_be_visible()
    pupil.get_by_label("Your name or number").fill("Zoë <b>")
    pupil.keyboard.press("Enter")
    code = pupil.get_by_role("textbox", name="Copy this").input_value()
    assert serious_axe_violations(pupil) == []

    teacher = new_page(width=360)
    open_notebook(teacher, voila_url, "teacher.ipynb")
    expect(teacher.get_by_alt_text("QR code")).to_be_visible()
    teacher.get_by_label("Paste the codes").fill(f"hi! {code}\nagain: {code}")
    teacher.get_by_role("button", name="Read the codes").click()
    teacher.get_by_text("Pupil by pupil").click()
    expect(teacher.get_by_role("cell", name="Zoë <b>")).to_be_visible()
    teacher.reload()
    expect(teacher.locator(".ck-results")).to_contain_text("1 pupil, 1 duplicate merged")
    assert not scrolls_sideways(teacher)
    assert serious_axe_violations(teacher) == []
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Download CSV").click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["name"], row["dwala_hands"]) == ("Zoë <b>", "100")


def test_each_printout_fills_its_pages_on_a4_and_letter(page, url_to_fit):
    open_notebook(page, url_to_fit, "print.ipynb")
    for game in ("Dwala", "Kowah"):
        page.locator('[name="game"]').select_option(game)
        for kind, title, sheets in (
            ("rules", game, 1),
            ("worksheet", tr("{game} worksheet {number}", game=game, number=1), 2),
        ):
            page.locator('[name="kind"]').select_option(kind)
            expect(page.locator(".ck-sheet h2").first).to_have_text(title)
            for paper in ("A4", "Letter"):
                assert pages_on(paper, page) == sheets


def pages_on(paper, page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("game", ["Dwala", "Kowah"])
def test_printouts_still_fit_with_every_house_rule_changed(page, url_to_fit, game):
    open_notebook(page, url_to_fit, "print.ipynb")
    panel = page.locator(".cardkit")
    page.locator('[name="game"]').select_option(game)
    expect(page.locator(".ck-sheet h2")).to_have_text(game)
    for box in page.get_by_role("checkbox").all():
        press(panel, box)
    assert [pages_on(paper, page) for paper in ("A4", "Letter")] == [1, 1]
    page.locator('[name="kind"]').select_option("worksheet")
    expect(page.locator(".ck-sheet")).to_have_count(2)
    assert [pages_on(paper, page) for paper in ("A4", "Letter")] == [2, 2]
    page.emulate_media(media="print")
    overflows = "sheet => sheet.scrollHeight > sheet.clientHeight"
    assert not page.locator(".ck-sheet").first.evaluate(overflows)


def test_the_pooled_experiment_shows_with_no_name_in_sight(page, voila_url):
    sent = [Result(name, 1, {}, {"dwala": Count(100, 40)}) for name in ("Zoë", "Zoltan")]
    open_notebook(page, voila_url, "teacher.ipynb")
    box, results = page.get_by_label("Paste the codes"), page.locator(".ck-results")
    box.fill("\n".join(f"{each.name}: {each.code()}" for each in sent))
    page.get_by_role("button", name="Read the codes").click()
    expect(page.get_by_role("cell", name="40 in 100")).to_be_visible()
    expect(box).to_be_hidden()
    assert "Zo" not in results.inner_text()
    results.locator("summary", has_text="Pupil by pupil").click()
    expect(page.get_by_role("cell", name="Zoltan (also sent as Zoë)")).to_be_visible()
