"""The teacher's pack in a real browser."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.clicking import press
from tests.browser.helpers import open_notebook, scrolls_sideways, serious_axe_violations


def test_a_pupils_code_reaches_the_teachers_spreadsheet(new_page, app_url):
    pupil = new_page(width=360)
    open_notebook(pupil, app_url, "hand-in.ipynb")
    panel = pupil.locator(".cardkit")
    press(panel, panel.locator('[data-arg="dwala 100"]'))
    pupil.reload()
    expect(pupil.get_by_text(re.compile(r"Yes in \d+ of 100:"))).to_be_visible()
    pupil.get_by_label("Your name or number").fill("Zoë <b>")
    pupil.keyboard.press("Enter")
    code = pupil.get_by_role("textbox", name="Copy this").input_value()
    assert serious_axe_violations(pupil) == []

    teacher = new_page(width=360)
    open_notebook(teacher, app_url, "teacher.ipynb")
    expect(teacher.get_by_alt_text("QR code")).to_be_visible()
    teacher.get_by_label("Paste the codes").fill(f"hi! {code}\nagain: {code}")
    teacher.get_by_role("button", name="Read the codes").click()
    expect(teacher.get_by_role("cell", name="Zoë <b>")).to_be_visible()
    teacher.reload()
    expect(teacher.locator(".ck-results")).to_contain_text("1 pupil, 1 duplicate merged")
    assert not scrolls_sideways(teacher)
    assert serious_axe_violations(teacher) == []
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Download CSV").click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["name"], row["dwala_hands"]) == ("Zoë <b>", "100")


def test_each_printout_fills_its_pages_on_a4_and_letter(page, app_url):
    open_notebook(page, app_url, "print.ipynb")
    for game in ("Dwala", "Kowah"):
        page.get_by_label("Game").select_option(game)
        for kind, title, sheets in (
            ("Rule card", game, 1),
            ("Worksheet", f"{game} worksheet 1", 2),
        ):
            page.locator('[data-do="kind"]').select_option(kind)
            expect(page.locator(".ck-sheet h2").first).to_have_text(title)
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == sheets
