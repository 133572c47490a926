"""The app on the oldest and the newest Python. DTK_CHECK_PYTHONS lists interpreters that have its requirements."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Visitor, running_server

CHECKOUT = Path(__file__).resolve().parents[2]
PAGES = ("start", "parse", "encode", "decode", "compare", "sweep", "tasks", "lessons")


@pytest.mark.parametrize("python", [each for each in os.environ.get("DTK_CHECK_PYTHONS", "").split(os.pathsep) if each])
def test_the_app_stores_a_run_and_serves_every_page(python, browser, tmp_path):
    with running_server(tmp_path, {"PYTHONPATH": str(CHECKOUT)}, python=python) as address:
        visitor = Visitor(browser, address)
        page = visitor.open("errors", run_limit=2, run_max_words=9, run_d=64)
        expect(page.get_by_text("of 2 wrong")).to_be_visible()
        for name in PAGES:
            assert visitor.open(name).title().startswith(name.title())
        visitor.context.close()
    with closing(sqlite3.connect(tmp_path / "work.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM results").fetchone()[0] >= 2
    assert "Traceback" not in (tmp_path / "server.log").read_text(errors="replace")
