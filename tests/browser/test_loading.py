"""A page always finishes, however slow the link or old the phone, and it travels light."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import make_move
from tests.browser.helpers import LAG, open_notebook, wait_until_ready
from tests.sweeping import only

pytestmark = pytest.mark.slow

LESSON = "voila/render/dwala-1.ipynb"
# What came after iOS 16.0, and that a script might reach for.
IOS_16 = """
delete AbortSignal.any; delete Promise.withResolvers; delete Object.groupBy; delete Map.groupBy;
delete Array.fromAsync; delete URL.canParse; delete URL.parse; delete Set.prototype.union;
delete String.prototype.isWellFormed; delete String.prototype.toWellFormed;
delete Navigator.prototype.userActivation; delete window.requestIdleCallback;
"""
# anywidget makes this call as it starts a widget's script.
FREEZE = """
const make = URL.createObjectURL;
URL.createObjectURL = (blob) => {
    URL.createObjectURL = make;
    setTimeout(() => { for (const end = Date.now() + 2200; Date.now() < end; ); });
    return make(blob);
};
"""
FELTS = """[...document.querySelectorAll(".ck-felt")]
    .map((felt) => [felt.offsetHeight, felt.getBoundingClientRect().top + scrollY])"""
SECONDS_FLY = """
const every = setInterval;
window.setInterval = (work, ms) => every(work, ms === 1000 && !history.state?.tries ? 100 : ms);
"""


def solve_the_first_step(page):
    step = page.locator(".cardkit-step").first
    expect(step).not_to_have_attribute("data-waiting", "", timeout=90_000)
    make_move(step, "play 7H")
    expect(step).to_contain_text("Well done!")
    expect(page.get_by_text("model not found")).to_have_count(0)


def loads_of(page):
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    return loads


@pytest.mark.parametrize(
    "delay", only([2000, 4100], [*range(1700, 2200, 100), *range(3800, 4200, 100), 9000])
)
def test_the_widgets_state_may_arrive_at_any_moment(page, voila_url, delay):
    page.add_init_script(LAG.replace("DELAY", f"text => text.includes('update_states') * {delay}"))
    loads = loads_of(page)
    page.goto(voila_url + LESSON)
    solve_the_first_step(page)
    assert len(loads) == 1


@pytest.mark.parametrize("script", [FREEZE, IOS_16], ids=["a frozen page", "iOS 16"])
def test_a_slow_or_old_phone_gets_a_table_that_answers(page, voila_url, script):
    page.add_init_script(script)
    loads = loads_of(page)
    page.goto(voila_url + LESSON)
    solve_the_first_step(page)
    assert len(loads) == 1


@pytest.mark.parametrize("lost", ["page.css*", "voila.js", "*.voila.js", "anywidget/static/{2,5}*"])
def test_a_file_that_is_lost_is_fetched_again_with_no_press(browser, voila_url, lost):
    with browser.new_context() as context:  # Voila's own errors are to be expected
        page = context.new_page()
        loads = loads_of(page)
        page.route(f"**/{lost}", lambda route: route.fallback() if loads[1:] else route.abort())
        page.goto(voila_url + LESSON)
        wait_until_ready(page)
        solve_the_first_step(page)
        assert len(loads) == 2


def test_a_page_that_hears_nothing_tries_again_by_itself(page, voila_url):
    page.add_init_script(SECONDS_FLY)
    page.add_init_script(LAG.replace("DELAY", "() => history.state?.tries === undefined && 1e9"))
    loads = loads_of(page)
    page.goto(voila_url + LESSON)
    wait_until_ready(page)
    solve_the_first_step(page)
    assert len(loads) == 2


def test_the_picture_comes_first_takes_a_press_and_does_not_jump(new_page, voila_url):
    page, held = new_page(width=390, height=664, reduced_motion="reduce"), []
    page.route("**/voila.js", lambda route: held.append(route))
    page.goto(voila_url + LESSON, wait_until="domcontentloaded")
    card = page.locator(".cardkit-step button.ck-card").first
    card.click()
    before = page.evaluate(FELTS)
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    wait_until_ready(page)
    expect(card).to_have_attribute("aria-pressed", "true")
    assert len(before) == 6 and page.evaluate(FELTS)[0] == before[0]


def test_a_lesson_is_sent_our_script_once_and_little_of_jupyterlab(page, voila_url):
    messages = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: messages.append(str(data))))
    open_notebook(page, voila_url, "dwala-1.ipynb")
    fetched = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    assert 100_000 < page.evaluate(fetched) < 550_000
    for mark in ("function morphNode", ".ck-echo"):
        assert (page.content().count(mark), "".join(messages).count(mark)) == (1, 0)


def test_a_page_with_no_widget_loads_no_script(page, voila_url):
    open_notebook(page, voila_url, "rules.ipynb")
    names = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert names and not [name for name in names if ".js" in name]
