"""A server on a free loopback port, and a visitor who drives it in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from dtk_core.base.serving import DATA_FOLDER_VARIABLE

PATIENCE_SECONDS = 120
CLASSROOM_HOST = "classroom.test"
"""Chromium is told that this name is 127.0.0.1, and treats it as plain http to another machine."""
CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
]

# The frame draws the link button last. A state that holds for a moment rules out the gap between two runs.
_IDLE = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const idle = app?.dataset.testScriptState === "notRunning"
    && document.querySelector('.st-key-copy-link, .st-key-frame-fault')
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]');
  window.idleSince = idle ? window.idleSince ?? performance.now() : undefined;
  return idle && performance.now() - window.idleSince > 300;
}"""


def find_chromium():
    # The shell opens a context in a third of the processor time, as it has no toolbar to draw.
    usual = ["chromium-headless-shell", "chromium", "chromium-browser"]
    names = [os.environ["DTK_CHROMIUM"]] if os.environ.get("DTK_CHROMIUM") else usual
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(port, process):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            # It must answer: `dtk app` itself listens for a moment, to see whether the port is free.
            with socket.create_connection(("127.0.0.1", port), timeout=1) as line:
                line.sendall(b"GET /_stcore/health HTTP/1.0\r\n\r\n")
                if line.recv(1):
                    return True
        except OSError:
            time.sleep(0.05)
    return False


@contextmanager
def running_server(folder, environment=None, python=sys.executable, program=("dtk_core", "app", "--port"), port=None):
    """`dtk app`, started in `folder`, which gets its log and its store. Gives its address, and ends with a kill."""
    port, log = port or free_port(), Path(folder) / "server.log"
    environment = {DATA_FOLDER_VARIABLE: str(folder)} | (environment or {})
    command = [str(python), "-m", *program, str(port)]
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=subprocess.STDOUT, env=os.environ | environment
        )
    try:
        assert wait_for_port(port, process), f"the server did not start:\n{log.read_text(errors='replace')}"
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


class Visitor:
    """One browser profile. `page` is Playwright's; `faults` gathers what must never happen."""

    def __init__(self, browser, server, **context_options):
        self.server = server
        self.faults = []
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | context_options)
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.context.on("request", self._note_if_outside)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(f"script error: {error}"))

    def open(self, path="", **parameters):
        """A page by name with link parameters, or a whole address."""
        address = path if "://" in path else f"{self.server}/{'' if path == 'start' else path}"
        self.page.goto(address + (f"?{urlencode(parameters)}" if parameters else ""))
        return self.idle()

    def idle(self):
        """Wait until the page has finished running, and check that it did not fail."""
        self.page.evaluate("window.idleSince = undefined")
        self.page.wait_for_function(_IDLE, polling=50)
        self.check()
        return self.page

    def go_to(self, title):
        self.page.get_by_test_id("stHeader").get_by_role("link", name=title).click()
        self.page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        return self.idle()

    def type_line(self, text, suffix=""):
        """Enter a sentence or a tree in a tree input."""
        line = self.page.locator(f".st-key-line-tree{suffix} input")
        line.fill(text)
        line.press("Enter")
        return self.idle()

    def slide(self, parameter, key, times=1):
        """Press a key such as "ArrowLeft" on a parameter's slider."""
        thumb = self.page.locator(f".st-key-param-{parameter}").get_by_role("slider")
        before = self.page.url
        for _ in range(times):
            thumb.press(key)
        self.page.wait_for_function("before => location.href !== before", arg=before)
        return self.idle()

    def choose(self, key, option):
        """From a select box, whose menu closes whenever the page moves under it."""
        from playwright.sync_api import TimeoutError

        for _ in range(PATIENCE_SECONDS // 4):
            self.page.locator(f".st-key-{key} input").click()
            with suppress(TimeoutError):
                return self.page.get_by_role("option", name=option).click(timeout=4000)
        raise AssertionError(f"{key} never offered {option}")

    def copy_link(self):
        self.page.get_by_role("button", name="Copy link").click()
        field = self.page.get_by_label("Link to this page")
        field.wait_for()
        return field.input_value()

    def back(self):
        self.page.go_back()
        self.page.wait_for_function("!window.dtkIsTravelling")
        return self.idle()

    def upload_grammar(self, text):
        """On Parse."""
        self.page.get_by_role("button", name="File").first.click()
        file = {"name": "mine.cfg", "mimeType": "text/plain", "buffer": text.encode()}
        self.page.locator("input[type=file]").set_input_files(file)
        self.page.get_by_text("Grammar: mine.cfg").wait_for()
        self.idle().keyboard.press("Escape")

    def check(self):
        shown = self.page.locator('[data-testid="stException"], .st-key-frame-fault').all_inner_texts()
        shown += self.page.get_by_text("Page not found", exact=True).all_inner_texts()
        assert not self.faults + shown, f"{self.faults + shown} (see server.log in pytest's temporary folder)"

    def _note_if_outside(self, request):
        parts = urlsplit(request.url)
        if parts.scheme in ("http", "https") and parts.hostname not in ("127.0.0.1", CLASSROOM_HOST):
            self.faults.append(f"request to an outside host: {request.url}")
