"""A seeded random walk over each kind of page: press, type, refresh and go Back.

No script may fail, no control may be dead, and no text may be lost. It is in the made-up language,
so a pupil's page must also show no English and let nothing overflow. `--walk 300` is a long one.
"""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from cardkit.formats.resources import folder
from cardkit.languages.template import FOR_NO_PUPIL
from tests import pseudo as made_up
from tests.browser.foreign import faults
from tests.browser.helpers import open_notebook, refresh, wait_until_ready
from tests.sweeping import only

pytestmark = pytest.mark.slow

PAGES = sorted({path.stem for path in folder("notebooks").glob("*.ipynb")} - {"check"})
ONE_OF_EACH_KIND = """index play dwala-2 kowah-strategy dwala-game kowah-check practice what-if
    what-if-rules what-if-checki invent hand-in print friends exercise teacher engine"""
TEXTS = ["7", "Ana", "", " <b>Ж</b> ", "-1", "ck1-cut", '"=Σ(1)', "ж" * 45, "😀\u200b"]
TROUBLES = ["Something went wrong", "could not be opened, so", "connection is lost"]
BUTTONS = ".cardkit :is(button[data-do], summary):not(:disabled):visible"
TEXT_FIELDS = '.cardkit :is(input[type="text"][name], textarea):visible'
CHOICES = '.cardkit :is(select, [type="checkbox"]):visible'
FIELDS = """() => [...document.querySelectorAll(".cardkit :is(input, textarea, select)[name]")]
    .map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value])"""
# Picking and pressing are one act, as bots go on playing. Gives the panel, and its frame before.
PRESS = """(all, share) => {
    const button = all[Math.floor(share * all.length)], panel = button?.closest(".cardkit");
    if (!panel) return null; // a frame has come since they were found
    window.pressed = [button, panel, panel.dataset.frame];
    button.click();
    return button.outerHTML.slice(0, 200);
}"""
ANSWERED = """() => {
    const [button, panel, frame] = pressed;
    const answered = panel.dataset.frame !== frame && !panel.querySelector("[data-pending]");
    return button.matches("summary") || !panel.isConnected || answered;
}"""


class Walker:
    def __init__(self, page, voila_url, rng):
        self.page, self.voila_url, self.rng, self.trail = page, voila_url, rng, []

    def press(self):
        if pressed := self.page.locator(BUTTONS).evaluate_all(PRESS, self.rng.random()):
            self.trail.append(pressed)
            self.page.wait_for_function(ANSWERED)

    def type(self):
        if fields := self.page.locator(TEXT_FIELDS).all():
            field, text = self.rng.choice(fields), self.rng.choice(TEXTS)
            self.trail.append(f"{field.get_attribute('name')} = {text!r}")
            field.fill(text)
            self.await_an_answer()

    def choose(self):
        if fields := self.page.locator(CHOICES).all():
            field = self.rng.choice(fields)
            self.trail.append(field.get_attribute("name"))
            if options := field.locator("option").count():
                field.select_option(index=self.rng.randrange(min(options, 4)))
            else:
                field.press("Space")
            self.await_an_answer()

    def refresh(self):
        self.come_back("refresh", lambda: refresh(self.page))

    def go_back(self):
        def there_and_back():
            self.page.goto(f"{self.voila_url}voila/render/missing.ipynb")
            self.page.go_back()
            wait_until_ready(self.page)

        self.come_back("Back", there_and_back)

    def come_back(self, name, leave_and_return):
        self.trail.append(name)
        before = dict(self.page.evaluate(FIELDS))
        leave_and_return()
        after = dict(self.page.evaluate(FIELDS))
        stored = self.page.evaluate("JSON.stringify(sessionStorage)")
        for field, value in before.items():  # a drawer may have closed, with its text kept inside
            assert after.get(field, value) == value and (
                field in after or not value or field in stored
            )

    def await_an_answer(self):
        self.page.wait_for_timeout(250)  # Python is told after a pause in the typing
        self.page.wait_for_function("!document.querySelector('[data-waiting]')")


@pytest.mark.parametrize("name", only(ONE_OF_EACH_KIND.split(), PAGES))
def test_a_random_walk(request, new_page, foreign_class, pseudo, name):
    server = foreign_class
    seed = f"{request.config.getoption('--walk-seed')} {name}"
    page = new_page(width=360, height=664, reduced_motion="reduce")
    open_notebook(page, server.url, f"{name}.ipynb?token={server.token}")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    troubles = re.compile("|".join([*TROUBLES, *map(made_up.lengthened, TROUBLES)]))
    walker = Walker(page, server.url, Random(seed))
    acts = [walker.press, walker.type, walker.choose, walker.refresh, walker.go_back]
    steps = walker.rng.choices(acts, [24, 6, 4, 1, 1], k=request.config.getoption("--walk"))
    try:
        for act in [lambda: None, *steps, walker.rng.choice(acts[-2:])]:
            act()
            assert not troubles.search(page.inner_text("main"))
            assert f"{name}.ipynb" in FOR_NO_PUPIL or faults(page) == []
    except Exception:
        print("The walk so far:", *walker.trail, sep="\n")
        raise
