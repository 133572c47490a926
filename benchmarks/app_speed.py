"""The app against an empty Streamlit app, in Chromium: time to the first page, and to redraw after a change of d.

python -m benchmarks.app_speed [--rounds N]
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from dtk_core.cli.console import print_table
from dtk_core.scenes.examples import EXAMPLES, FIRST_EXAMPLE
from tests.browser.harness import CHROMIUM_FLAGS, find_chromium, running_server

ROOT = Path(__file__).resolve().parents[1]
EMPTY_APP = """import streamlit as st
st.text(st.select_slider("d", [2**power for power in range(4, 17)], 8192, key="param-d"))
"""
# Every step is to a d that this sentence has not had, so no result comes from an earlier step's cache.
KEYS = ("ArrowLeft", "ArrowLeft", "ArrowLeft")
LOOKING_MILLISECONDS = 1500
CHANGED_WORDS = {"default example": "man", "25 words": "Monday"}

_FINISHED = "document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'"
_SHOWN = f"{_FINISHED} && document.querySelector('.st-key-copy-link, [data-testid=stText]')"
_SETTLED = f"{_FINISHED} && times.drawn > times.sent && performance.now() - times.drawn > 700 && times"
# Notes the key press, the request to the server, and the frame that follows the last change to the page.
_STOPWATCH = """
window.times = {};
addEventListener("keydown", () => (window.times = { pressed: performance.now() }), true);
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
  times.sent ??= performance.now();
  return send.call(this, message);
};
new MutationObserver(() => {
  requestAnimationFrame(() => setTimeout(() => (times.drawn = performance.now())));
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""

Timings = dict[str, list[float]]


def processor_seconds() -> dict[str, float]:
    """Unlike the clock, these hardly depend on what else the machine is doing."""
    seconds = {"server": 0.0, "browser": 0.0}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name() or "streamlit" in process.cmdline():
                seconds["browser" if "chrom" in process.name() else "server"] += sum(process.cpu_times()[:2])
    return seconds


@contextmanager
def processor_time(what: str, timings: Timings) -> Iterator[None]:
    before = processor_seconds()
    yield
    for who, seconds in processor_seconds().items():
        timings[f"{what}, processor time of the {who}"].append(seconds - before[who])


def measure(browser: Any, folder: Path, empty: bool, sentences: int, timings: Timings) -> None:
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.add_init_script(_STOPWATCH)
    script = folder / "empty.py" if empty else ROOT / "app.py"
    spent, began = sum(processor_seconds().values()), time.perf_counter()
    with running_server(
        folder, program=("streamlit", "run", str(script), "--server.headless=true", "--server.port")
    ) as url:
        page.goto(url)
        page.wait_for_function(_SHOWN)
        timings["first page, from launch"].append(time.perf_counter() - began)
        timings["first page, processor time"].append(sum(processor_seconds().values()) - spent)
        for name, number in product(CHANGED_WORDS, range(sentences)):
            page.goto(url if empty else f"{url}/decode?d=8192&tree={sentence(name, number)}")
            page.wait_for_function(_SHOWN)
            for key in KEYS:
                page.wait_for_timeout(LOOKING_MILLISECONDS)
                slider = page.locator(".st-key-param-d").get_by_role("slider")
                slider.focus()
                with processor_time(f"change of d, {name}", timings):
                    page.keyboard.press(key)
                    times = page.wait_for_function(_SETTLED, polling=100).json_value()
                for since, moment in (("key press", "pressed"), ("request", "sent")):
                    timings[f"change of d, {name}, from the {since}"].append((times["drawn"] - times[moment]) / 1000)
    context.close()


def sentence(name: str, number: int) -> str:
    """An example with one word changed, which makes it new to every cache."""
    tree, word = EXAMPLES["News, 25 words"] if name == "25 words" else FIRST_EXAMPLE, CHANGED_WORDS[name]
    return tree.replace(word, f"{word}{number}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="how often each server is started")
    parser.add_argument("--sentences", type=int, default=2, help="sentences in each round")
    options = parser.parse_args()
    empty: Timings = defaultdict(list)
    ours: Timings = defaultdict(list)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        (folder / "empty.py").write_text(EMPTY_APP, encoding="utf-8")
        shutil.copytree(ROOT / ".streamlit", folder / ".streamlit")
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        for _ in range(options.rounds):
            measure(browser, folder, True, options.sentences, empty)
            measure(browser, folder, False, options.sentences, ours)
    medians = [(what, statistics.median(empty[what]), statistics.median(ours[what])) for what in empty]
    rows = [(what, f"{bare:.3f}", f"{full:.3f}", f"{full / bare:.1f}") for what, bare, full in medians]
    print_table(["median", "empty app, s", "DTK Explorer, s", "ratio"], rows)


if __name__ == "__main__":
    main()
