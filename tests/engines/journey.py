"""What a pupil does on either host."""

from random import Random

import cardkit
from tests.playing import position

SHORT = cardkit.Kowah(2, seed=22)
RACE = position("dwala", "5H 6H 9H KH", "3C 3D 4C 4D")
# Notes what a page shows at the instant that the back/forward cache gives it back.
WATCH = """addEventListener("pageshow", ({ persisted }) => {
    const cards = [...document.querySelectorAll(".ck-hand .ck-card")];
    const seen = cards.filter((card) => card.checkVisibility({ visibilityProperty: true }));
    if (persisted) sessionStorage.revived = `${seen.length} cards in sight`;
});
window.isOld = delete sessionStorage.revived;"""


def a_lesson_step(phone, url):
    phone.open(url, "dwala-1.ipynb")
    phone.look("step")
    phone.move("play 7H")
    phone.see(".ck-verdict", "Well done!")
    phone.look("step-done")


def a_whole_game_through_a_refresh(phone, url):
    phone.open(url, f"play.ipynb?game={SHORT.code()}")
    phone.press("More", "Speed", "Fast", "More")
    # Until that speed has been saved, the newest work may be an earlier table's.
    phone.until(lambda: isinstance(phone.game(), cardkit.Kowah), "this game to be saved")
    is_refreshed = False
    while phone.until(lambda: not phone.find(".ck-prompt", "…"), "the bot"):
        if (game := phone.game()).turn is None:
            break
        if len(game.moves) > 4 and not is_refreshed:
            phone.refresh()
            assert sorted(phone.hand()) == sorted(map(str, game.view(0).hand))
            phone.look("game")
            is_refreshed = True
        phone.move(str(cardkit.bot("kowah", "basic")(game.view(0), Random(1))))
    assert is_refreshed
    phone.see(".ck-prompt", f"a {game.outcome.reason} game")
    phone.look("game-over")


def go_back(phone):
    """A browser may revive the page. Then it must show no card before it is loaded afresh."""
    phone.run("history.back()")
    is_afresh = "return !window.isOld && location.pathname.includes('play.')"
    phone.until(lambda: phone.run(is_afresh), "the table to be loaded again")
    phone.ready()
    assert phone.run("return sessionStorage.revived") in (None, "0 cards in sight")


def back_after_a_hand_over(phone, url):
    phone.open(url, f"play.ipynb?game={RACE.code()}&seats=human,human")
    phone.press("show my cards")
    assert phone.hand() == ["5H", "6H", "9H", "KH"]
    phone.run(WATCH)
    phone.open(url, "rules.ipynb")
    go_back(phone)
    phone.see("button", "show my cards")
    assert phone.find(".ck-hand .ck-card") == []
    phone.look("handed-over")
    # Whether to cache a page is the browser's choice, so do here what it does when it chooses to.
    phone.press("show my cards")
    phone.hand()
    phone.run('dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }))')
    assert phone.find(".ck-hand .ck-card") == []


def back_after_a_reset(phone, url):
    phone.open(url, f"play.ipynb?game={RACE.code()}")
    phone.move("play 5H")
    phone.run(WATCH)
    phone.open(url, "index.ipynb")
    phone.look("home")
    phone.press("Move or reset", "Reset for the next pupil", "Wipe them")
    go_back(phone)
    assert phone.hand() == ["5H", "6H", "9H", "KH"]
    assert phone.find("a", "Carry on") == []
