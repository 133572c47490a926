import os
from pathlib import Path

import pytest

from tests.browser.harness import CHROMIUM_FLAGS, PATIENCE_SECONDS, Visitor, find_chromium, running_server


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


def _cannot_run(reason):
    (pytest.fail if os.environ.get("DTK_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    program = find_chromium()
    if program is None:
        _cannot_run("no Chromium was found: put it on PATH, or name it in DTK_CHROMIUM")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        _cannot_run("Playwright is not installed: pip install playwright")
    expect.set_options(timeout=PATIENCE_SECONDS * 500)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def cold_server(browser, tmp_path):
    """A server that nobody has visited, and that has no language model: visitor.open(f"{cold_server}/decode")."""
    offline = {
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": str(tmp_path / "no-models"),
        "HF_HUB_CACHE": str(tmp_path / "no-models"),
    }
    with running_server(tmp_path, offline) as address:
        yield address


@pytest.fixture
def new_visitor(browser, server):
    """Makes visitors, with Playwright's context options: new_visitor(color_scheme="dark")."""
    visitors = []

    def make(**context_options):
        visitors.append(Visitor(browser, server, **context_options))
        return visitors[-1]

    yield make
    try:
        for each in visitors:
            if not each.page.is_closed():
                each.check()
    finally:
        for each in visitors:
            each.context.close()


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
