"""What our SVG figures share: the document around them, safe text, and a guess at how wide text is."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from dtk_core.render.palette import colour

FONT = "Helvetica, Arial, sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Figure:
    """An SVG document in light colours. Its classes let a page recolour it for the dark theme."""

    svg: str
    width: int
    height: int
    title: str = ""

    @staticmethod
    def of(body: str, width: float, height: float, title: str) -> "Figure":
        width, height = round(width), round(height)
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'font-family="{FONT}" fill="{colour("ink")}" role="img" aria-label="{xml_text(title)}">'
            f'<rect class="paper" width="{width}" height="{height}" fill="{colour("paper")}"/>'
        )
        return Figure(f"{opening}{body}</svg>", width, height, title)


def printable(text: str) -> str:
    """The text with a replacement mark for each character that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


def xml_text(text: str) -> str:
    return html.escape(printable(text))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def text_width(text: str, size: float) -> float:
    """A slight overestimate, as the server has no fonts to measure with."""
    return size * sum(map(_character_width, text))


@lru_cache(maxsize=4096)
def _character_width(character: str) -> float:
    if character in "iljtfrI.,:;'!|()[]- ":
        return 0.34
    if character in "mwMW@%" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.72 if character.isupper() else 0.58
