import socket
from types import SimpleNamespace

import psutil
import pytest

from dtk_core.cli import app


@pytest.fixture
def launches(monkeypatch):
    """What would have been started, in place of starting it."""
    started = []
    monkeypatch.delenv(app.SHARED_ORIGIN_VARIABLE, raising=False)
    monkeypatch.setattr(app, "_hand_over", lambda arguments, environment: started.append((arguments, environment)))
    return started


def test_it_serves_only_this_machine_unless_told_otherwise(dtk, launches):
    outcome = dtk("app")
    ((arguments, environment),) = launches
    assert "--server.address=127.0.0.1" in arguments
    assert "http://127.0.0.1:85" in outcome.out
    assert app.SHARED_ORIGIN_VARIABLE not in environment


def test_serving_a_class_prints_the_address_to_share(dtk, launches, monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.0.2.7", "eth0": "192.0.2.99"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in interfaces})
    monkeypatch.setattr(app, "free_port", lambda host, ports: ports[0])
    outcome = dtk("app", "--host", "0.0.0.0", "--port", 9000)
    ((arguments, environment),) = launches
    assert "Share this address: http://192.0.2.7:9000 or http://172.17.0.1:9000\n" in outcome.out
    assert environment[app.SHARED_ORIGIN_VARIABLE] == "http://192.0.2.7:9000"
    assert "--logger.hideWelcomeMessage=true" in arguments


def test_a_port_in_use_is_refused_in_one_message(dtk, launches):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = dtk("app", "--port", port)
    assert (outcome.status, launches) == (2, [])
    assert f"cannot listen on 127.0.0.1, port {port}" in outcome.err


def test_an_installed_package_uses_the_files_inside_it(tmp_path, monkeypatch):
    monkeypatch.setattr(app, "__file__", str(tmp_path / "dtk_core" / "cli" / "app.py"))
    with pytest.raises(app.DtkError, match="files are missing"):
        app.app_script()
    files = tmp_path / "dtk_core" / "app_files"
    (files / "pages").mkdir(parents=True)
    (files / "app.py").touch()
    assert app.app_script() == (files / "app.py").resolve()
