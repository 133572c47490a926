"""A textbook chart for the player."""

from collections.abc import Sequence

from dtk_core.charts.cky_trace import METHOD, WATCHERS, count_text
from dtk_core.charts.empty_rules import without_gaps
from dtk_core.charts.parses import Parses
from dtk_core.charts.readings import parting
from dtk_core.render.payloads.chart import chart_payload
from dtk_core.trees.tree import Span, Tree


def parses_payload(
    parses: Parses,
    method: str = METHOD.default,
    reading: Tree | None = None,
    rival: Tree | None = None,
    pieces: Sequence[Span] = (),
) -> str:
    """The finished chart lights `reading` or the `pieces`, and the cell where `rival` parts from the reading."""
    watcher = WATCHERS[METHOD.check(method)](parses)
    fork = parting(*(without_gaps(tree, parses.grammar) for tree in (reading, rival))) if reading and rival else None
    found = f"{count_text(parses.count)} parse{'s' * (parses.count != 1)}." if parses.count else "No parse."
    return chart_payload(
        watcher.trace(reading),
        parses.words,
        watcher.narration,
        title="Parsing {sentence} with a grammar",
        about=f"{method.upper()} with {len(parses.grammar.productions):,} rules",
        verdict=found,
        pieces=[Span(watcher.shown(node), start, end) for node, start, end in pieces],
        fork=fork and (fork.start, fork.end),
    )
