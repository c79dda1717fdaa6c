"""A class server, with a teacher's laptop and pupils' phones."""

from playwright.sync_api import expect

from cardkit.classroom.database import Database
from cardkit.classroom.shared_match import SharedMatch
from cardkit.text.wording import tr
from tests.app.servers import wait_for
from tests.browser.clicking import make_move, press
from tests.browser.helpers import at_school, wait_until_ready
from tests.classroom.seating import SECRET, good_move


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, field, option):
    page.get_by_role("combobox", name=field, exact=True).select_option(option)


def give_name(page, name, button):
    page.get_by_label("Your first name").fill(name)
    click(page, button)


def give_secret(page, button, secret=SECRET):
    page.get_by_label(tr("Secret number"), exact=True).fill(secret)
    click(page, tr(button))


def join(page, name):
    page.get_by_label(tr("Your first name")).fill(name)
    press(page.locator(".cardkit-home"), tr("Join"))
    give_secret(page, "Join")


class Room:
    def __init__(self, server, new_page):
        self.server, self.url, self._new_page = server, at_school(server.url), new_page

    def phone(self, name="", link=""):
        page = self._new_page(390, 664, has_touch=True)
        page.goto(link or f"{self.url}?token={self.server.token}")
        wait_until_ready(page)
        if name:
            join(page, name)
            expect(page.get_by_text(f"You are {name} in")).to_be_visible()
        return page

    def laptop(self):
        page = self._new_page(1280, 720)
        page.goto(f"{self.url}teach")
        page.get_by_label("teacher's key").fill(self.server.key)
        click(page, "Open")
        expect(page.get_by_role("button", name="Pause all")).to_be_visible()
        return page

    def match(self, code):
        """The test's own copy, to know what may be tapped."""
        return SharedMatch(Database(self.server.class_file), code, "")


def table_on(page):
    return page.locator(".cardkit-shared")


def take_turns(match, phones, until=lambda: False):
    """Tap good moves on the phone, by name, whose turn it is."""
    while match.catch_up() or not (match.game.outcome or until()):
        if match.bot_to_act:
            wait_for(match.catch_up, "a bot's move")
        elif not match.game.outcome:
            page, position = phones[match.game.names[match.to_act]], match.position
            expect(page.locator(".ck-prompt")).to_contain_text("Your turn")
            make_move(table_on(page), str(good_move(match)))
            match.catch_up()
            assert match.position > position
