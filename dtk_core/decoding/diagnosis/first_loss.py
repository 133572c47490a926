"""Replays a failed search, and follows the right derivation through the chart until it is lost."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.charts.trace import Decision, Fate
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decode import grammar_for, search
from dtk_core.decoding.diagnosis.causes import Cause, Diagnosis
from dtk_core.decoding.diagnosis.final_choice import diagnose_reranking, diagnose_residual
from dtk_core.decoding.diagnosis.vector_faults import diagnose_given, diagnose_pcfg
from dtk_core.decoding.paper.chart import UNARY_LEVELS, Cell
from dtk_core.decoding.result import DecodeResult
from dtk_core.trees.grammars.grammar import Rule
from dtk_core.trees.scoring.diff import diff_trees
from dtk_core.trees.tree import Tree, width_of


def diagnose(
    attempt: Attempt, result: DecodeResult | None = None, progress: Progress = ignore_progress
) -> Diagnosis | None:
    """None where the tree comes back exactly. Passing the attempt's `result` saves decoding it again."""
    result = result or attempt.run(progress=progress)
    if result.tree == attempt.expected:
        return None
    if fault := diagnose_given(attempt, result):
        return fault
    if attempt.record.needs_counts:
        return diagnose_pcfg(attempt, result)
    if not attempt.record.fills_one_chart:
        return diagnose_residual(attempt, result)
    replay = _Replay(attempt)
    found = search(attempt.searched, attempt.decoder, attempt.grammar, attempt.settings, replay, progress=progress)
    return next(filter(None, replay.losses()), None) or diagnose_reranking(attempt, found)


class _Replay:
    """An observer that keeps every decision of the cells that the right derivation passes through."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._rules = grammar_for(attempt.encoded, attempt.decoder, attempt.grammar).rules
        self._tags: dict[Cell, Tree] = {}
        self._chains: dict[Cell, list[Tree]] = {}
        """The phrases over a cell, from the top of their unary chain down."""
        self._prefixes: dict[Cell, tuple[Tree, int]] = {}
        """The node whose first so many children make an incomplete item over a cell."""
        for node, start, end in attempt.prepared.spans():
            if node.is_preterminal:
                self._tags[start, end] = node
                continue
            self._chains.setdefault((start, end), []).append(node)
            if not attempt.record.needs_binary:
                for count, width in enumerate(accumulate(map(width_of, node.children[:-1])), 1):
                    self._prefixes[start, start + width] = node, count
        self._cells = {*self._tags, *self._chains, *self._prefixes}
        self._decisions: dict[Cell, Sequence[Decision]] = {}

    def cell_filled(self, start: int, end: int, decisions: Sequence[Decision]) -> None:
        if (start, end) in self._cells:
            self._decisions[start, end] = decisions

    def pass_ended(self, tree: Tree | None, distance: float | None, note: str = "") -> None:
        """The one pass of a paper's decoder adds nothing to its cells."""

    def losses(self) -> Iterator[Diagnosis | None]:
        """A verdict for each step of the right derivation, in the order in which the chart takes them."""
        # All tags come first, since an incomplete item looks ahead to the tags of later words.
        for cell, node in self._tags.items():
            yield self._lost_tag(cell, node) if cell in self._decisions else None
        for cell in sorted(self._cells, key=lambda cell: (cell[1] - cell[0], cell[0])):
            if cell not in self._decisions:
                cause = f"The budget of {self._attempt.settings.budget:g} ran out before the chart reached this cell."
                yield Diagnosis(Cause.BUDGET_SPENT, *cell, "", cause)
            if cell in self._chains:
                yield self._lost_phrase(cell, self._chains[cell])
            if cell in self._prefixes:
                yield self._lost_prefix(cell, *self._prefixes[cell])

    def _lost_tag(self, cell: Cell, node: Tree) -> Diagnosis | None:
        tags = [one for one in self._decisions[cell] if one.complete and one.threshold is None]
        decision = _find(tags, node.children, node.label)
        if decision is None:
            return Diagnosis(Cause.NOT_IN_GRAMMAR, *cell, node.label, f"The grammar has no tag {node.label}.")
        return _outranked(Cause.TAG_LOST, cell, decision, tags)

    def _lost_phrase(self, cell: Cell, chain: list[Tree]) -> Diagnosis | None:
        phrases = [one for one in self._decisions[cell] if one.complete and one.threshold is not None]
        # A node may be pruned after it has served the unary rule above it, so the highest one built is what counts.
        unbuilt: Tree | None = None
        decision: Decision | None = None
        for node in chain:
            if decision := _find(phrases, node.children, node.label):
                break
            unbuilt = node
        if decision and decision.fate == Fate.FILTERED:
            return _filtered(cell, decision, str(Rule.of(decision.tree)), self._attempt.searched.noise)
        if unbuilt and Rule.of(unbuilt) not in self._rules:
            return _not_in_grammar(cell, unbuilt)
        unary = [Rule.of(node) for node in chain if len(node.children) == 1]
        if unbuilt and (len(unary) > UNARY_LEVELS or len(set(unary)) < len(unary) or not decision):
            cause = f"This decoder stacks at most {UNARY_LEVELS} unary rules over one span, and no rule twice."
            return Diagnosis(Cause.NOT_REPRESENTABLE, *cell, str(Rule.of(unbuilt)), cause)
        assert decision is not None
        loss = _outranked(Cause.COMPLETE_PRUNED, cell, decision, phrases)
        if unbuilt and not loss:
            cause = "This unary rule was not tried: its child was outranked when unary rules were applied."
            return Diagnosis(Cause.COMPLETE_PRUNED, *cell, str(Rule.of(unbuilt)), cause)
        return loss

    def _lost_prefix(self, cell: Cell, node: Tree, count: int) -> Diagnosis | None:
        if Rule.of(node) not in self._rules:
            lost = not any(one.fate.survives and one.parts == node.children[:count] for one in self._dotted(cell))
            return _not_in_grammar((cell[0], cell[0] + node.width), node) if lost else None
        decision = _find(self._dotted(cell), node.children[:count])
        rule = Rule.of(node)
        dotted = f"{rule.parent} → {' '.join(rule.children[:count])} • {' '.join(rule.children[count:])}"
        if decision is None:
            # No rule builds one of the later children, which that child's own cell will show.
            return None
        if decision.fate == Fate.FILTERED:
            return _filtered(cell, decision, str(rule), self._attempt.searched.noise, dotted)
        return _outranked(Cause.INCOMPLETE_PRUNED, cell, decision, self._dotted(cell), str(rule), dotted)

    def _dotted(self, cell: Cell) -> list[Decision]:
        return [one for one in self._decisions[cell] if not one.complete]


