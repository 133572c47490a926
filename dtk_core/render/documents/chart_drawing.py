"""A written chart as SVG or TikZ, whole or step by step."""

from collections.abc import Iterator, Sequence

from dtk_core.charts.cky import spans
from dtk_core.charts.written import STEP_WORDS, Entry, Frame, Place, WrittenChart
from dtk_core.render.documents.templates import filled
from dtk_core.render.palette import colour, tint
from dtk_core.render.svg import Figure, text_width, xml_text
from dtk_core.render.trees.latex import latex_text

_FONT, _LINE, _WORD_ROW, _CAPTION_ROW, _MARGIN = 14, 16, 28, 34, 4
_CELL_WIDTH, _WIDEST_CELL = 84, 150
_PAINTS = {
    "empty": (colour("paper"), colour("grey"), 1),
    "filled": (tint("grey", 0.15), colour("grey"), 1),
    "lit": (tint("blue"), colour("blue"), 2.5),
    "source": (tint("green"), colour("green"), 2.5),
}
_OPENING = "The chart is empty."


def chart_svg(chart: WrittenChart, layout: str, lines: int = 0, caption: str | None = None) -> Figure:
    """Cells have room for at least `lines` lines."""
    return _Canvas(chart, layout, lines).figure(_looks(chart), caption)


def chart_frames(chart: WrittenChart, layout: str) -> Iterator[Figure]:
    """The empty chart, a frame for each step, and the answer. All have the same size."""
    STEP_WORDS.check(len(chart.words))
    canvas, looks = _Canvas(chart, layout, 0), dict[Place, str]()
    yield canvas.figure(looks, _OPENING)
    for step in chart.steps:
        yield canvas.figure(looks | _lights(step), step.caption)
        looks |= {place: "filled" for place in [step.active] if place in chart.cells}
    yield canvas.figure(_looks(chart), chart.verdict)


def chart_tikz(chart: WrittenChart, layout: str, lines: int = 0) -> str:
    """Needs `templates.chart_macros`."""
    return _picture(chart, layout, lines, [_cell(chart, place, look) for place, look in _looks(chart).items()])


def chart_overlays(chart: WrittenChart, layout: str) -> str:
    """A Beamer frame with the same steps as `chart_frames`."""
    STEP_WORDS.check(len(chart.words))
    numbered, last = list(enumerate(chart.steps, 2)), len(chart.steps) + 2
    cells = [
        rf"\only<{n}->{{{_cell(chart, step.active, 'filled')}}}" for n, step in numbered if step.active in chart.cells
    ]
    for number, lights in [*((n, _lights(step)) for n, step in numbered), (last, dict.fromkeys(chart.lit, "lit"))]:
        cells.append(rf"\only<{number}>{{{''.join(_cell(chart, *each) for each in lights.items())}}}")
    captions = enumerate([_OPENING, *(step.caption for step in chart.steps), chart.verdict], 1)
    said = "%\n".join(rf"\only<{number}>{{{latex_text(text)}}}" for number, text in captions)
    return filled("frame.tex", chart=_picture(chart, layout, 0, cells), captions=said)


def _looks(chart: WrittenChart) -> dict[Place, str]:
    """Lit cells come last, so that their thick borders lie on top."""
    plain = {place: "filled" for place in chart.cells if place not in chart.lit}
    return plain | dict.fromkeys(chart.lit, "lit")


def _lights(step: Frame) -> dict[Place, str]:
    return dict.fromkeys(step.sources, "source") | {step.active: "lit"}


def _lines(chart: WrittenChart, least: int) -> int:
    return max(least, 1, *map(len, chart.cells.values()))


def _picture(chart: WrittenChart, layout: str, lines: int, cells: Sequence[str]) -> str:
    words = (rf"\chartword{{{place}}}{{{latex_text(word)}}}" for place, word in enumerate(chart.words))
    opening = rf"\begin{{tikzpicture}}[chart={{22mm}}{{{6 + 4 * _lines(chart, lines)}mm}}, chart {layout}]"
    return "\n  ".join([opening, rf"\chartgrid{{{len(chart.words)}}}", *words, *cells]) + "\n\\end{tikzpicture}"


def _cell(chart: WrittenChart, place: Place, look: str) -> str:
    lines = (
        rf"\textbf{{{latex_text(label)}}} {latex_text(value)}".strip() for label, value in chart.cells.get(place, ())
    )
    text = r"\\".join(lines)
    return rf"\chartcell{{{look}}}{{{place[0]}}}{{{place[1]}}}{{{text}}}"


class _Canvas:
    def __init__(self, chart: WrittenChart, layout: str, lines: int) -> None:
        self.chart, self.is_table, self.count = chart, layout == "table", len(chart.words)
        texts = [*chart.words, *(" ".join(entry) for cell in chart.cells.values() for entry in cell)]
        self.across = round(min(max(_CELL_WIDTH, *(text_width(text, _FONT) + 12 for text in texts)), _WIDEST_CELL))
        self.down = _LINE * _lines(chart, lines) + 22
        self.width = self.across * self.count + 2 * _MARGIN
        self.height = self.down * self.count + _WORD_ROW + 2 * _MARGIN

    def figure(self, looks: dict[Place, str], caption: str | None) -> Figure:
        parts = [self._cell(place, "empty") for place in spans(self.count) if place not in looks]
        parts += [self._cell(*each) for each in sorted(looks.items(), key=lambda each: each[1] != "filled")]
        baseline = _MARGIN + 19 if self.is_table else self.height - _MARGIN - 8
        for place, word in enumerate(self.chart.words):
            size = _fitting(word, _FONT + 2, self.across - 4)
            parts.append(
                _text(_MARGIN + (place + 0.5) * self.across, baseline, size, xml_text(word), ' font-style="italic"')
            )
        if caption is not None:
            parts.append(_text(self.width / 2, self.height + 20, _fitting(caption, 18, self.width), xml_text(caption)))
        height = self.height + _CAPTION_ROW * (caption is not None)
        body = f'<g text-anchor="middle">{"".join(parts)}</g>'
        return Figure.of(body, self.width, height, f"Chart of “{' '.join(self.chart.words)}”")

    def _cell(self, place: Place, look: str) -> str:
        start, end = place
        x = _MARGIN + self.across * (end - 1 if self.is_table else (start + end - 1) / 2)
        y = _MARGIN + (_WORD_ROW + self.down * start if self.is_table else self.down * (self.count - end + start))
        paint = 'fill="{}" stroke="{}" stroke-width="{}"'.format(*_PAINTS[look])
        parts = [f'<rect x="{x:g}" y="{y}" width="{self.across}" height="{self.down}" {paint}/>']
        if self.is_table:
            style = f' text-anchor="start" fill="{colour("muted")}"'
            parts.append(_text(x + 3, y + self.down - 4, 9, f"[{start}, {end}]", style))
        entries: Sequence[Entry] = () if look == "empty" else self.chart.cells.get(place, ())
        top = y + (self.down - _LINE * len(entries)) / 2 + 12 - 4 * self.is_table
        for row, (label, value) in enumerate(entries):
            text = f'<tspan font-weight="600">{xml_text(label)}</tspan> {xml_text(value)}'.strip()
            size = _fitting(f"{label} {value}", _FONT, self.across - 6)
            parts.append(_text(x + self.across / 2, top + row * _LINE, size, text))
        return f'<g data-cell="{start}-{end}">{"".join(parts)}</g>'


def _fitting(text: str, size: float, room: float) -> float:
    return min(size, room / max(text_width(text, 1), 1))


def _text(x: float, y: float, size: float, markup: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:.3g}"{style}>{markup}</text>'
