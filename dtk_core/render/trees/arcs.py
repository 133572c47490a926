"""A dependency tree as arcs over its sentence."""

from collections.abc import Mapping
from itertools import accumulate, pairwise

from dtk_core.render.palette import colour
from dtk_core.render.svg import Figure, text_width, xml_text
from dtk_core.trees.dependencies.tokens import ROOT, Tokens

_WORD, _SMALL, _GAP, _LEVEL, _MARGIN, _CORNER = 15, 12, 12, 22, 8, 9


def arcs_svg(tokens: Tokens, tones: Mapping[int, str] | None = None, title: str = "", with_arcs: bool = True) -> Figure:
    """`tones` colours the arcs that lead to these words. A word that is its own head gets no arc."""
    centres, width = _centres(tokens)
    levels = _levels(tokens)
    floor = _MARGIN + _SMALL + _LEVEL * max(levels) if with_arcs else 0
    parts = []
    for place, (token, x) in enumerate(zip(tokens, centres, strict=True)):
        tone = (tones or {}).get(place, "grey")
        top = floor - _LEVEL * levels[place]
        if token.head == ROOT:
            path, middle = f"M{x:.1f} {top}V{floor - 5}", x
        else:
            way = 1 if place > token.head else -1
            # An arc leaves its head off centre, the more so the lower it is, so that it clears those above.
            start = centres[token.head] + way * (4 + 8 / levels[place])
            bend, middle = way * _CORNER, (start + x) / 2
            path = (
                f"M{start:.1f} {floor}V{top + _CORNER}Q{start:.1f} {top} {start + bend:.1f} {top}H{x - bend:.1f}"
                f"Q{x:.1f} {top} {x:.1f} {top + _CORNER}V{floor - 5}"
            )
        thickness = 1.1 if tone == "grey" else 2.4
        parts += (with_arcs and token.head != place) * [
            f'<path class="edge {tone}" stroke="{colour(tone)}" stroke-width="{thickness}" fill="none" d="{path}"/>',
            f'<path class="solid {tone}" fill="{colour(tone)}" d="M{x:.1f} {floor}l-4 -7h8z"/>',
            f'<text x="{middle:.1f}" y="{top - 4}" font-size="{_SMALL}">{xml_text(token.relation)}</text>',
        ] + [
            f'<text x="{x:.1f}" y="{floor + 17}" font-size="{_WORD}" font-style="italic">{xml_text(token.form)}</text>',
            f'<text x="{x:.1f}" y="{floor + 33}" font-size="{_SMALL - 1}" class="muted" fill="{colour("muted")}">'
            f"{xml_text(token.shown_tag)}</text>",
        ]
    title = title or f"Dependencies of “{' '.join(token.form for token in tokens)}”"
    return Figure.of(f'<g text-anchor="middle">{"".join(parts)}</g>', width, floor + 33 + _MARGIN, title)


def arc_layout(tokens: Tokens) -> tuple[list[float], list[int]]:
    """Where each word's centre lies, and how high its arc runs."""
    return _centres(tokens)[0], _levels(tokens)


def _centres(tokens: Tokens) -> tuple[list[float], float]:
    """Words stand far enough apart for the name of each arc to fit over it."""
    widths = [
        max(text_width(one.form, _WORD), text_width(one.tag, _SMALL - 1), text_width(one.relation, _SMALL) / 2)
        for one in tokens
    ]
    steps = [widths[0] / 2 + _MARGIN] + [(a + b) / 2 + _GAP for a, b in pairwise(widths)]
    for place, token in enumerate(tokens):
        if token.head not in (ROOT, place):
            low, high = sorted((place, token.head))
            steps[high] += max(0.0, text_width(token.relation, _SMALL) + 22 - sum(steps[low + 1 : high + 1]))
    centres = list(accumulate(steps))
    return centres, centres[-1] + widths[-1] / 2 + _MARGIN


def _levels(tokens: Tokens) -> list[int]:
    """Each arc lies above the shorter ones that it overlaps, and the root's above all at its word."""
    over_gap, levels = [0] * len(tokens), [0] * len(tokens)
    arcs = [(*sorted((at, token.head)), at) for at, token in enumerate(tokens) if token.head not in (ROOT, at)]
    for low, high, place in sorted(arcs, key=lambda arc: arc[1] - arc[0]):
        levels[place] = 1 + max(over_gap[low:high])
        over_gap[low:high] = [levels[place]] * (high - low)
    for place in (place for place, token in enumerate(tokens) if token.head == ROOT):
        levels[place] = 1 + max(over_gap[max(place - 1, 0) : place + 1])
    return [level or 1 for level in levels]
