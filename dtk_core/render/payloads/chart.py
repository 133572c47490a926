"""Any chart's trace in the form that the chart player reads (`assets/player/model.js`).

It is rebuilt whenever a setting changes, so it is kept small and quick: each distinct subtree is sent once, and the
candidates go as columns, with their numbers as base64 float32.
"""

import base64
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import count
from operator import attrgetter
from typing import Any

import numpy as np

from dtk_core.base.limits import Limit
from dtk_core.charts.narration import Narration
from dtk_core.charts.trace import CellTrace, Decision, Fate, Trace
from dtk_core.trees.tree import Span, Tree, shown_brackets

PLAYER_WORDS = Limit(120, "words for the chart player")
LISTED_CANDIDATES = 40_000
"""Past this many in all, cells outside the original and the found trees list only their best, and count the rest."""

_FATES = {fate: number for number, fate in enumerate(Fate)}


def position_at(start: int, end: int, pass_number: int | None = None) -> str:
    """The player's position, as links spell it, when paused at the cell over words `start` up to `end`."""
    return f"at{start}-{end}" if pass_number is None else f"pass{pass_number}_at{start}-{end}"


def chart_payload(
    trace: Trace,
    words: Sequence[str],
    narration: Narration,
    *,
    title: str,
    about: str,
    verdict: str,
    verified: bool = False,
    gold: Tree | None = None,
    pieces: Sequence[Span] = (),
    facts: Mapping[str, str] | None = None,
    fork: tuple[int, int] | None = None,
) -> str:
    """JSON for the player. `title` may name the {sentence}, and the narration's opening may name `facts`."""
    PLAYER_WORDS.check(len(words))
    table = _TreeTable()
    passes, decisions = _passes(trace, gold, table)
    payload: dict[str, Any] = {
        "words": [*map(shown_brackets, words)],
        "narration": asdict(narration),
        "title": title,
        "about": about,
        "facts": facts or {},
        "fork": fork,
        "noise": trace.noise,
        "verdict": verdict,
        "verified": verified,
        "gold": gold and table.part(gold),
        "pieces": [[table.part(piece.node), piece.start] for piece in pieces],
        "passes": passes,
        "fates": list(_FATES),
        "candidates": _columns(decisions, table),
    }
    payload |= {"nodes": list(table.nodes), "texts": list(table.texts)}
    return json.dumps(payload, separators=(",", ":"), check_circular=False)


class _TreeTable:
    """Numbers texts and subtrees. A node is [its label's number, its children…]; a word is −1 − its text's number."""

    def __init__(self) -> None:
        self.texts: dict[str, int] = defaultdict(count().__next__)
        self.nodes: dict[tuple[int, ...], int] = defaultdict(count().__next__)
        # Candidates share their subtrees, and identity is far quicker to test than equality.
        self._seen: dict[int, int] = {}

    def part(self, part: Tree | str) -> int:
        known = self._seen.get(id(part))
        if known is not None:
            return known
        if isinstance(part, str):
            return -1 - self.texts[part]
        pending = [part]
        while pending:
            node = pending[-1]
            unseen = [child for child in node.children if isinstance(child, Tree) and id(child) not in self._seen]
            if unseen:
                pending += unseen
            else:
                self._seen[id(pending.pop())] = self.nodes[self.texts[node.label], *map(self.part, node.children)]
        return self._seen[id(part)]


def _passes(trace: Trace, gold: Tree | None, table: _TreeTable) -> tuple[list[dict[str, Any]], list[Decision]]:
    cells = [cell for one_pass in trace.passes for cell in one_pass.cells]
    room = _room_per_cell(cells)
    passes, decisions = [], list[Decision]()
    for one_pass in trace.passes:
        in_trees = {(span.start, span.end) for tree in (gold, one_pass.tree) if tree for span in tree.spans()}
        rows = []
        for cell in one_pass.cells:
            listed, omitted = cell.decisions, cell.omitted
            if len(listed) > room and (cell.start, cell.end) not in in_trees:
                listed, omitted = listed[:room], Counter(omitted) + Counter(cut.fate for cut in listed[room:])
            rows.append((cell.start, cell.end, len(decisions), len(listed), dict(omitted)))
            decisions += listed
        tree = one_pass.tree and table.part(one_pass.tree)
        passes.append({"cells": rows, "tree": tree, "distance": one_pass.distance, "note": one_pass.note})
    return passes, decisions


def _room_per_cell(cells: Sequence[CellTrace]) -> int:
    total = sum(len(cell.decisions) for cell in cells)
    return total if total <= LISTED_CANDIDATES else max(1, LISTED_CANDIDATES // len(cells))


def _columns(decisions: Sequence[Decision], table: _TreeTable) -> dict[str, Any]:
    def column(field: str) -> list[Any]:
        return list(map(attrgetter(field), decisions))

    text = table.texts.__getitem__
    return {
        "label": list(map(text, column("label"))),
        "parts": [tuple(map(table.part, parts)) for parts in column("parts")],
        "fate": list(map(_FATES.__getitem__, column("fate"))),
        "awaited": [
            0 if decision.complete else tuple(map(text, map(shown_brackets, decision.awaited)))
            for decision in decisions
        ],
        "score": _packed(column("score")),
        "ruleScore": _packed(column("rule_score")),
        "threshold": _packed(column("threshold")),
        "noise": _packed(column("noise")),
        "note": notes if any(notes := column("note")) else [],
        "via": sources if any(sources := column("via")) else [],
    }


def _packed(numbers: Iterable[float | None]) -> str:
    """None travels as NaN, and a column of nothing else as the empty text."""
    with np.errstate(over="ignore"):
        values = np.array(numbers, dtype="<f4")
    return "" if np.isnan(values).all() else base64.b64encode(values.tobytes()).decode("ascii")
