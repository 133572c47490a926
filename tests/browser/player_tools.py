"""What the tests of the player, the drawings and the lessons share."""

from importlib import resources

from playwright.sync_api import expect

_SERIOUS_FAULTS = """async (element) => {
  const { violations } = await axe.run(element, { preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""


def serious_faults(locator):
    """What axe-core finds within an element."""
    if not locator.page.evaluate("'axe' in window"):
        locator.page.evaluate(resources.files("axe_playwright_python").joinpath("axe.min.js").read_text("utf-8"))
    return locator.evaluate(_SERIOUS_FAULTS)


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


class Player:
    def __init__(self, page):
        self.page = page
        self.root = page.get_by_role("group", name="Chart player")
        self.caption = self.root.locator(".caption")
        self.inspector = self.root.get_by_role("group", name="Inside the cell")
        self.root.locator(".triangle .grid").wait_for()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.root.get_by_role("application").press(key)

    def click_cell(self, span):
        self.root.locator(f'.cells [data-cell="{span}"]').click(force=True)

    def is_at(self, position):
        expect(self.root).to_have_attribute("data-position", position)

    def from_view_menu(self):
        self.root.get_by_text("View", exact=True).click()
        return self

    def saved(self, choice):
        self.root.get_by_text("Save", exact=True).click()
        return saved(self.page, self.button(choice))
