"""Small figures side by side, of which the visitor picks one."""

from collections.abc import Sequence
from typing import NamedTuple

from dtk_core.render.svg import Figure
from pages.shell.assets import component


class Card(NamedTuple):
    figure: Figure
    lines: Sequence[str]
    chosen: bool = False


_gallery = component("gallery")


def show_gallery(cards: Sequence[Card], key: str) -> int | None:
    """Returns the place of the card that was clicked just now, if any."""
    data = {"cards": tuple({"svg": card.figure.svg, "lines": card.lines, "chosen": card.chosen} for card in cards)}
    clicked = _gallery(key=key, data=data, on_clicked_change=lambda: None).get("clicked")
    return clicked if isinstance(clicked, int) and 0 <= clicked < len(cards) else None
