"""`dtk app`: serve the explorer."""

import ipaddress
import os
import socket
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from dtk_core.base.errors import DtkError
from dtk_core.base.serving import (
    COURSE_VARIABLE,
    DATA_FOLDER_VARIABLE,
    SHARED_ORIGIN_VARIABLE,
    UPLOAD_SIZE_VARIABLE,
    data_folder,
)
from dtk_core.cli.console import notify

OWN_UPLOAD_MEGABYTES = 15_000
"""Enough to import all that the machine's owner can export."""
USUAL_PORTS = range(8501, 8521)
_EVERY_INTERFACE = ("0.0.0.0", "::")


def command(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 serves a whole class.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="[default: 8501, or the next free one]")] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser, when run from a terminal.")] = True,
    data_dir: Annotated[
        Path | None, typer.Option(help="Where inputs, runs and notes are kept. [default: the user's data folder]")
    ] = None,
    course: Annotated[Path | None, typer.Option(metavar="FILE", help="A course file, to show as lessons.")] = None,
) -> None:
    """Start the explorer."""
    script = app_script()
    port = free_port(host, [port] if port else list(USUAL_PORTS))
    own = "127.0.0.1" if host in _EVERY_INTERFACE else host
    # Many visitors' small products run best on one thread each, and glibc would keep freed memory for each thread.
    environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2", **os.environ}
    environment[DATA_FOLDER_VARIABLE] = str((data_dir or data_folder()).expanduser().resolve())
    if course:
        from dtk_core.teaching.courses.reading import load_course

        notify(load_course(course).notices)
        environment[COURSE_VARIABLE] = str(course.resolve())
    print(f"DTK Explorer is starting at {_origin(own, port)} (Ctrl-C stops it)")
    print(f"Work is kept in {environment[DATA_FOLDER_VARIABLE]}")
    if host in _EVERY_INTERFACE:
        shared = [_origin(address, port) for address in network_addresses() or [socket.gethostname()]]
        environment.setdefault(SHARED_ORIGIN_VARIABLE, shared[0])
        print(f"Share this address: {' or '.join(shared)}")
        print("Anyone who can reach it can use the app.")
    options = {
        "server.address": host,
        "server.port": port,
        "server.headless": str(not (browser and sys.stdout.isatty())).lower(),
        # Streamlit's own greeting would ask an outside host for this machine's address.
        "logger.hideWelcomeMessage": "true",
    }
    if SHARED_ORIGIN_VARIABLE not in environment:
        options["server.maxUploadSize"] = environment.get(UPLOAD_SIZE_VARIABLE, OWN_UPLOAD_MEGABYTES)
    flags = [f"--{name}={value}" for name, value in options.items()]
    _hand_over([sys.executable, "-m", "streamlit", "run", str(script), *flags], environment)


def app_script() -> Path:
    package = Path(__file__).resolve().parents[1]
    for folder in (package / "app_files", package.parent):
        if (folder / "app.py").is_file() and (folder / "pages").is_dir():
            return folder / "app.py"
    raise DtkError(f"the app's files are missing from {package}; install DTK Explorer again")


def free_port(host: str, ports: list[int]) -> int:
    for port in ports:
        try:
            with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET):
                return port
        except OSError as error:
            reason = (error.strerror or str(error)).partition(" (while")[0].lower()
    raise DtkError(f"cannot listen on {host}, port {ports[-1]}: {reason}; choose another --host or --port")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, read from its interfaces, with those of containers last."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.startswith(("docker", "br-", "veth", "vir", "vmnet", "vEthernet", "tun", "utun")), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and _reachable_by_others(entry.address)
    ]
    return [address for _, address in sorted(found, key=lambda pair: pair[0])]


def _reachable_by_others(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local)


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _hand_over(arguments: list[str], environment: dict[str, str]) -> None:
    sys.stdout.flush()
    if os.name == "posix":
        # Becoming the server means that whatever stops this process stops the server too.
        os.execve(arguments[0], arguments, environment)
    raise typer.Exit(subprocess.call(arguments, env=environment))
