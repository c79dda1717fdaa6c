"""What is compressed on its way, and how big a message or an address may be."""

import gzip

import pytest
from traitlets.config import Config
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardkit.app import hosted, kernel_api
from tests.app.samples import length_received, write_samples
from tests.app.servers import cardkit_serve
from tests.app.visitor import PATIENCE, PROTOCOL, Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("sizes")
    setup = "from cardkit.app import kernel_api; kernel_api.BURST_SECONDS = 1"
    with cardkit_serve(home, notebooks=write_samples(home), setup=setup) as server:
        yield server


@pytest.fixture
def tab(server):
    tab = Visitor(server.url).open("index.ipynb")
    yield tab
    tab.leave()


def test_a_page_is_gzipped_about_as_well_as_if_it_were_sent_whole(server):
    with Visitor(server.url).get("voila/render/reading.ipynb", stream=True) as response:
        sent = response.raw.read()
    assert len(sent) < 1.25 * len(gzip.compress(gzip.decompress(sent)))


def test_the_socket_is_compressed_and_its_limit_is_on_the_inflated_size(server, tab):
    address = f"ws{server.url[4:]}api/kernels/{tab.kernel_id}/channels"
    with connect(address, subprotocols=[PROTOCOL], proxy=None) as socket:
        assert "permessage-deflate" in socket.response.headers["Sec-WebSocket-Extensions"]
        socket.send(bytes(kernel_api.MAX_MESSAGE_BYTES))
        assert socket.ping().wait(PATIENCE)
        socket.send(bytes(kernel_api.MAX_MESSAGE_BYTES + 100))
        with pytest.raises(ConnectionClosed, match="too big after decompression"):
            while True:
                socket.recv(PATIENCE)


def test_a_hosted_server_compresses_its_sockets_too(monkeypatch):
    monkeypatch.setenv("JUPYTER_PATH", "")
    hosted.configure(config := Config())
    assert isinstance(config.ServerApp.websocket_compression_options, dict)


@pytest.mark.slow
def test_the_biggest_upload_and_paste_arrive_however_often_they_are_sent(tab):
    tab.connect()
    for text in ["A" * 1_333_336, *["🂡" * 1_000_000] * 3, "and a small one"]:
        assert length_received(tab, text) == len(text)


def test_a_long_link_opens(server):
    Visitor(server.url).open("index.ipynb?game=" + "x" * 69_000).leave()


@pytest.mark.parametrize("length", [100_000, 2_000_000])
def test_a_link_that_is_too_long_is_answered_with_advice(server, length):
    response = Visitor(server.url).get("voila/render/index.ipynb?game=" + "x" * length)
    assert response.status_code == 414
    assert "This link is too long" in response.text
    assert "send the file" in response.text
