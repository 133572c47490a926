"""Records the README's animation from the real player. Needs Chromium and the development requirements.

python -m tools.make_animation
"""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from dtk_core.teaching.courses.reading import read_course
from dtk_core.teaching.site.building import site_files
from dtk_core.teaching.site.folder import write_site
from tests.browser.harness import CHROMIUM_FLAGS, find_chromium

TARGET = Path(__file__).resolve().parents[1] / "docs" / "pictures" / "player.gif"
COURSE = 'title = "Chart"\npage = "decode"\ngrid = { d = [], p = [] }\n[[steps]]\nset.step = "start"'
STEP_MILLISECONDS, EMPTY_MILLISECONDS, END_MILLISECONDS = 520, 90, 3000


def record(index: Path) -> list[tuple[Image.Image, int]]:
    """Each step's picture, and how long it stays up."""
    frames = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport={"width": 1060, "height": 660})
        page.goto(index.as_uri())
        player, filled = page.locator(".player .player"), 0
        while player.get_attribute("data-position"):
            player.get_by_role("button", name="Step forward").click()
            before, filled = filled, player.locator(".cells > :is(.filled, .dotted):visible").count()
            picture = Image.open(io.BytesIO(player.locator(".stage").screenshot())).convert("RGB")
            frames.append((picture, STEP_MILLISECONDS if filled > before else EMPTY_MILLISECONDS))
    return frames


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_site(site_files(read_course(COURSE)), Path(folder))
        frames = record(Path(folder) / "index.html")
    # The finished chart comes first, for viewers that show only one frame.
    pictures, times = zip((frames[-1][0], END_MILLISECONDS), *frames[:-1], strict=True)
    # One palette for all lets each frame hold only what has changed.
    palette = Image.fromarray(np.vstack(pictures)).quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(TARGET, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)


if __name__ == "__main__":
    main()
