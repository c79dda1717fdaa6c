import socket
from types import SimpleNamespace

import psutil
import pytest

from cardkit import CardkitError
from cardkit.app import cli, door, lab, network, serve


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


def test_a_busy_default_port_gives_way_to_the_next(monkeypatch):
    with network.listen(network.LOOPBACK, 0) as busy:
        monkeypatch.setattr(network, "DEFAULT_PORT", busy.getsockname()[1])
        with network.listen(network.LOOPBACK, None) as listener:
            assert listener.getsockname()[1] > network.DEFAULT_PORT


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


def test_lan_with_no_network_says_so(monkeypatch, capsys):
    pretend_adapters(monkeypatch, lo="127.0.0.1")
    assert cli.main(["--lan"]) == 1
    assert "on no network" in capsys.readouterr().err


def test_the_token_is_private_and_lasts_until_its_file_goes(monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "new"))
    first = door.class_token()
    assert door.class_token() == first
    assert door.token_file().stat().st_mode & 0o077 == 0
    door.token_file().unlink()
    assert door.class_token() != first


@pytest.mark.parametrize("damage", [b"", b"abc", b"\xff\xfe"])
def test_a_damaged_token_file_never_means_a_weak_token(damage, monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    door.token_file().write_bytes(damage)
    assert len(door.class_token()) == door.LENGTH


def test_lab_copies_what_is_missing_and_keeps_edits(tmp_path):
    source, mine = tmp_path / "source", tmp_path / "mine"
    (source / ".ipynb_checkpoints").mkdir(parents=True)
    for name in ("a.ipynb", "b.ipynb", ".ipynb_checkpoints/a.ipynb"):
        (source / name).write_text("original")
        (source / name).chmod(0o444)
    assert lab.copy_missing(source, mine) == (2, 0)
    assert (mine / "a.ipynb").stat().st_mode & 0o200
    (mine / "a.ipynb").write_text("edited")
    (mine / "b.ipynb").unlink()
    assert lab.copy_missing(source, mine) == (1, 1)
    copies = {path.name: path.read_text() for path in mine.iterdir()}
    assert copies == {"a.ipynb": "edited", "b.ipynb": "original"}


@pytest.mark.parametrize(("name", "cause"), [("file", "is a file"), ("file/x", "Cannot copy")])
def test_lab_needs_a_folder(name, cause, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["lab", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err