def _find(decisions: Sequence[Decision], parts: tuple[Tree | str, ...], label: str | None = None) -> Decision | None:
    return next((one for one in decisions if label in (None, one.label) and one.parts == parts), None)


def _not_in_grammar(cell: Cell, node: Tree) -> Diagnosis:
    rule = str(Rule.of(node))
    return Diagnosis(Cause.NOT_IN_GRAMMAR, *cell, rule, f"The grammar has no rule {rule}, so it was never tried.")


def _filtered(cell: Cell, decision: Decision, rule: str, noise: float, dotted: str = "") -> Diagnosis:
    subject = f"Even the best rule that could complete {dotted}" if dotted else f"The rule {rule}"
    score, threshold = _told_apart(decision.rule_score, decision.threshold)
    cause = (
        f"{subject} scored {score}, under the threshold of {threshold}. The noise in such a score is about {noise:.2g}."
    )
    return Diagnosis(Cause.RULE_FILTERED, *cell, rule, cause, decision.rule_score, decision.threshold)


def _outranked(
    cause: Cause, cell: Cell, decision: Decision, rivals: Sequence[Decision], rule: str = "", name: str = ""
) -> Diagnosis | None:
    if decision.fate.survives:
        return None
    ranked = sorted((one for one in rivals if one.score is not None), key=lambda one: -(one.score or 0))
    rank = 1 + next(place for place, one in enumerate(ranked) if one is decision)
    last_kept = [one for one in ranked if one.fate == Fate.KEPT][-1]
    loser, winner = name or _name(decision), _name(last_kept)
    if loser == winner:
        loser, winner = loser + _own_part(decision, last_kept), winner + _own_part(last_kept, decision)
    score, needed = _told_apart(decision.score, last_kept.score)
    text = (
        f"{loser} scored {score} and came {_ordinal(rank)} of {len(ranked)}. "
        f"To be kept, it had to beat {winner}, which scored {needed}."
    )
    rule = rule or (decision.label if cause == Cause.TAG_LOST else str(Rule.of(decision.tree)))
    return Diagnosis(cause, *cell, rule, text, decision.score, last_kept.score, rank, winner)


def _name(decision: Decision) -> str:
    after_dot = () if decision.complete else ("•", *decision.awaited)
    return f"{decision.label} → {' '.join((*decision.child_labels, *after_dot))}"


def _own_part(decision: Decision, twin: Decision) -> str:
    """For two candidates of one rule: the first phrase that this one builds and the other does not."""
    words = decision.tree.words
    differences = diff_trees(decision.tree, twin.tree).differences
    own = next((each for each in differences if each.gold_label), None)
    first = own or next(iter(differences), None)
    if first is None:
        return ""
    return f" ({'with' if own else 'without'} {first.gold_label or first.found_label} over {first.quoted(words)})"


def _told_apart(score: float | None, rival: float | None) -> tuple[str, str]:
    """With as many digits as it takes."""
    digits = next((digits for digits in range(3, 8) if f"{score:.{digits}g}" != f"{rival:.{digits}g}"), 3)
    return f"{score:.{digits}g}", f"{rival:.{digits}g}"


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
