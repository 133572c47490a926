from playwright.sync_api import expect

from dtk_core import Encoder, decode, read_tree


def test_a_traced_decoding_is_a_working_player_with_no_server(browser):
    encoded = Encoder(1024).encode(read_tree("(S (NP (NN </script>&amp;)) (VP (VBD left)))"))
    assert decode(encoded, "cyk+")._repr_html_() is None
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content("".join(decode(encoded, name, trace=True)._repr_html_() for name in ("cyk+", "residual")))
        for frame in page.frames[1:]:
            expect(frame.locator(".viewport")).to_contain_text("</script>&amp;")
            finished = frame.locator(".player").get_attribute("data-position")
            frame.locator(".viewport").press("ArrowLeft")
            expect(frame.locator(".player")).not_to_have_attribute("data-position", finished)
        assert len(page.frames) == 3
        page.set_content(decode(encoded, "wordless", vocabulary=[*encoded.words, "sat"], trace=True)._repr_html_())
        expect(page.frames[1].locator(".stage")).to_contain_text("</script>&amp;")
