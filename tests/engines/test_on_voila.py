from urllib.parse import urlsplit

import pytest

from tests.app import servers
from tests.engines import journey

pytestmark = pytest.mark.engines


def sit_together(ana, ben, url):
    ana.open(url, "friends.ipynb")
    ana.see('input[name="name"]').send_keys("Ana")
    ana.press("Open the table")
    ben.driver.get(ana.see('[aria-label="Link to this table"]').get_attribute("value"))
    ben.ready()
    ben.see('input[name="name"]').send_keys("Ben")
    ben.press("Take a seat")
    ana.see('[aria-label="Seats"]', "Ben")
    ana.press("Start the game")


def both_get_ready(*phones):
    waiting = list(phones)
    while waiting:
        mover = phones[0].until(
            lambda: next((each for each in waiting if each.find('[data-arg="ready"]')), None),
            "a turn",
        )
        mover.move("ready")
        waiting.remove(mover)
    for each in phones:
        each.see(".ck-news", "The game begins")


def test_a_pupils_journey(new_phone, tmp_path):
    ana, ben = new_phone(), new_phone()
    with servers.cardkit_serve(tmp_path, "--lan") as server:
        for phone in (ana, ben):
            phone.driver.get(f"{server.url}?token={server.token}")
        journey.a_lesson_step(ana, server.url)
        journey.a_whole_game_through_a_refresh(ana, server.url)
        journey.back_after_a_hand_over(ana, server.url)
        journey.back_after_a_reset(ana, server.url)
        sit_together(ana, ben, server.url)
        hands = ana.hand(), ben.hand()
        assert not set(hands[0]) & set(hands[1])
        for phone in (ana, ben):
            phone.run("window.isOld = true")  # now, as a page may be back before the test is
    ben.see(".ck-banner", "The connection is lost")
    with servers.cardkit_serve(tmp_path, "--lan", "--port", urlsplit(server.url).port):
        for phone in (ana, ben):
            phone.until(lambda each=phone: each.run("return !window.isOld"), "it to reconnect")
            phone.ready()
        assert (ana.hand(), ben.hand()) == hands
        both_get_ready(ana, ben)
        ben.look("shared")
