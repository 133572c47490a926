import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from dtk_core import Tree
from tests.browser.harness import CLASSROOM_HOST
from tests.browser.player_tools import Player, saved, serious_faults

TYPED = "(S (NP (DT the) (NN owl)) (VP (VBD saw) (NP (DT a) (JJ small) (NN vole))))"
HOSTILE = [
    "<script>window.hit=1</script>", "<img/src=//outside.test/x>", "**x**", "$a$", "10:30", "\\", "&lt;", "=1+1",
    ":smile:", ":red[x]", ":material/home:", "a->b", "--", "www.outside.test", "`c`", "![i][j]",
]  # fmt: skip


def verdict(page):
    return page.locator(".st-key-decode-verdict .dtk-verdict")


def line(page):
    return page.get_by_label("Type a sentence or a bracketed tree")


def test_type_play_step_open_a_cell_then_lower_d_and_ask_why(visitor):
    page = visitor.open("decode")
    visitor.type_line(TYPED)
    expect(line(page)).to_have_value("the owl saw a small vole")
    expect(verdict(page)).to_contain_text("✓ Exact")
    player = Player(page)
    for part in (line(page), verdict(page), player.root.get_by_role("application")):
        expect(part).to_be_in_viewport(ratio=0.99)

    player.root.locator("button.play").click()
    expect(player.root).to_have_attribute("data-position", re.compile("^at"))
    player.press("Home", "ArrowRight", "ArrowRight")
    player.is_at("at1-2")
    player.press("End")
    player.click_cell("3-6")
    expect(player.inspector).to_contain_text("NP → DT JJ NN")
    expect(page.locator(".figure svg")).to_have_count(2)

    visitor.slide("d", "ArrowLeft", 7)
    expect(verdict(page)).to_contain_text("✗ Not")
    assert "&d=64&" in visitor.copy_link()
    page.get_by_role("button", name="Why it failed").click()
    page.get_by_role("button", name="Show this cell in the chart").click()
    expect(player.root).to_have_attribute("data-position", re.compile(r"^at\d+-\d+_\w*gold"))
    expect(verdict(page)).to_be_in_viewport()
    visitor.idle()
    for ours in (".st-key-decode-verdict", ".st-key-copy-link"):
        assert serious_faults(page.locator(ours)) == []


def test_the_editor_draws_while_one_types_and_points_at_a_fault(visitor):
    page = visitor.open("decode", edit=1, view="vector")
    editor = page.get_by_label("The tree as brackets")
    editor.fill("(S (NP moths) (VP flutter))")
    expect(page.locator(".st-key-drawing-tree")).to_contain_text("flutter")
    editor.press_sequentially(")")
    expect(page.locator(".dtk-place mark")).to_have_text(")")
    expect(editor).to_have_value("(S (NP moths) (VP flutter)))")
    expect(Player(page).root).to_contain_text("flutter")


@pytest.mark.model
def test_a_typed_sentence_is_parsed_encoded_and_decoded(visitor):
    page = visitor.open("decode", view="vector")
    visitor.type_line("The children didn't like the soup.")
    expect(page.get_by_text("parser's guess")).to_be_visible()
    expect(Player(page).root).to_contain_text("soup")
    expect(verdict(page)).to_contain_text("✓ Exact")
    assert "tree=(S" in visitor.copy_link()


def test_a_link_copied_over_plain_http_restores_everything_on_a_cold_server(new_visitor, server, cold_server):
    teacher, student = new_visitor(), new_visitor()
    classroom = server.replace("127.0.0.1", CLASSROOM_HOST)
    page = teacher.open(
        f"{classroom}/decode", tree=TYPED, sentence="the owl saw a small vole", guess=1, lam=0.55, seed=5
    )
    assert page.evaluate("navigator.clipboard") is None
    teacher.slide("d", "ArrowLeft", 2)
    Player(page).press("Home", *["ArrowRight"] * 7)
    link = teacher.copy_link()
    expect(page.get_by_text("Copied.")).to_be_visible()

    other = student.open(link.replace(classroom, cold_server))
    Player(other).is_at(Player(page).root.get_attribute("data-position"))
    assert Player(other).inspector.inner_text() == Player(page).inspector.inner_text()
    assert verdict(other).inner_text() == verdict(page).inner_text()
    assert parse_qs(urlsplit(student.copy_link()).query) == parse_qs(urlsplit(link).query)
    assert "d=2048" in link


def test_input_follows_its_visitor_and_nobody_else(new_visitor):
    ann, bob = new_visitor(), new_visitor()
    ann.open("decode", tree="(S (NP first) (VP words))", view="vector")
    ann.type_line("(S (NP private) (VP thoughts))")
    expect(line(bob.open("decode", view="vector"))).to_have_value("I saw the man with the telescope")
    assert "private" not in bob.page.content() + bob.copy_link()
    ann.slide("d", "ArrowLeft")
    expect(line(ann.go_to("Encode"))).to_have_value("private thoughts")
    expect(line(ann.go_to("Decode"))).to_have_value("private thoughts")
    expect(ann.page.locator(".st-key-param-d")).to_contain_text("4096")
    ann.page.reload()
    expect(line(ann.idle())).to_have_value("private thoughts")


def test_hostile_labels_and_words_stay_text(visitor):

    page = visitor.open("decode", grammar="builtin", view="why")
    for texts in (HOSTILE[:8], HOSTILE[8:]):
        visitor.type_line(str(Tree("S", [Tree(text, [text]) for text in texts])))
        warning = page.get_by_test_id("stAlert").filter(has_text=texts[-1])
        shown = warning.inner_text().replace("\u2060", "")
        assert [text for text in texts if f"the tag {text}" not in shown] == []
        assert warning.locator("a, img, strong, code, .katex").count() == 0
        expect(line(page)).to_have_value(" ".join(texts))
    assert page.evaluate("window.hit") is None


def test_a_downloaded_vector_decodes_without_its_tree(visitor):
    page = visitor.open("decode", tree=TYPED, view="vector")
    data = saved(page, page.get_by_role("button", name="Download the vector"))
    visitor.type_line("(S (NP something) (VP else))")
    page.locator("input[type=file]").set_input_files({"name": "v.npz", "mimeType": "application/zip", "buffer": data})
    expect(page.get_by_text("which holds no tree")).to_be_visible()
    expect(verdict(page)).to_contain_text("✓ Verified")
    expect(page.locator(".figure svg")).to_contain_text("vole")


def test_an_uploaded_treebank_becomes_the_grammar(visitor):
    page = visitor.open("decode", tree="(F (SN io) (SV dormo))", grammar="file", view="vector")
    page.get_by_role("button", name="Grammar:").click()
    treebank = {"name": "mine.mrg", "mimeType": "text/plain", "buffer": "(F (SN lui) (SV canterà))".encode("utf-16")}
    verdict(page).evaluate("element => (window.verdictRow = element.closest('.stHorizontalBlock'))")
    page.locator(".st-key-grammar-upload input").set_input_files(treebank)
    expect(page.get_by_text("In use: mine.mrg. Phrase rules: 1.")).to_be_visible()
    expect(verdict(page)).to_contain_text("✓ Exact")
    visitor.idle()
    assert page.evaluate("verdictRow.isConnected"), "the verdict was drawn anew when the warnings above it went"
