"""`dtk pack --live`: the engine in the browser."""

import json
import random
import re
import shutil
from base64 import b64decode
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from dtk_core import read_trees
from dtk_core.scenes.table import PARAMETERS
from dtk_core.teaching.courses.reading import read_course
from dtk_core.teaching.live.engine import Engine
from dtk_core.teaching.site.building import site_files
from dtk_core.teaching.site.folder import write_site
from tests.browser.harness import free_port
from tests.browser.live_tools import LiveVisitor, static_host
from tests.treebank import toy_text

pytestmark = pytest.mark.model
COURSE = (
    'title = "Week 3"\n[[lessons]]\ntitle = "Sizes"\n[[lessons.steps]]\npage = "decode"\ngrid = { d = [64], p = [] }'
)
PCFG = "S -> NP VP [1]\nNP -> 'cats' [0.6] | 'fish' [0.4]\nVP -> V NP [1]\nV -> 'eat' [1]"
OWN_TREE = "(S (NP (PRP we)) (VP (VBD rowed) (NP (NN home))))"
FLOAT_COLUMNS = ("noise", "ruleScore", "score", "threshold")
NUMBER = re.compile(r"[-−]?\d+(?:\.\d+)?(?:e[-+]?\d+)?%?")
# Streamlit loads each component's script from a blob, in no fixed order. This holds tab.js until link.js has run.
TAB_SCRIPT_COMES_LAST = """window.Blob = class extends Blob {
  constructor(parts, options) {
    const hold = "while (!window.dtkPlace) await new Promise(requestAnimationFrame);" +
      "sessionStorage.wasTabScriptHeld = true;";
    super(location.hash && String(parts).includes("function watchTyping") ? [hold, ...parts] : parts, options);
  }
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    write_site(site_files(read_course(COURSE), is_live=True), folder / "class" / "week")
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with static_host(folder) as host:
        yield f"{host.origin}/class/week/"


@pytest.fixture
def new_student(browser):
    students = []
    yield lambda **options: students.append(LiveVisitor(browser, **options)) or students[-1]
    for each in students:
        each.context.close()
        assert not each.faults


@pytest.fixture(scope="module")
def student(browser, site):
    """One for several tests, as the engine takes seconds to start."""
    student = LiveVisitor(browser)
    student.open(f"{site}#/parse")
    yield student
    student.context.close()
    assert not student.faults
    assert all(url.removeprefix("blob:").startswith(site.removesuffix("/class/week/")) for url in student.requests)


def whole_demo(student, sentence, word):
    page = student.page
    student.go_to("Start")
    student.type("line-tree", sentence)
    verdict, slider = page.locator(".round_trip").get_by_role("status"), page.get_by_role("slider")
    expect(page.locator(".round_trip svg").first).to_contain_text(word)
    slider.press("Home")
    expect(verdict).not_to_contain_text("The same tree")
    slider.press("End")
    expect(verdict).to_contain_text("The same tree")
    student.press("Hide the sentence")
    expect(page.locator(".wordless svg").first).to_contain_text(word)
    assert word not in page.url
    student.press("Show the sentence")

    student.go_to("Parse")
    student.type("param-cfg", PCFG)
    student.type("param-words", "cats eat fish")
    expect(page.locator(".dtk-verdict")).to_contain_text("0.24")

    student.go_to("Compare")
    student.type("line-tree_b", sentence)
    expect(page.locator(".st-key-compare-scores")).to_contain_text(re.compile(r"CSPTK\D*1\.000"))
    student.type("line-tree_b", "A tired nurse fed the cat.")
    expect(page.locator(".st-key-compare-trees")).to_contain_text("nurse")


def test_a_phone_does_the_whole_demo_then_again_offline_and_gets_a_new_packing(new_student, folder, tmp_path):
    shutil.copytree(folder / "class", tmp_path / "class")
    student, port = new_student(viewport={"width": 390, "height": 780}, has_touch=True), free_port()
    with static_host(tmp_path, port) as host:
        page = student.open(f"{host.origin}/class/week/#/parse")
        packs = page.evaluate("COURSE.engine")
        assert not [each for each in packs["model"] + packs["plots"] if each["path"] in "".join(host.asked)]
        whole_demo(student, "The old farmer sold a goat.", "farmer")
        student.until("navigator.serviceWorker.controller !== null")
        assert not re.search("farmer|nurse|cats", "".join(host.asked))
    page.reload()
    student.idle()
    whole_demo(student, "My sister painted the fence.", "sister")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    for name in ("index.html", "site.js", "offline.js"):
        file, stamp = tmp_path / "class" / "week" / name, page.evaluate("document.scripts[0].src.split('?')[1]")
        file.write_text(file.read_text("utf-8").replace("Week 3", "Week 4").replace(stamp, "0" * 16), "utf-8")
    with static_host(tmp_path, port):
        page.reload()
        expect(page).to_have_title("Compare · Week 4")
        student.until(f"caches.match('site.js?{stamp}').then((old) => !old)")
    page.reload()
    expect(page).to_have_title("Compare · Week 4")


def seeded_states():
    chance, trees = random.Random(0), [str(tree) for tree in read_trees(toy_text(30)) if tree.width < 12]

    def with_trees(**texts):
        return {"tree": chance.choice(trees), "tree_b": chance.choice(trees), **texts}

    def options(page, name):
        return PARAMETERS[page][name].options

    yield "start", with_trees()
    yield "start", with_trees(hide="1")
    yield "start", {"sentence": "Some children watched the boats."}
    yield "start", {"tree": "(S (NP we)"}
    for view in options("parse", "parse_view"):
        yield "parse", {"cfg": PCFG, "words": "fish eat cats", "parse_view": view}
    yield "parse", {"cfg": "S -> S S [0.4] | 'a' [0.6]", "words": "a " * 24, "method": "cyk+"}
    for view in options("encode", "inside"):
        yield "encode", with_trees(inside=view, d="1024", seed=str(chance.randrange(2**31)))
    for decoder in options("decode", "decoder"):
        yield "decode", with_trees(decoder=decoder, d="2048", seed=str(chance.randrange(99)))
    for view in ("why", "all", "two", "vector"):
        yield "decode", with_trees(view=view, d="64" if view == "why" else "1024", noise="0.2" * (view == "all") or "0")
    for kernel in options("compare", "kernel"):
        yield "compare", with_trees(kernel=kernel)
    yield "compare", with_trees(compare_view="rank", kernel="ptk")


def unpacked(value, name=""):
    """With the JSON and the arrays of numbers that travel as text."""
    if isinstance(value, dict) and "ruleScore" in value:
        columns = {key: np.frombuffer(b64decode(value[key]), "<f4").astype(float) for key in FLOAT_COLUMNS}
        return value | {key: [f"{each:.3f}" for each in column] for key, column in columns.items()}
    if isinstance(value, dict):
        return {key: unpacked(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [unpacked(each) for each in value]
    if name == "payload":
        return unpacked(json.loads(value))
    if name in ("shades", "residual"):
        return [f"{each / 100:.2f}" for each in np.frombuffer(b64decode(value), np.int8).tolist()]
    return value


def flattened(answer):
    return json.dumps([answer["link"], *(unpacked(json.loads(each)) for each in answer["shared"])], ensure_ascii=False)


@pytest.mark.parametrize(("page", "texts"), list(seeded_states()))
def test_the_workers_scene_is_the_native_one_within_rounding(student, tmp_path, page, texts):
    request = {"page": page, "texts": texts, "open": ["More settings"]}
    student.page.evaluate("engine.start()")
    theirs = flattened(student.page.evaluate("request => engine.ask(request)", request))
    whole = json.dumps(request | {"fetched": {"model": "", "plots": ""}, "yours": {}})
    ours = flattened(json.loads(Engine(tmp_path, lambda: True, print).answer(whole)))
    assert NUMBER.split(theirs) == NUMBER.split(ours)
    # The language model counts in 8 bits, and rounds differently on each processor.
    least = 0.01 if page == "compare" else 1e-5
    for one, other in zip(NUMBER.findall(theirs), NUMBER.findall(ours), strict=True):
        last_digit = 10.0 ** -len(other.rstrip("%").partition(".")[2]) if re.search("[.%]", other) else 0
        one, other = (float(each.rstrip("%").replace("−", "-")) for each in (one, other))
        assert one == pytest.approx(other, rel=1e-3, abs=max(1.01 * last_digit, least))


def test_the_editor_a_what_if_back_reload_and_yours(student, site):
    page = student.open(f"{site}#/decode?{urlencode({'tree': OWN_TREE, 'd': 32, 'view': 'why'})}")
    expect(page.locator(".dtk-verdict").first).to_contain_text("Not")
    student.press("Apply")
    expect(page.locator(".dtk-verdict").first).to_contain_text("✓ Exact")
    page.go_back()
    expect(student.idle().locator(".dtk-verdict").first).to_contain_text("32 numbers")
    student.press("Edit tree")
    student.type("brackets-tree", OWN_TREE.replace("home", "north"))
    page.locator(".editor svg").get_by_text("north").click()
    page.locator(".editor").get_by_role("button", name="Rename").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("south\n")
    expect(page.locator(".st-key-brackets-tree textarea")).to_have_value(re.compile("south"))
    student.press("Undo")
    student.idle().reload()
    expect(student.idle().locator(".st-key-line-tree input")).to_have_value("we rowed north")
    student.open(f"{site}#/encode?d=64")
    page.get_by_label("Examples").select_option(label=page.get_by_text(re.compile("Yours.*north")).text_content())
    expect(student.idle().locator(".st-key-line-tree input")).to_have_value("we rowed north")


def test_files_are_saved_opened_kept_over_a_reload_and_removed(student, site, tmp_path):
    page = student.open(f"{site}#/decode?{urlencode({'tree': OWN_TREE, 'view': 'vector', 'decoder': 'residual'})}")
    with page.expect_download() as download:
        page.locator('[data-key^="download"][data-key$=".npz"]').first.click()
    download.value.save_as(tmp_path / "mine.npz")
    student.type("line-tree", "(S (NP (PRP you)) (VP (VBD slept)))")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "mine.npz")
    student.idle().reload()
    expect(student.idle().get_by_role("group", name="Chart player")).to_contain_text("rowed")
    expect(student.press("Vector file").get_by_text("In use: mine.npz")).to_be_visible()
    student.press("Remove")
    assert page.evaluate("uploads((store) => store.count())") == 0


def test_newer_input_replaces_a_long_search(student, site):
    page = student.open(f"{site}#/decode?decoder=wordless&d=1024")
    answers = int(page.locator(".scene").get_attribute("data-answers"))
    box = page.locator(".st-key-line-tree input")
    box.fill(f"(S {' '.join(f'(NP (DT the) (NN zq{number}x))' for number in range(24))})")
    box.press("Enter")
    student.until("exhibit.texts.tree?.includes('zq1x')")
    student.type("line-tree", OWN_TREE)
    expect(page.locator(".wordless svg").first).to_contain_text("rowed")
    assert int(page.locator(".scene").get_attribute("data-answers")) == answers + 1


def test_the_site_and_the_app_open_each_others_links(student, site, visitor):
    values = {"tree": OWN_TREE, "d": "64", "decoder": "cyk"}
    verdict = visitor.open("decode", **values).locator(".dtk-verdict").first.text_content()
    page = student.open(visitor.copy_link().replace(f"{visitor.server}/", site))
    expect(page.locator(".dtk-verdict").first).to_have_text(verdict)
    student.press("Copy link")
    link = page.get_by_label("Link to this page").input_value()
    page.keyboard.press("Escape")
    assert values.items() <= dict(parse_qsl(link.partition("?")[2])).items()
    visitor.open("parse")
    visitor.page.add_init_script(TAB_SCRIPT_COMES_LAST)
    visitor.page.goto(link.replace(site, f"{visitor.server}/"))
    expect(visitor.page.locator(".dtk-verdict").first).to_have_text(verdict)
    assert visitor.page.evaluate("sessionStorage.wasTabScriptHeld")


def test_typing_before_the_engine_has_come_waits_its_turn(new_student, site):
    student, held = new_student(service_workers="block"), []
    student.context.route("**/*.bin", lambda route: held.append(route))
    page = student.page
    page.goto(f"{site}#sizes/1")
    expect(page.locator(".dtk-verdict")).to_contain_text("✓ Exact")
    page.locator(".st-key-line-tree input").fill(OWN_TREE)
    page.keyboard.press("Enter")
    expect(page.locator(".engine")).not_to_contain_text("could not")
    student.until("exhibit.actions.length === 1")
    while len(held) < page.evaluate("COURSE.engine.core.length"):
        page.wait_for_timeout(50)
    for route in held:
        route.continue_()
    expect(student.idle().locator(".component.player").get_by_role("group", name="Chart player")).to_contain_text(
        "rowed"
    )


@pytest.mark.parametrize("fault", ["this is a folder", "is missing or cut off", "ran out of memory"])
def test_without_an_engine_the_packed_stops_work_and_one_line_says_why(new_student, student, site, folder, fault):
    if "memory" in fault:
        page = student.open(f"{site}#sizes/1")
        page.evaluate("engine.call('write', { name: 'huge', bytes: 2 ** 50 }).catch(() => {})")
        page.get_by_label("Vector size (d)").press("ArrowLeft")
    else:
        student = new_student(service_workers="block")
        student.context.route("**/*.bin", lambda route: route.fulfill(status=404))
        page = student.open(f"{(folder / 'class/week/index.html').as_uri() if 'folder' in fault else site}#sizes/1")
    expect(page.locator(".engine")).to_contain_text(fault)
    student.idle().get_by_label("Vector size (d)").press("Home")
    expect(page.locator(".dtk-verdict")).to_contain_text("64 numbers")


def test_a_link_outlasts_an_engine_that_could_not_load(new_student, site):
    student = new_student(service_workers="block")
    student.context.route("**/*.bin", lambda route: route.abort())
    page = student.open(f"{site}#/decode?{urlencode({'tree': OWN_TREE})}")
    expect(page.locator(".engine")).to_contain_text("could not load")
    page.reload()
    assert "rowed" in student.idle().url
    assert page.evaluate("history.state?.texts.tree ?? 'the link'") in (OWN_TREE, "the link")
