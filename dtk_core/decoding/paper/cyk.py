"""CYK over a distributed tree: Algorithm 1 of the paper, with its line numbers."""

from dtk_core.decoding.paper.chart import Chart
from dtk_core.decoding.paper.items import Item
from dtk_core.decoding.result import Search


def cyk(chart: Chart) -> Search:
    for start, end in chart.cells():  # lines 9 and 10
        tags = chart.tag_word(start) if end - start == 1 else []  # lines 2 to 7
        candidates: list[Item] = []
        for split in chart.ends[start]:  # line 11
            for right in chart.complete.get((split, end), ()):  # line 12
                for left in chart.complete[start, split]:
                    chart.work += 1
                    if (left.symbol, right.symbol) in chart.rules.parents:  # line 13
                        candidates += chart.apply_rules((left.symbol, right.symbol), (left, right))  # lines 14 to 18
        chart.close_cell(start, end, candidates, tags)  # lines 19 and 20
    return chart.conclude()  # lines 21 to 24
