"""A packed site, with the network off."""

import re

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from dtk_core.teaching.courses.reading import read_course
from dtk_core.teaching.site.building import example_course, site_files
from dtk_core.teaching.site.folder import write_site
from tests.browser.live_tools import static_host
from tests.browser.player_tools import Player, saved, serious_faults

HOSTILE = "<img/src=x/onerror=alert.call></script>"


@pytest.fixture(scope="module")
def example_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site(site_files(example_course()), folder)
    return folder


@pytest.fixture
def new_page(browser):
    contexts, faults = [], []

    def make(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.requests = []
        page.on("request", lambda request: page.requests.append(request.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: faults.append("a text ran as a script"))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address)
        page.wait_for_selector("main[data-shown]")
        return page

    yield make
    for context in contexts:
        context.close()
    assert not faults


def go(page, address):
    page.evaluate("address => (location.hash = address)", address)
    page.wait_for_selector(f'main[data-shown="{address}"]')


@pytest.mark.model
def test_walk_the_whole_site_on_a_phone(new_page, example_site):
    assert sum(file.stat().st_size for file in example_site.rglob("*")) < 25e6
    page = new_page((example_site / "index.html").as_uri(), offline=True, viewport={"width": 390, "height": 780})
    expect(page.get_by_role("status")).to_have_text("✓ The same tree")
    assert len([url for url in page.requests if "/data/" in url]) <= 3
    for lesson in example_course().lessons:
        page.get_by_role("link", name=lesson.steps[0].title or lesson.title).click()
        for number, step in enumerate(lesson.steps, 1):
            page.wait_for_selector(f'main[data-shown="#{lesson.name}/{number}"]')
            assert page.get_by_role("alert").count() == 0
            assert page.locator(".scene svg").count() > 0
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (lesson.name, number)
            if "step" in step.values:
                Player(page).is_at(step.values["step"])
            page.locator(".step .primary").dispatch_event("click")
    assert all(url.startswith(("file:", "blob:")) for url in page.requests)


@pytest.mark.model
def test_d_and_p_move_and_clicks_work(new_page, example_site):
    page = new_page((example_site / "index.html").as_uri() + "#size-and-filter/2", offline=True)
    verdict, player = page.locator(".dtk-verdict"), Player(page)
    expect(verdict).to_contain_text("✓ Exact")
    for _ in range(2):
        page.get_by_label("Vector size (d)").press("ArrowLeft")
    expect(verdict).to_contain_text("✗ Not exact")
    page.get_by_label("Rule filter (p)").press("ArrowRight")
    expect(verdict).to_contain_text("came back from 256 numbers")
    player.is_at("at1-7")
    expect(player.inspector).to_contain_text("VP → VBD NP")
    expect(page).to_have_url(re.compile(r"\?d=256&p=4$"))
    page.reload()
    expect(verdict).to_contain_text("came back from 256 numbers")
    assert b"mountOffline" in Player(page).saved("Player as offline HTML")
    assert not re.search("make run|127.0.0.1|need the app", page.locator("body").inner_html())
    assert serious_faults(page.locator("body")) == []

    go(page, "#cky/2")
    player.button("NP").click()
    player.button("Check").click()
    expect(player.inspector).to_contain_text("Right")

    go(page, "#kernels/5")
    calculation = page.locator(".st-key-compare-calculation")
    expect(calculation).to_contain_text("(σ) = 0.525")
    page.get_by_role("button", name=re.compile("river::n ~ savings::n")).click()
    expect(calculation.locator("option:checked")).to_have_text([re.compile("river::n"), re.compile("savings::n")])
    page.get_by_role("group", name="Tree of “river bank”").locator('[data-index="4"]').first.click()
    expect(calculation.locator("option:checked")).to_have_text([re.compile("bank::n")] * 2)
    assert b"<svg" in saved(page, page.get_by_label("Save tree a as SVG"))


def test_a_course_on_a_static_host_keeps_its_text_as_text(new_page, tmp_path):
    course = f"""title = '{HOSTILE}'
        app = 'https://app.test'
        [[steps]]
        text = '**Bold** {HOSTILE} ![a picture](http://elsewhere.test/x.png) [a link](javascript:alert(1))'
        page = 'decode'
        set.tree = '(S (A {HOSTILE}) (B b))'
        grid = {{ d = [], p = [] }}
        [[steps]]
        page = 'errors'"""
    write_site(site_files(read_course(course)), tmp_path / "week")
    with static_host(tmp_path) as host:
        origin = host.origin
        page = new_page(f"{origin}/week/")
        expect(page.locator(".step .words")).to_contain_text(f"{HOSTILE}, 1 of 2. Bold {HOSTILE}")
        expect(page.locator(".figure svg").first).to_contain_text(HOSTILE)
        assert page.locator("main img, a[href^=javascript]").count() == 0
        assert page.get_by_text("open this example").get_attribute("href").startswith("https://app.test/decode?tree=")
        page.get_by_role("link", name="Next").click()
        expect(page.get_by_text("on the Errors page, which only the app has")).to_be_visible()
        assert all(url.removeprefix("blob:").startswith(origin) for url in page.requests)
