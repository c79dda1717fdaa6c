"""A WebDriver, used as a pupil uses a phone."""

from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.helpers import game_in, named, pages_at

WIDTH, HEIGHT = 390, 664
PATIENCE = 30
NOT_YET = [
    exceptions.JavascriptException,  # the page went as it was asked
    exceptions.StaleElementReferenceException,
]
FIND = """const [selector, words] = arguments;
return [...document.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility({ visibilityProperty: true }) && each.innerText.includes(words));"""
# Any key ends the guard against a double tap. Is the control then on top?
BRING_TO_HAND = """const [control] = arguments;
control.closest(".ck-stage")?.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
window.awaitsTheTap = true;
addEventListener("click", () => delete window.awaitsTheTap, { capture: true, once: true });
control.scrollIntoView({ block: "nearest", behavior: "instant" });
const { x, y, width, height } = control.getBoundingClientRect();
return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));"""
# WebKit's driver may return before its tap has arrived, and a frame may come unasked.
IS_ANSWERED = 'return !window.awaitsTheTap && !document.querySelector("[data-waiting]")'
AT_THE_TABLE = """return Object.keys(sessionStorage).filter((key) => key.includes(":tab:play."))
    .map((key) => JSON.parse(sessionStorage[key])).filter((work) => work.slots.play)
    .sort((a, b) => b.at - a.at)[0];"""
# What lies outside the screen, or under something else.
MISFITS = """const page = document.documentElement, wide = page.scrollWidth > page.clientWidth;
const needed = document.querySelectorAll(".ck-hand .ck-card, .ck-dock .ck-button, .ck-prompt");
return [...needed].filter((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    const there = document.elementsFromPoint(x + width / 2, y + height / 2);
    return height > 1 && !each.contains(there.find((top) => !top.matches(".ck-echo")) ?? null);
}).map((each) => each.outerHTML).concat(wide ? ["too wide"] : []);"""


class Phone:
    def __init__(self, driver, album):
        self.driver, self.run, self._album = driver, driver.execute_script, album

    def until(self, condition, what):
        return WebDriverWait(self.driver, PATIENCE, 0.05, NOT_YET).until(
            lambda _: condition(), what
        )

    def find(self, selector, words=""):
        return self.run(FIND, selector, words)

    def see(self, selector, words=""):
        return self.until(lambda: self.find(selector, words), f"{selector} {words}")[0]

    def open(self, base_url, name):
        self.driver.get(pages_at(base_url) + named(base_url, name))
        self.ready()

    def refresh(self):
        """Firefox's driver would make a hard reload, which passes a service worker by."""
        self.run("window.isOld = true; location.reload()")
        self.until(lambda: self.run("return !window.isOld"), "the page to be loaded again")
        self.ready()

    def ready(self):
        self.see("main:not([aria-busy])")

    def tap(self, selector, words=""):
        def taps():
            # Not `each.click()`, after which Firefox's driver keeps the page out of its cache.
            for each in self.find(selector, words)[:1]:
                if self.run(BRING_TO_HAND, each):
                    ActionChains(self.driver, duration=0).click(each).perform()
                    return True
            return False

        self.until(taps, f"tapping {selector} {words}")
        self.until(lambda: self.run(IS_ANSWERED), "an answer")

    def press(self, *labels):
        for label in labels:
            self.tap("button:enabled, summary", label)

    def move(self, move):
        button = f'[data-do="move"][data-arg="{move}"]'
        for card in () if self.find(button) else move.split()[1:2]:
            self.tap(f'.ck-hand [data-card="{card}"]')
        self.tap(button)

    def hand(self):
        cards = self.until(lambda: self.find(".ck-hand .ck-card"), "a hand")
        return [each.get_attribute("data-card") for each in cards]

    def game(self):
        """Until the table has been saved on the device, the page before has the newest work."""
        return game_in(self.until(lambda: self.run(AT_THE_TABLE), "the game to be saved"))

    def look(self, name):
        self.until(lambda: not self.find(".ck-flights > *"), "the cards to land")
        self.driver.save_screenshot(self._album / f"{name}.png")
        assert self.run(MISFITS) == []
