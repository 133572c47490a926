"""The player writes LaTeX by itself, and must write what the command does."""

import io
import zipfile
from xml.etree import ElementTree

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from tests.browser.player_tools import Player, saved
from tests.documents import BAKERY, SENTENCE

TREE = "(S (NP (NNS Owls)) (VP (VBP hunt) (NP (NNS voles)) (RB now)))"


def test_the_offline_player_saves_slides_and_the_page_a_worksheet(visitor, dtk, tmp_path):
    (tmp_path / "g").write_text(BAKERY, "utf-8")
    page = visitor.open("parse", cfg=BAKERY, words=SENTENCE, method="cyk+", step="table", parse_view="worksheet")
    expect(page.frame_locator("iframe").first.get_by_role("heading", level=3)).to_have_text(f"1. {SENTENCE}")
    dtk("worksheet", "-", "--grammar", tmp_path / "g", "-o", tmp_path / "s.tex", stdin=SENTENCE)
    assert saved(page, page.get_by_role("button", name="Answer key as LaTeX")) == (tmp_path / "s-key.tex").read_bytes()

    (tmp_path / "player.html").write_bytes(Player(page).saved("Player as offline HTML"))
    page.goto("about:blank")
    visitor.context.set_offline(True)
    page.goto((tmp_path / "player.html").as_uri())
    player, flags = Player(page), ["--grammar", tmp_path / "g", "--method", "cyk+", "--format", "latex"]
    for choice, more in {
        "Steps as Beamer overlays": ["--steps"],
        "Chart as LaTeX": ["--as", "chart"],
        "Tree as LaTeX": [],
    }.items():
        assert player.saved(choice).decode() == dtk("draw", SENTENCE, *flags, *more).out
    assert SENTENCE.split()[-1] in ElementTree.fromstring(player.saved("Tree as SVG")).itertext()
    with zipfile.ZipFile(io.BytesIO(player.saved("Steps as numbered frames"))) as frames:
        assert frames.namelist() == [f"step-{number:03}.svg" for number in range(1, 24)]
        assert "“die Torte”: NP → Det N" in ElementTree.fromstring(frames.read("step-010.svg")).itertext()


def test_a_decoders_slides_are_the_commands(visitor, dtk):
    page = visitor.open("decode", tree=TREE, grammar="typed", rules=TREE)
    expected = dtk("draw", TREE, "--steps", "--layout", "triangle", "--format", "latex").out
    assert Player(page).saved("Steps as Beamer overlays").decode() == expected
