"""The limit on kernels, and how they are taken back."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.app.samples import press, presses, write_samples
from tests.app.servers import cardkit_serve, wait_for
from tests.app.visitor import Tab, Visitor

pytestmark = pytest.mark.slow

HURRIED = """
from cardkit.app import room, server
room.ARRIVAL_SECONDS, room.AWAY_SECONDS, room.SWEEP_SECONDS = {arrival}, {away}, 0.1
server.KERNELS_PER_PUPIL = 2
"""


def small_room(home, **seconds):
    flags = ["--lan", "--max-kernels", 3]
    return cardkit_serve(
        home, *flags, notebooks=write_samples(home), setup=HURRIED.format(**seconds)
    )


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with small_room(tmp_path_factory.mktemp("room"), arrival=500, away=600) as server:
        yield server


def test_a_crowd_fills_the_room_exactly_and_leaving_makes_space(server):
    crowd = [Visitor(server.url, server.token) for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        answers = list(zip(crowd, pool.map(lambda visitor: visitor.get(""), crowd), strict=True))
    tabs = [Tab(visitor, answer.text) for visitor, answer in answers if answer.ok]
    refused = [(visitor, answer) for visitor, answer in answers if not answer.ok]
    assert len(tabs) == len(server.kernels()) == 3
    late, answer = refused[0]
    assert answer.status_code == 503
    assert "The room is full" in answer.text

    assert server.log.read_text("utf-8").count("The room is full") == 1
    assert "503" not in server.log.read_text("utf-8").partition("Ctrl-C")[2]

    tabs.pop().leave()
    for tab in [*tabs, late.open("index.ipynb")]:
        tab.leave()
    assert server.kernels() == []


def test_one_pupil_cannot_fill_the_room_and_keeps_the_page_in_use(server):
    pupil = Visitor(server.url, server.token)
    tabs = [pupil.open("index.ipynb").connect(), *(pupil.open("index.ipynb") for _ in range(3))]
    assert [pupil.status_of(tab.kernel_id) for tab in tabs] == [200, 404, 404, 200]
    for tab in tabs:
        tab.leave()


def test_in_a_full_room_a_pupil_takes_back_the_place_of_a_page_that_left_unheard(server):
    pupils = [Visitor(server.url, server.token) for _ in range(3)]
    lost, *others = [pupil.open("index.ipynb").connect() for pupil in pupils]
    assert lost.visitor.get("").status_code == 503
    lost.socket.close()
    again = wait_for(lambda: lost.visitor.get(""), "the place to be given back")
    assert lost.visitor.status_of(lost.kernel_id) == 404
    for tab in [*others, Tab(lost.visitor, again.text)]:
        tab.leave()


def test_many_pages_opened_at_once_by_one_pupil_leak_nothing(server):
    pupil = Visitor(server.url, server.token)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(pupil.get, ["voila/render/index.ipynb"] * 6))
    assert len(server.kernels()) <= 2
    for answer in answers:
        if "kernelId" in answer.text:
            Tab(pupil, answer.text).leave()
    assert server.kernels() == []


def test_a_phone_that_wakes_finds_its_kernel(server):
    tab = Visitor(server.url, server.token).open("index.ipynb").connect()
    press(tab, "Count")
    tab.socket.close()
    press(tab.connect(), "Count")
    assert presses(tab) == 2
    tab.leave()


def test_a_dead_kernel_is_reported_and_not_restarted(server):
    tab = Visitor(server.url, server.token).open("index.ipynb").connect()
    server.kernels()[0].kill()
    wait_for(lambda: tab.visitor.status_of(tab.kernel_id) == 404, "the kernel to be missed")
    wait_for(lambda: tab.visitor.end(tab.kernel_id) == 404, "its place to be freed")
    assert server.kernels() == []


def test_abandoned_kernels_are_reclaimed_but_an_idle_open_page_is_not(tmp_path):
    with small_room(tmp_path, arrival=5, away=0.2) as server:
        listener, asleep, absent = (Visitor(server.url, server.token) for _ in range(3))
        open_page = listener.open("index.ipynb").connect()
        asleep.open("index.ipynb").connect().socket.close()
        absent.open("index.ipynb")
        wait_for(lambda: len(server.kernels()) == 1, "two kernels to be reclaimed")
        press(open_page, "Count")
        assert presses(open_page) == 1


LOSING_EVERY_KERNEL = """
import asyncio
from cardkit.app.room import Room

async def start_and_lose(room, start=Room.start_kernel, **options):
    kernel_id = await start(room, **options)
    asyncio.get_running_loop().call_later(0, asyncio.ensure_future, room.end(kernel_id))
    return kernel_id

Room.start_kernel = start_and_lose
"""
LOSING_IT_IN_A_CELL = """
from voila.execute import VoilaExecutor

async def lose_and_run(executor, *cell, run=VoilaExecutor.execute_cell, **options):
    await executor.km.parent.end(executor.km.kernel_id)
    return await run(executor, *cell, **options)

VoilaExecutor.execute_cell = lose_and_run
"""


@pytest.mark.parametrize(
    "losing", [LOSING_EVERY_KERNEL, LOSING_IT_IN_A_CELL], ids=["at once", "later"]
)
def test_a_page_that_loses_its_kernel_is_cut_short_after_the_script_that_retries(tmp_path, losing):
    notebooks = write_samples(tmp_path)
    with cardkit_serve(tmp_path, notebooks=notebooks, setup=losing) as server:
        page = Visitor(server.url).get("").text
    assert "the page was cut short" in page
    assert 'kernelId":' not in page
