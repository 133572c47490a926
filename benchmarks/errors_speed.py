"""The Errors page on a large stored run against an empty Streamlit app's rerun, in Chromium.

python -m benchmarks.errors_speed RUN-1.json RUN-2.json RUN-3.json [--rounds N]
"""

import argparse
import shutil
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.app_speed import ROOT, Timings, processor_time
from dtk_core.cli.console import print_table
from dtk_core.experiments.parser_errors.saved import read_parser_evaluation
from dtk_core.experiments.parser_errors.scoring import ParserEvaluation
from dtk_core.store.database import Store
from dtk_core.store.runs import add_run
from dtk_core.store.workspace import Workspace, new_key
from pages.shell.browser_key import COOKIE
from pages.views.errors.systems import OTHERS
from pages.views.runs.opened import ON_SHOW, OpenRun
from tests.browser.harness import CHROMIUM_FLAGS, find_chromium, running_server

EMPTY = "an empty app's rerun"
# A button, since a slider waits for more keys before it tells the server.
EMPTY_APP = """import time
import streamlit as st
st.button("Again")
st.text(time.time())
"""
LOOKING_MILLISECONDS = 1200
FEW = 20
"""A run this small shows what drawing the page costs, whatever it holds."""
# From a key press to the frame after `window.watched()` has changed.
_STOPWATCH = """
addEventListener("keydown", () => {
  const [pressed, before] = [performance.now(), window.watched?.()];
  const look = () => window.watched?.() === before
    ? requestAnimationFrame(look)
    : setTimeout(() => (window.taken = performance.now() - pressed));
  window.taken = undefined;
  if (window.watched) requestAnimationFrame(look);
}, true);
"""
_TREES, _RUN = "screenOnShow.part('.trees').drawn", "screenOnShow.data.run"


def press(page: Any, key: str, watched: str, what: str, timings: Timings) -> None:
    page.wait_for_timeout(LOOKING_MILLISECONDS)
    page.evaluate(f"() => {{ window.watched = () => {watched}; }}")
    with processor_time(what, timings):
        page.keyboard.press(key)
        timings[what].append(page.wait_for_function("window.taken", polling=100).json_value() / 1000)
        page.wait_for_timeout(LOOKING_MILLISECONDS / 2)
    page.evaluate("window.watched = undefined")


def rerun_empty_app(page: Any, rounds: int, timings: Timings) -> None:
    page.get_by_role("button", name="Again").focus()
    for _ in range(2 * rounds):
        press(page, "Enter", "document.querySelector('[data-testid=stText]').textContent", EMPTY, timings)


def review_runs(page: Any, rounds: int, timings: Timings) -> None:
    """Each round opens another copy of the run, so that nothing comes from a cache."""
    page.locator(".review .trees svg").first.wait_for()
    page.locator(".review").evaluate("(root) => { window.screenOnShow = root.review; }")
    for number in range(rounds):
        page.wait_for_timeout(LOOKING_MILLISECONDS * (5 if number == 0 else 1))
        for title, what in (("start", f"opening its first {FEW} sentences"), ("copy", "opening the run")):
            page.locator(".st-key-errors-head input").click()
            page.keyboard.type(f"{title} {number}")
            press(page, "Enter", _RUN, what, timings)
        step_through(page, "the next failure", 3, timings)


def compare_three(page: Any, rounds: int, timings: Timings) -> None:
    page.locator(".review .trees svg").first.wait_for()
    page.get_by_role("tab", name="Compare systems").click()
    page.locator(".subjects button").nth(4).wait_for(timeout=120_000)
    page.locator(".review").evaluate("(root) => { window.screenOnShow = root.review; }")
    step_through(page, "the next sentence of three systems", 3 * rounds, timings)


def step_through(page: Any, what: str, steps: int, timings: Timings) -> None:
    page.locator(".review .trees").focus()
    for _ in range(steps):
        press(page, "ArrowRight", _TREES, what, timings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs=3, help="the files of `dtk errors GOLD A B C -o run.json`")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    systems, key = [read_parser_evaluation(file.read_text("utf-8")).finish() for file in options.runs], new_key()
    evaluation, other_key = systems[0], new_key()
    start = ParserEvaluation(evaluation.sentences[:FEW], evaluation.predicted[:FEW], evaluation.sources).finish()
    timings: Timings = defaultdict(list)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        with closing(Store(folder)) as store:
            comparer = Workspace.of_key(store, other_key)
            *others, last = (OpenRun(add_run(comparer, each, f"system {at}")).key for at, each in enumerate(systems))
            chosen = OTHERS.as_values(others) | ON_SHOW.as_values(last)
            comparer.set_inputs({name: str(value) for name, value in chosen.items()})
            for number in range(options.rounds):
                add_run(Workspace.of_key(store, key), evaluation, f"copy {number}")
                add_run(Workspace.of_key(store, key), start, f"start {number}")
        (folder / "empty.py").write_text(EMPTY_APP, encoding="utf-8")
        shutil.copytree(ROOT / ".streamlit", folder / ".streamlit")
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        visits: list[tuple[Path, str, Callable[[Any, int, Timings], None]]] = [
            (folder / "empty.py", "", rerun_empty_app),
            (ROOT / "app.py", "/errors", review_runs),
            (ROOT / "app.py", "/errors", compare_three),
        ]
        for script, path, use in visits:
            program = ("streamlit", "run", str(script), "--server.headless=true", "--server.port")
            with running_server(folder, program=program) as url, closing(browser.new_context()) as context:
                context.add_cookies([{"name": COOKIE, "value": other_key if use is compare_three else key, "url": url}])
                page = context.new_page()
                page.add_init_script(_STOPWATCH)
                page.goto(url + path)
                use(page, options.rounds, timings)
    medians = {what: statistics.median(seconds) for what, seconds in timings.items()}
    rows = [
        (what, f"{seconds:.3f}", f"{seconds / max(medians[EMPTY + ''.join(what.partition(',')[1:])], 0.01):.1f}")
        for what, seconds in medians.items()
    ]
    print_table([f"median, with {len(evaluation.sentences):,} sentences", "seconds", "ratio"], rows)


if __name__ == "__main__":
    main()
