import errno
import io
import re
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
import segno

from cardkit import CardkitError
from cardkit.app import cli, door, network, serve


@pytest.mark.parametrize("words", [[], ["serve"], ["--no-browser"], ["serve", "--port", "1"]])
def test_no_command_means_serve(words, monkeypatch):
    monkeypatch.setattr(serve, "run", lambda arguments: 7)
    assert cli.main(words) == 7


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--port", "70000"], "70000 is not a port"), (["--max-kernels", "0"], "1 or more, not 0")],
)
def test_a_bad_number_is_one_clear_line(words, cause, capsys):
    assert cli.main(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_busy_port_that_was_asked_for_is_an_error(capsys):
    with network.listen(network.LOOPBACK, 0) as busy:
        port = busy.getsockname()[1]
        assert cli.main(["--port", str(port)]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_a_busy_default_port_gives_way_to_the_next():
    with network.listen(network.LOOPBACK, 0) as busy:
        usual = busy.getsockname()[1]
        with network.listen(network.LOOPBACK, None, usual) as listener:
            assert listener.getsockname()[1] > usual


def test_forbidden_ports_are_passed_over_unless_one_was_asked_for(monkeypatch):
    def reserve_two_hundred(address, backlog):
        if address[1] < network.DEFAULT_PORT + 200:
            raise PermissionError(errno.EACCES, "reserved")
        return address[1]

    monkeypatch.setattr(socket, "create_server", reserve_two_hundred)
    assert network.listen(network.LOOPBACK, None) == network.DEFAULT_PORT + 200
    with pytest.raises(CardkitError, match="port 80: Permission denied"):
        network.listen(network.LOOPBACK, 80)


@pytest.mark.parametrize(("words", "interface"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_only_lan_listens_beyond_loopback(words, interface, monkeypatch, capsys):
    def refuse(interface, port):
        raise CardkitError(f"asked for {interface}")

    monkeypatch.setattr(network, "listen", refuse)
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.7"])
    cli.main(words)
    assert f"asked for {interface}" in capsys.readouterr().err


def pretend_adapters(monkeypatch, **addresses):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def test_the_real_network_comes_before_virtual_ones(monkeypatch):
    pretend_adapters(
        monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", unplugged="10.0.0.2", wlan0="192.0.2.7"
    )
    assert network.lan_addresses() == ["192.0.2.7", "172.17.0.1"]


@pytest.mark.parametrize("real", ["en0", "Wi-Fi", "WLAN", "wlp3s0", "Ethernet", "无线网络"])
@pytest.mark.parametrize(
    ("other", "address"),
    [
        ("bridge100", "10.211.55.2"),
        ("bridge101", "192.168.2.1"),
        ("Ethernet 2", "192.168.56.1"),
        ("Ethernet 3", "192.168.137.1"),
        ("vEthernet (WSL)", "172.20.0.5"),
        ("utun4", "10.8.0.6"),
        ("Ethernet 4", "169.254.3.4"),
    ],
)
def test_the_qr_code_names_the_network_that_phones_are_on(real, other, address, monkeypatch):
    pretend_adapters(monkeypatch, **{other: address, real: "192.168.88.20"})
    assert network.lan_addresses() == ["192.168.88.20", address]


def test_wi_fi_comes_before_a_cable(monkeypatch):
    pretend_adapters(monkeypatch, eth0="10.0.0.2", wlan0="192.0.2.7")
    assert network.lan_addresses()[0] == "192.0.2.7"


def dark_squares(drawing):
    """What a terminal paints black, by half lines. None is a colour left to its theme."""
    for line in drawing.splitlines():
        colours, cells = {}, []
        for layer, colour, sign in re.findall(r"\033\[([34])8;5;(\d+)m|\033\[\d+m|(.)", line):
            if sign:
                cells.append([colours.get("3" if sign in ("█", half) else "4") for half in "▀▄"])
            colours[layer] = colour == "16"
        yield from zip(*cells, strict=True)


@pytest.mark.parametrize(("encoding", "scale"), [("utf-8", 1), ("cp1252", 2)])
def test_the_terminals_qr_code_is_black_on_white_in_any_theme(encoding, scale, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    drawing = serve.invitation(["http://192.0.2.7/"], "abc").partition("\nPupils")[0]
    code = list(segno.make_qr("http://192.0.2.7/?token=abc").matrix_iter(scale, 2))
    assert list(dark_squares(drawing))[: len(code)] == code


def test_lan_with_no_network_says_so(monkeypatch, capsys):
    pretend_adapters(monkeypatch, lo="127.0.0.1")
    assert cli.main(["--lan"]) == 1
    assert "on no network" in capsys.readouterr().err


def test_the_token_is_private_and_lasts_until_its_file_goes(monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "new"))
    first = door.class_token()
    assert door.class_token() == first
    if sys.platform != "win32":  # where a user's own folder is private already
        assert door.token_file().stat().st_mode & 0o077 == 0
    door.token_file().unlink()
    assert door.class_token() != first


@pytest.mark.parametrize("damage", [b"", b"abc", b"\xff\xfe"])
def test_a_damaged_token_file_never_means_a_weak_token(damage, monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    door.token_file().write_bytes(damage)
    assert len(door.class_token()) == door.LENGTH
