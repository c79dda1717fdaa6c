import json

import pytest

from tests.app.site.hosting import hosted
from tests.browser.helpers import DRAWER
from tests.engines import journey

pytestmark = pytest.mark.engines

NEEDS_THE_REST = "import colorsys\nbot = lambda view, rng: view.legal_moves[-1]"


def test_a_pupils_journey(new_phone, site):
    phone = new_phone()
    with hosted(site) as host:
        journey.a_lesson_step(phone, host.url)
        phone.see("#offline", "Ready to use offline")
        journey.back_after_a_hand_over(phone, host.url)
        journey.back_after_a_reset(phone, host.url)

        host.is_down = True
        journey.a_whole_game_through_a_refresh(phone, host.url)
        phone.open(host.url, "friends.ipynb")
        phone.see("main", "class server")
        draft = json.dumps({"version": 1, "text": NEEDS_THE_REST})
        phone.run(f"localStorage[{DRAWER} + 'code:what-if-bot:box 1'] = arguments[0]", draft)
        phone.open(host.url, "what-if-bot.ipynb")
        phone.press("Run")
        phone.see(".code-bar", "It ran.")
