"""Who is holding the device, as a part of the home page. Each person's work is kept apart."""

from time import time

from ...classroom.names import LONGEST_NAME, stem, tidy_name, unlike
from ...classroom.reports import PERSON
from ...text import N_, Plural, tr
from ..toolkit.browser import Browser
from ..toolkit.fields import Form
from ..toolkit.markup import Child, Html, button, button_row, group, sentence, tag
from ..toolkit.page import Drawer

ASKING = "asking"  # "yes", and perhaps a name. While it is there, every page leads to this one
READS = PERSON, ASKING
_STEPS = Plural("{count} step done", "{count} steps done")
_GAMES = Plural("{count} game or draft", "{count} games or drafts")
_AGO = (  # each with its minutes
    (24 * 60, Plural("{count} day ago", "{count} days ago")),
    (60, Plural("{count} hour ago", "{count} hours ago")),
    (1, Plural("{count} minute ago", "{count} minutes ago")),
)


class Holding:
    """Outside a class a name is all that is asked for. The stages are "twins" and "claim"."""

    _joins = N_("That is me")

    def __init__(self, browser: Browser, form: Form) -> None:
        self._browser, self._form = browser, form
        self._begin()

    def _begin(self) -> None:
        self._stage = self._name = self._key = ""  # with no key, they are somebody new

    @property
    def name(self) -> str:
        return self._browser.page.stored.get(PERSON, "")

    @property
    def is_asking(self) -> bool:
        return ASKING in self._browser.page.stored

    @property
    def _shut(self) -> list[Drawer]:
        return [each for each in self._browser.page.drawers if not each.is_open]

    @property
    def _work_here(self) -> Drawer | None:
        drawers = self._browser.page.drawers
        return next((each for each in drawers if each.is_open and each.has_work), None)

    def _people(self) -> dict[str, str]:
        """Their names, each under a key."""
        return {each.name: each.name for each in self._shut if each.name}

    def _strays(self) -> list[Drawer]:
        """Work that may be anybody's."""
        return [each for each in self._shut if not each.name]

    def catch_up(self) -> None:
        """The browser has spoken."""

    # Drawing

    def draw(self) -> Child:
        if self.name and not self.is_asking:
            return self._known(tag("p", sentence("You are {name}", name=tag("bdi", self.name))))
        return self._questions() if self.is_asking or self._people() else None

    def _known(self, who: Html) -> Html:
        return tag("div.ck-holder", who, button(tr("Not you?"), "hand_on"))

    def _questions(self) -> Child:
        if not self._stage:
            return self._who()
        back = button(tr("Back"), "not_me", kind="quiet")
        return tag("div.ck-stacked", self._at_a_stage(), back, data_key=self._stage)

    def _at_a_stage(self) -> Child:
        if self._stage == "twins":
            ways = [(tr("I am {name}", name=name), key) for key, name in self._twins().items()]
            ways += [(tr("I am new: another {name}", name=self._name), "")]
            return [
                self._heading(tr("Somebody here is called {name} already.", name=self._name)),
                button_row((button(label, "me", key) for label, key in ways)),
            ]
        work = self._work_here
        return [
            self._heading(tr("{name}, is the work on this device yours?", name=self._name)),
            work and tag("p", _summary(work)),
            button_row(
                button(tr("Yes, I did all of it"), "claim", "yes"),
                button(tr("No, it is somebody else’s"), "claim", "no"),
            ),
        ]

    def _heading(self, words: str) -> Html:
        return tag("h2", words, tabindex=-1, data_focus=True)

    def _who(self) -> Child:
        """Until it is asking, the list of names is folded away, and the courses stay in sight."""
        people = sorted(self._people().items(), key=lambda each: each[1].casefold())
        names = [button(tag("bdi", name), "me", key) for key, name in people]
        is_listed = names and self.is_asking
        label = tr("Your first name, if it is not there" if is_listed else "Your first name")
        typed = self._browser.page.stored.get(ASKING, "").removeprefix("yes").strip()
        field = self._form.text("first name", label, typed, maxlength=LONGEST_NAME)
        join = button(tr(self._joins), "join", kind="primary", data_with="first name")
        entry = tag("div.ck-entry", field.html, join, data_key="entry"), self._about_joining()
        if not self.is_asking:
            return entry, names and button(tr("I have been here before"), "ask")
        onward = self._browser.page.way_back or self._browser.host.link("index.ipynb")
        return [
            self._heading(self._who_are_you),
            names and group("div.ck-names", tr("Names"), names),
            entry,
            self.strays(),
            tag("a.ck-button.ck-quiet", tr("Go on with no name"), href=onward),
        ]

    @property
    def _who_are_you(self) -> str:
        return tr("Who are you?")

    def _about_joining(self) -> Child:
        return tag("p.ck-aside", tr("Each person’s work on this device is kept apart."))

    @property
    def others(self) -> list[str]:
        """Who else has work here."""
        return list(dict.fromkeys(each.name or tr("Somebody") for each in self._shut))

    def sharing(self) -> Child:
        """The way in, for a device that has had one reader so far."""
        share = button_row(button(tr("Share this device"), "ask"))
        return self._browser.host.links_pages and not self.name and share

    def strays(self) -> Child:
        nameless = (each for each in self._strays() if not each.name)
        newest_first = sorted(nameless, key=lambda each: -each.used)
        return self._offer(tr("Work with no name on this device"), newest_first)

    def _offer(self, title: str, drawers: list[Drawer]) -> Child:
        rows = [
            tag("li", tag("p", _summary(each)), button(tr("It is mine"), "take", f"#{each.id}"))
            for each in drawers
        ]
        return rows and tag("div.ck-field.ck-strays", tag("span", title), tag("ul.ck-list", rows))

    def _twins(self) -> dict[str, str]:
        people, typed = self._people().items(), self._name.casefold()
        return {key: name for key, name in people if typed in (name.casefold(), stem(name))}

    # Presses

    def _go_to(self, stage: str) -> None:
        self._stage = stage
        self._browser.store(ASKING, "yes")
        self._browser.scroll_to("holder")

    def do_ask(self, arg: str) -> None:
        self._go_to("")

    def do_not_me(self, arg: str) -> None:
        self._form.clear("secret")
        self._begin()

    def do_hand_on(self, arg: str) -> None:
        self.change_holder()
        self._go_to("")

    def change_holder(self, wipes: str = "") -> None:
        self._browser.change_holder(wipes)
        self._form.clear()
        self._begin()

    def do_take(self, id: str) -> None:
        for each in self._strays():
            if f"#{each.id}" == id:
                self._browser.take_over(each)
                self._browser.say(tr("It has been brought back."))

    def do_join(self, typed: str) -> None:
        self._name = tidy_name(typed)
        self._form.clear("first name")
        self._go_to("twins")
        if not self._twins():
            self.do_me("")

    def do_me(self, key: str) -> None:
        if name := self._people().get(key) if key else self._name:
            self._key, self._name = key, name
            self._go_to("claim")
            if not self._work_here:
                self._prove(keeps_work=True)

    def do_claim(self, answer: str) -> None:
        if self._stage == "claim":
            self._prove(keeps_work=answer == "yes")

    def _prove(self, keeps_work: bool) -> None:
        name = self._name if self._key else unlike(self._name, self._people().values())
        if not keeps_work:
            self._browser.change_holder()
        self._welcome(name, [each for each in self._shut if each.name == name])

    def _welcome(self, name: str, earlier: list[Drawer]) -> None:
        browser = self._browser
        for each in earlier:
            browser.take_over(each)
        browser.store(PERSON, name)
        browser.store(ASKING, None)
        browser.say(tr("Welcome, {name}.", name=name))
        browser.scroll_to("holder")
        if browser.page.way_back:
            browser.go(browser.page.way_back)
        self._begin()


def _summary(drawer: Drawer) -> str:
    parts = [tr(_STEPS, count=drawer.done)]
    parts += [tr(_GAMES, count=drawer.unfinished)] * bool(drawer.unfinished)
    minutes = max(1, int(time() - drawer.used / 1000) // 60)
    size, ago = next(each for each in _AGO if minutes >= each[0])
    return ", ".join(parts + [tr(ago, count=minutes // size)] * bool(drawer.used))
