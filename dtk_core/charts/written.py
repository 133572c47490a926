"""A chart as one writes it on a board: a few labels in each cell, and the steps by which they get there.

The player does the same from its payload, in `assets/player/slides.js`.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from dtk_core.base.limits import Limit
from dtk_core.base.settings import Choice
from dtk_core.charts.cky import spans
from dtk_core.charts.trace import Decision, Trace
from dtk_core.trees.grammars.cfg import probability_text
from dtk_core.trees.tree import label_of, shown_brackets, width_of

DRAWN_WORDS = Limit(40, "words in a drawn chart")
STEP_WORDS = Limit(20, "words in a chart that is drawn step by step")
LINES_IN_A_CELL = 4
FEW_WORDS = 10
"""In a longer sentence, the steps pass over the cells that stay empty."""
LAYOUT = Choice(
    "layout", "table", {"table": "The textbook's [i, j] table.", "triangle": "A triangle over the words."}
)  # fmt: skip

Place = tuple[int, int]


class Entry(NamedTuple):
    label: str
    value: str = ""


class Frame(NamedTuple):
    caption: str
    active: Place
    sources: tuple[Place, ...] = ()


class WrittenChart(NamedTuple):
    words: Sequence[str]
    cells: Mapping[Place, Sequence[Entry]]
    """Those that hold anything, in the order of filling."""
    lit: Sequence[Place] = ()
    steps: Sequence[Frame] = ()
    """One for each cell that is filled."""
    verdict: str = ""


def written_chart(trace: Trace, words: Sequence[str], exhaustive: bool, verdict: str) -> WrittenChart:
    """The last pass, with its tree lit. In an `exhaustive` chart, scores are logarithms of probabilities."""
    DRAWN_WORDS.check(len(words))
    last, words = trace.passes[-1], [*map(shown_brackets, words)]
    kept = {(cell.start, cell.end): [one for one in cell.decisions if one.fate.survives] for cell in last.cells}
    places = [place for place in spans(len(words)) if kept.get(place) or len(words) <= FEW_WORDS]
    cells = {place: _entries(kept[place], words, place, exhaustive) for place in places if kept.get(place)}
    in_tree = {(span.start, span.end) for span in last.tree.spans()} if last.tree else set()
    steps = [_frame(kept.get(place, ()), words, place) for place in places]
    return WrittenChart(words, cells, [place for place in cells if place in in_tree], steps, verdict)


def _entries(kept: Sequence[Decision], words: Sequence[str], place: Place, exhaustive: bool) -> list[Entry]:
    shown = kept if exhaustive else [one for one in kept if one.complete] or kept[:1]
    entries: dict[str, Entry] = {}
    for one in sorted(shown, key=lambda one: not one.complete):
        label = one.label if one.complete else " ".join([*_children(one, words, place[0]), "•"])
        value = ""
        if one.complete and one.score is not None:
            value = probability_text(10 ** Decimal(one.score)) if exhaustive else f"{one.score:.2f}".replace("-", "−")
        entries.setdefault(label, Entry(label, value))
    listed, room = list(entries.values()), LINES_IN_A_CELL - 1
    return listed if len(listed) <= LINES_IN_A_CELL else [*listed[:room], Entry("", f"+{len(listed) - room}")]


def _frame(kept: Sequence[Decision], words: Sequence[str], place: Place) -> Frame:
    start, end = place
    covered = [*words[start:end]]
    quoted = f"“{' '.join(covered if len(covered) <= 7 else [*covered[:3], '…', *covered[-3:]])}”"
    if not kept:
        return Frame(f"{quoted}: nothing", place)
    # A unary rule may rank first, but the cell is explained by what lies under it.
    best = min(kept, key=lambda one: (len(one.parts) == 1 and not isinstance(one.parts[0], str), not one.complete))
    sources = []
    for part in best.parts if len(best.parts) > 1 else ():
        sources.append((start, start := start + width_of(part)))
    right = " ".join([*_children(best, words, place[0]), *(() if best.complete else ("•", *best.awaited))])
    return Frame(f"{quoted}: {best.label and best.label + ' → '}{right}", place, tuple(sources))


def _children(decision: Decision, words: Sequence[str], start: int) -> list[str]:
    """An unlexicalised chart has numbers where the words are."""
    labels = []
    for part in decision.parts:
        labels.append(words[start] if isinstance(part, str) else label_of(part))
        start += width_of(part)
    return labels
