"""Whatever a visitor does, the screen is the one that its link gives a stranger, and no typed tree is lost."""

import random
from itertools import cycle

import pytest

from dtk_core.scenes.examples import EXAMPLES, GRAMMARS

SEED, STEPS = 1, 22
LINKS = [
    ("decode", {"tree": EXAMPLES["Short"], "d": 64, "view": "why"}),
    ("decode", {"d": 128, "view": "why"}),
    ("parse", {"cfg": list(GRAMMARS.values())[1]["grammar"], "words": list(GRAMMARS.values())[1]["words"]}),
    ("encode", {"inside": "nodes", "node": 3, "d": 256}),
    ("start", {"tree": EXAMPLES["A question"]}),
    ("compare", {"heads": "0:0", "kernel": "sptk"}),
]
# The hint tells of the control that was used last, which is no part of the state.
SCREEN = """() => {
  const main = document.querySelector('[data-testid="stMain"]');
  const hint = main.querySelector(".st-key-decode-hint")?.innerText ?? "";
  const boxes = [...main.querySelectorAll("input:not([type=file]), textarea")].map((box) => box.value);
  const inside = (host) => [...(host.shadowRoot?.querySelectorAll("svg") ?? [])].map((svg) => svg.textContent);
  const lines = main.innerText.replace(hint, "").split("\\n").filter(Boolean);
  return [document.title, ...lines, ...boxes, ...[...main.querySelectorAll("*")].flatMap(inside)];
}"""


class Walk:
    def __init__(self, visitor, seed):
        self.visitor, self.page, self.random = visitor, visitor.page, random.Random(seed)
        self.typed, self.entries_behind = [], -1
        self.links = cycle(self.random.sample(LINKS, len(LINKS)))

    def possible(self):
        has = {
            self.type_tree: ".st-key-line-tree input",
            self.break_tree: ".st-key-line-tree input",
            self.type_grammar: ".st-key-param-cfg textarea",
            self.upload: ".st-key-param-cfg textarea",
            self.apply: '[class*="st-key-to-top-diagnosis-fix"] button',
        }
        here = [action for action, selector in has.items() if self.page.locator(selector).count()]
        return [
            self.link,
            self.turn_page,
            self.turn_page,
            self.reload,
            *here,
            *[self.back] * 2 * (self.entries_behind > 0),
        ]

    def link(self):
        page, values = next(self.links)
        self.visitor.open(page, **values)
        self.entries_behind += 1

    def turn_page(self):
        others = [
            title for title in ("Start", "Parse", "Encode", "Decode", "Compare") if title not in self.page.title()
        ]
        self.visitor.go_to(self.random.choice(others))
        self.entries_behind += 1

    def reload(self):
        self.page.reload()

    def back(self):
        self.visitor.back()
        self.entries_behind -= 1

    def type_tree(self):
        self.typed.append(f"we rowed{len(self.typed)}")
        self.visitor.type_line("(S (NP (PRP {})) (VP (VBD {})))".format(*self.typed[-1].split()))

    def break_tree(self):
        self.visitor.type_line("(S (NP broken) (VP")

    def type_grammar(self):
        box = self.page.locator(".st-key-param-cfg textarea")
        box.fill(box.input_value() + self.random.choice(["\nNP -> 'owls'", "\nNP -> | |"]))
        box.press("Control+Enter")

    def upload(self):
        self.visitor.upload_grammar("S -> 'we' 'eat'")

    def apply(self):
        self.page.get_by_role("button", name="Apply").first.click()
        self.entries_behind += 1


@pytest.mark.model
def test_every_screen_is_that_of_its_link_and_no_typed_tree_is_lost(new_visitor):
    visitor, stranger = new_visitor(), new_visitor()
    walk, done = Walk(visitor, SEED), []
    walk.link()
    for _ in range(STEPS):
        untried = [action for action in walk.possible() if action.__name__ not in done]
        action = walk.random.choice(untried or walk.possible())
        done.append(action.__name__)
        before = visitor.page.evaluate(SCREEN)
        action()
        screen = visitor.idle().evaluate(SCREEN)
        assert action != walk.reload or screen == before, done
        if "Grammar: mine.cfg" not in screen:
            link = visitor.copy_link()
            visitor.page.keyboard.press("Escape")
            stranger.context.clear_cookies()
            assert screen == stranger.open(link).evaluate(SCREEN), done

    assert {"upload", "apply", "back", "reload", "break_tree"} <= set(done)
    page = visitor.open("encode")
    page.get_by_role("button", name="Examples").click()
    page.get_by_role("menuitem").first.wait_for()
    yours = page.get_by_role("menuitem").all_inner_texts()
    assert walk.typed and [words for words in walk.typed if not any(title.endswith(words) for title in yours)] == []
