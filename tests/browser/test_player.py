import re
from xml.etree import ElementTree

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from tests.browser.player_tools import Player, saved, serious_faults

PNG = b"\x89PNG"
HOSTILE = ["<script>alert`1`</script>", "**x**", "$a$", "10:30", "\\", "&lt;", "=1+1", "<b>", "\\N", "<!--"]
HOSTILE_TREE = "(<b> (**x** <script>alert`1`</script> $a$) (&lt; 10:30 \\ =1+1) (\\N <!--))"


def svg_texts(source):
    return {element.text for element in ElementTree.fromstring(source).iter("{http://www.w3.org/2000/svg}text")}


def test_stepping_playing_and_inspecting_never_ask_the_server(visitor):
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    player = Player(visitor.open("decode", decoder="cyk+"))
    player.is_at("")
    expect(player.root.locator('.answer[data-cell="1-7"] .label')).to_have_text("VP")
    before = len(sent)

    player.button("Go to the start").click()
    expect(player.root.locator(".cells > g:visible")).to_have_count(0)
    player.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
    player.is_at("at1-2")
    expect(player.root.locator(".cells > g:visible")).to_have_count(2)

    player.root.get_by_role("slider", name="Step").fill("15")
    player.is_at("at1-4")
    expect(player.root.locator(".words .lit text")).to_have_text(["saw", "the", "man"])
    sources = player.root.locator(".source").evaluate_all("cells => cells.map((cell) => cell.dataset.cell)")
    assert sources == ["1-2", "2-4"]
    expect(player.inspector.locator(".row.kept")).to_contain_text(["VP → VBD NP • PP"])
    player.inspector.locator(".row.filtered").first.click()
    expect(player.inspector).to_contain_text(re.compile(r"Dropped: its rule scores \S+, under the threshold of 0\.23"))

    player.from_view_menu().root.get_by_label("Speed").select_option("8")
    player.button("Play").click()
    player.is_at("")
    player.click_cell("2-4")
    player.press("Shift+ArrowDown", "g")
    player.is_at("open2-3_gold")
    expect(player.root.locator(".triangle .gold")).to_have_count(12)
    expect(player.root.locator(".triangle .gold.lost")).to_have_count(0)
    assert before and len(sent) == before


def test_the_algorithm_predicting_and_projecting(visitor):
    player = Player(visitor.open("decode", decoder="cyk", step="at1-3_code"))
    lit = player.root.locator('.code [aria-current="step"]')
    for line in ("for each span", "at each split", "drop A → B C", "score each new tree"):
        player.press("ArrowRight")
        expect(lit).to_contain_text(line)
    assert "step=at2-4_line4_code" in visitor.copy_link()

    player.press("p")
    expect(player.root.locator(".active .label")).to_have_text("?")
    expect(player.root.locator('.cells [data-cell="2-4"]')).to_be_hidden()
    player.button("NP").click()
    expect(player.inspector).to_contain_text("Right: NP ranks first")

    player.from_view_menu().button("Projector").click()
    expect(player.inspector).to_be_hidden()
    assert player.root.bounding_box()["width"] == visitor.page.evaluate("innerWidth")
    player.press("Escape")
    expect(player.inspector).to_be_visible()


def test_a_change_of_size_keeps_the_place_and_junk_opens_the_finished_chart(visitor):
    player = Player(visitor.open("decode", decoder="cyk", d=64, step="at9-2_open0-99_pass0x_line_<b>"))
    player.is_at("")
    player.press("g")
    expect(player.root.locator(".triangle .gold.lost").first).to_be_visible()
    player.press("Home", "ArrowRight")
    scores = player.inspector.inner_text()
    visitor.slide("d", "ArrowRight")
    expect(player.inspector).not_to_have_text(scores, use_inner_text=True)
    player.is_at("at0-1_gold")


def test_a_link_and_a_reload_open_on_the_candidate_in_question(visitor):
    page = visitor.open("decode", decoder="cyk+", d=2048, p=100, view="why")
    page.get_by_role("button", name="Show this cell in the chart").click()
    player = Player(page)
    chosen = player.inspector.locator('.row[aria-pressed="true"]')
    expect(player.root).to_have_attribute("data-position", re.compile("_lost_gold"))
    expect(chosen).to_have_class(re.compile("pruned|filtered"))
    visitor.idle()
    other = player.inspector.locator('.row.pruned[aria-pressed="false"]').first
    rule = other.get_attribute("title")
    other.click()
    page.wait_for_url(re.compile("_pick"))
    page.reload()
    expect(chosen).to_have_attribute("title", rule)


def test_the_residual_falls_pass_by_pass(visitor):
    player = Player(visitor.open("decode", decoder="residual", d=256))
    passes = player.root.get_by_role("group", name="Passes").get_by_role("button")
    expect(passes.last).to_contain_text("0 ✓")
    assert passes.count() > 2
    expect(player.caption).to_contain_text(re.compile("Added|Removed"))
    passes.nth(1).click()
    player.is_at("pass1")
    expect(player.root.locator('.answer[data-cell="0-7"]')).to_have_text("?")
    player.press("ArrowRight")
    player.is_at("pass2_start")


def test_hostile_labels_stay_text_in_every_drawing_and_export(visitor, tmp_path):
    page = visitor.open("decode", tree=HOSTILE_TREE, decoder="cyk+", clean=0)
    page.on("dialog", lambda dialog: visitor.faults.append("a label ran as a script"))
    player = Player(page)
    drawn = page.locator(".figure svg").first.locator("text")
    expect(drawn).to_have_count(len(HOSTILE))
    assert set(drawn.all_text_contents()) == set(HOSTILE)
    assert svg_texts(saved(page, page.get_by_label("Save gold tree as SVG"))) == set(HOSTILE)
    assert saved(page, page.get_by_label("Save gold tree as PNG")).startswith(PNG)
    assert rb"\$a\$" in saved(page, page.get_by_label("Save gold tree as LaTeX"))
    assert svg_texts(player.saved("Chart as SVG")) >= set(HOSTILE[1:])
    assert player.saved("Chart as PNG").startswith(PNG)

    player.press("Home", "ArrowRight", "ArrowRight")
    file = tmp_path / "player.html"
    file.write_bytes(player.saved("Player as offline HTML"))
    page.goto("about:blank")
    visitor.context.set_offline(True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    offline = Player(page)
    offline.is_at("at1-2")
    offline.from_view_menu().root.get_by_label("Speed").select_option("8")
    offline.button("Play").click()
    offline.is_at("")
    expect(offline.root.locator('.answer[data-cell="0-6"] .label')).to_have_text("<b>")
    assert offline.root.locator(".words title").first.text_content() == HOSTILE[0]
    assert offline.saved("Chart as PNG").startswith(PNG)
    assert serious_faults(page.locator("html")) == []
    assert requests == [file.as_uri()]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_no_serious_fault_and_nothing_spills(new_visitor, scheme, width):
    visitor = new_visitor(color_scheme=scheme, viewport={"width": width, "height": 720}, reduced_motion="reduce")
    player = Player(visitor.open("decode", decoder="cyk+", d=1024, step="at1-4_gold_code"))
    assert serious_faults(player.root) == []
    assert player.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    player.press("p")
    assert serious_faults(player.root) == []
    assert serious_faults(visitor.page.locator(".st-key-result-gold .stBidiComponent")) == []
