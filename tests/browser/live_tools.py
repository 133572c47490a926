"""A static host on a loopback port, and a visitor to a live site."""

import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.browser.harness import PATIENCE_SECONDS

_IDLE = """() => Boolean(document.querySelector("main").dataset.shown !== undefined
  && (engine.failure || exhibit?.isPainted) && !exhibit.working && addressPause === undefined)"""


@contextmanager
def static_host(folder, port=0):
    """As `python -m http.server`. The host lists in `asked` each path that it was asked for."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            self.server.asked.append(self.path)

        def log_error(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=folder)) as host:
        host.asked, host.origin = [], f"http://127.0.0.1:{host.server_port}"
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class LiveVisitor:
    def __init__(self, browser, **options):
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page, self.faults, self.requests = self.context.new_page(), [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_if_fault)

    def until(self, condition):
        """Playwright's own waiting evaluates strings, which the site's policy forbids."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.page.evaluate(condition):
            assert time.monotonic() < deadline and not self.faults, (condition, self.faults)
            self.page.wait_for_timeout(30)
        return self.page

    def idle(self):
        self.page.wait_for_timeout(50)
        return self.until(_IDLE)

    def open(self, address):
        self.page.goto(address)
        return self.idle()

    def go_to(self, title):
        self.page.locator(".pages").get_by_role("link", name=title).click()
        self.until(f"document.title.startsWith('{title}')")
        return self.idle()

    def type(self, key, text):
        box = self.page.locator(f".st-key-{key}").locator("input, textarea")
        box.fill(text)
        box.press("Control+Enter")
        return self.idle()

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()
        return self.idle()

    def _note_if_fault(self, message):
        # The worker learns that a scene is no longer wanted from a request that fails.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)
