"""CYK+ over a distributed tree: Algorithm 2 of the paper, with its line numbers."""

import math
from collections import defaultdict

from dtk_core.charts.trace import Fate
from dtk_core.decoding.paper.chart import Chart, by_score
from dtk_core.decoding.paper.completions import Completions
from dtk_core.decoding.paper.items import Begun, DottedItem, Item
from dtk_core.decoding.paper.rule_index import Symbols
from dtk_core.decoding.paper.scorer import Parts
from dtk_core.decoding.result import Search


def cyk_plus(chart: Chart) -> Search:
    beam = chart.settings.incomplete_items
    completions = Completions(chart)
    incomplete: dict[int, dict[int, list[Begun]]] = defaultdict(dict)

    for start, end in chart.cells():  # lines 29 and 30
        tags = chart.tag_word(start) if end - start == 1 else []  # lines 2 to 8
        candidates: list[Item] = []
        dotted: list[DottedItem] = []

        # The completer, lines 31 to 48: an incomplete item on the left takes a complete one on the right.
        for split, partials in incomplete[start].items():
            for right in chart.complete.get((split, end), ()):
                for left in partials:
                    chart.work += 1
                    symbols, parts = (*left.symbols, right.symbol), (*left.parts, right)
                    if symbols in chart.rules.parents:
                        candidates += chart.apply_rules(symbols, parts)  # lines 42 to 45
                    dotted += _dotted(chart, completions, symbols, parts, end)  # lines 47 and 48

        # The self-filler, lines 10 to 28 over a word and 49 to 66 elsewhere: a complete item takes unary rules,
        # and begins longer ones.
        complete = chart.close_cell(start, end, candidates, tags)
        unscored: list[Begun] = []
        if chart.observer or not (tags or len(dotted) + len(complete) <= beam):
            dotted += [each for item in complete for each in _dotted(chart, completions, (item.symbol,), (item,), end)]
        else:
            # All fit in the cell, and the filter would drop only what it will drop at the next child anyway.
            unscored = [Begun((item,), (item.symbol,)) for item in complete]

        dotted.sort(key=by_score, reverse=True)  # lines 67 and 68
        kept = dotted if tags else dotted[:beam]
        if kept or unscored:
            incomplete[start][end] = [*kept, *unscored]
        if chart.observer:
            for place, partial in enumerate(dotted):
                chart.record_dotted(partial, Fate.KEPT if place < len(kept) else Fate.PRUNED)
    return chart.conclude()  # lines 70 to 74


def _dotted(chart: Chart, completions: Completions, symbols: Symbols, parts: Parts, end: int) -> list[DottedItem]:
    """The incomplete item over these trees, if a rule that passes the filter could complete it."""
    best = completions.best(symbols, end)
    if best is None:
        return []
    if best.strength <= 1 / chart.settings.p:
        if chart.observer:
            chart.record_dotted(DottedItem(parts, symbols, best.rule, best.rule_score, 0.0), Fate.FILTERED)
        return []
    quality = sum([part.dot / math.sqrt(part.size) for part in parts]) / len(parts)
    return [DottedItem(parts, symbols, best.rule, best.rule_score, best.strength * quality)]
