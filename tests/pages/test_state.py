"""What the store remembers for a new tab, and what it leaves to a link."""

import json

import pytest

from dtk_core.store.workspace import new_key
from pages.shell import keeping
from tests.pages.reading import link_of, text_of

MINE = "(S (NP mine) (VP stays))"


@pytest.fixture
def own_store(open_app, monkeypatch):
    """Every tab that the test opens is of one browser."""
    key = new_key()
    monkeypatch.setattr(keeping, "browser_key", lambda: key)
    return open_app("lessons").session_state["visit"].slots["workspace"]


def test_inputs_as_the_first_release_stored_them_start_a_new_tab(open_app, own_store):
    files = json.dumps([["mine.cfg", own_store.add_file(b"S -> NP VP\nNP -> 'mine'\nVP -> 'stays'")]])
    stored = {
        "tree": MINE, "hide": "1", "words": "mine stays", "method": "cyk+", "grammar": "file",
        "~files cfg-upload": files, "~files grammar-upload": files, "~files vector-upload": "[]",
        "~grammar is offered": "false", "~trees and nodes": '["", ""]',
        "@own trees": json.dumps([["mine stays", MINE, ""]]),
    }  # fmt: skip
    own_store.set_inputs(stored)
    start = open_app("start")
    assert start.text_input(key="line-tree").value == "mine stays"
    assert start.menu_button(key="menu-tree").options[-1].endswith("mine stays")
    assert "Grammar:** mine.cfg" in text_of(open_app("parse")) and "1 parse" in text_of(open_app("parse"))
    assert "The grammar allows 1 reading" in text_of(open_app("decode"))
    assert "mine" not in text_of(open_app("parse", words="we eat soup"))


def test_a_new_tab_forgets_what_described_a_tree_that_another_tab_replaced(open_app, own_store):
    own_store.set_inputs({"vector": "1", "fragment_root": "4"})
    open_app("encode", d=64).text_input(key="line-tree").set_value(MINE).run()
    assert not {"vector", "fragment_root"} & {*link_of(open_app("encode")), *link_of(open_app("decode"))}


def test_going_on_without_what_is_broken_is_asked_again_for_the_next_upload(open_app):
    def upload(name):
        uploader = next(each for each in app.file_uploader if each.key.startswith("run-upload-trees"))
        uploader.set_value([(name, f"{MINE}\n(S (NP {name})))".encode(), "text/plain")]).run()
        return app.toggle(key="param-run_skip_broken")

    app = open_app("errors", treebank="upload")
    upload("first").set_value(True).run()
    assert app.toggle(key="param-run_skip_broken").value and not upload("second").value
