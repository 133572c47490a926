"""CYK over a distributed tree: Algorithm 1 of the paper."""

from dtk_core.decoding.paper.chart import Chart
from dtk_core.decoding.paper.items import Item
from dtk_core.decoding.result import Search


def cyk(chart: Chart) -> Search:
    for start, end in chart.cells():
        tags = chart.tag_word(start) if end - start == 1 else []
        candidates: list[Item] = []
        for split in chart.ends[start]:
            for right in chart.complete.get((split, end), ()):
                for left in chart.complete[start, split]:
                    chart.work += 1
                    if (left.symbol, right.symbol) in chart.rules.parents:
                        candidates += chart.apply_rules((left.symbol, right.symbol), (left, right))
        chart.close_cell(start, end, candidates, tags)
    return chart.conclude()
