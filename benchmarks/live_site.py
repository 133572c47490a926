"""A live site against the app, in Chromium and in one run: bytes, a change of d, hiding a sentence, and memory.

python -m benchmarks.live_site SITE      # after `dtk pack --live --example -o SITE`
"""

import argparse
import statistics
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.app_speed import CHANGED_WORDS, KEYS, sentence
from dtk_core.cli.console import print_table
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.pages import scene
from dtk_core.teaching.site.parts import PartWriter
from tests.browser.harness import CHROMIUM_FLAGS, Visitor, find_chromium, running_server
from tests.browser.live_tools import LiveVisitor, static_host

HIDDEN = (
    "(S (NP (NNP {}) (CC and) (NNP Liam)) (VP (VBD walked) (PP (TO to) (NP (DT the) (JJ quiet) (NN beach))) "
    "(NP (NN today))) (. .))"
)
NAMES = ("Emma", "Giulia", "Kwame", "Priya")
# Gives the milliseconds from a key press to the frame after the last change, in the page or in a component.
_STOPWATCH = """() => new Promise((resolve) => {
  let pressed, drawn;
  const watcher = new MutationObserver(() => requestAnimationFrame(() => (drawn = performance.now())));
  const roots = [document, ...[...document.querySelectorAll("*")].map((each) => each.shadowRoot).filter(Boolean)];
  for (const root of roots) watcher.observe(root, { subtree: true, childList: true, characterData: true });
  addEventListener("keydown", () => (pressed = performance.now()), { capture: true, once: true });
  const isWorking = () => document.querySelector('[data-test-script-state="running"], .scene[aria-busy="true"]');
  const timer = setInterval(() => {
    if (!(drawn > pressed) || isWorking() || performance.now() - drawn < 900) return;
    clearInterval(timer);
    watcher.disconnect();
    window.measured = drawn - pressed;
  }, 50);
  window.measured = 0;
  resolve();
})"""


def key_seconds(page: Any, slider: Any) -> list[float]:
    seconds = []
    for key in KEYS:
        slider.focus()
        page.evaluate(_STOPWATCH)
        page.keyboard.press(key)
        while not (milliseconds := page.evaluate("window.measured")):
            page.wait_for_timeout(100)
        seconds.append(milliseconds / 1000)
    return seconds


def change_of_d(visitor: Any, prefix: str, page: str, name: str) -> float:
    seconds = []
    for number in range(2):
        shown = visitor.open(f"{prefix}{page}?{urlencode({'tree': sentence(name, number)})}")
        slider = shown.locator(".st-key-param-d" if page == "decode" else ".st-key-start-trip").get_by_role("slider")
        seconds += key_seconds(shown, slider)
    return statistics.median(seconds)


def hiding_seconds(student: LiveVisitor) -> tuple[float, float]:
    """The first name warms both sides up."""
    native, live = [], []
    for name in NAMES:
        texts = {"tree": HIDDEN.format(name), "hide": "1"}
        began = time.perf_counter()
        PartWriter(inputs := Inputs("start", texts)).all(scene(inputs))
        native.append(time.perf_counter() - began)
        student.page.evaluate("texts => engine.ask({ page: 'start', texts }).then(() => {})", texts)
        live.append(time.perf_counter() - began - native[-1])
    return statistics.median(live[1:]), statistics.median(native[1:])


def watch_memory(peak: list[float], done: threading.Event) -> None:
    """Of the largest renderer, which holds the tab and its worker."""
    while not done.wait(0.2):
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if "--type=renderer" in " ".join(process.cmdline()):
                    peak[0] = max(peak[0], process.memory_info().rss / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    site = parser.parse_args().site
    peak, done = [0.0], threading.Event()
    with static_host(site) as host, sync_playwright() as playwright, tempfile.TemporaryDirectory() as data:

        def megabytes(paths: list[str]) -> str:
            files = (site / (urlsplit(path).path.strip("/") or "index.html") for path in set(paths))
            return f"{sum(file.stat().st_size for file in files if file.is_file()) / 1e6:.2f} MB"

        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        threading.Thread(target=watch_memory, args=(peak, done), daemon=True).start()
        student, live = LiveVisitor(browser), f"{host.origin}/#/"
        student.open(host.origin)
        before_engine = next(place for place, path in enumerate(host.asked) if path.endswith(".bin"))
        rows = [["fetched before the first example shows", megabytes(host.asked[:before_engine])]]
        student.open(f"{live}parse")
        student.until("navigator.serviceWorker.controller !== null")
        rows.append(["fetched for Parse", megabytes(host.asked)])
        for address in ("start?sentence=A+tired+nurse+fed+the+cat.", "encode?inside=noise", "compare?kernel=roles"):
            student.open(live + address)
        rows.append(["fetched for everything", megabytes(host.asked)])
        in_browser, native = hiding_seconds(student)
        rows.append(["hiding 10 words", f"{in_browser:.2f} s, {in_browser / native:.1f} times the native time"])
        cases = [(page, name) for page in ("start", "decode") for name in CHANGED_WORDS]
        ours = [change_of_d(student, live, *case) for case in cases]
        done.set()
        with running_server(data) as server:
            visitor = Visitor(browser, server)
            for (page, name), seconds in zip(cases, ours, strict=True):
                app = change_of_d(visitor, f"{server}/", page.replace("start", ""), name)
                rows.append([f"change of d on {page}, {name}", f"{seconds:.3f} s, {seconds / app:.2f} times the app's"])
    print_table(["Measure", "Result"], [*rows, ["the tab's peak memory", f"{peak[0]:.0f} MB"]])


if __name__ == "__main__":
    main()
