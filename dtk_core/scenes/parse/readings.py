"""A sentence's readings under a grammar: their number, how two differ, the list of the best, the normal form."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from dtk_core.charts.cky_trace import count_text
from dtk_core.charts.no_parse import NoParse, why_no_parse
from dtk_core.charts.normal_form import Conversion
from dtk_core.charts.parses import STEPS, Parses, normal_form
from dtk_core.charts.readings import Reading, parting
from dtk_core.render.markdown import literal
from dtk_core.render.payloads.parses import parses_payload
from dtk_core.render.payloads.player import PLAYER_WORDS
from dtk_core.render.trees.comparison import rival_looks
from dtk_core.scenes.blocks import Block, Mark, SideBySide, Table, Text, Verdict, caption, tree_picture
from dtk_core.scenes.host import Host, kept
from dtk_core.scenes.shared.trees import pieces_blocks
from dtk_core.scenes.table import READINGS_LISTED
from dtk_core.trees.grammars.cfg import CFG, EMPTY, Production, probability_text
from dtk_core.trees.tree import Tree, shown_brackets

_RULES_LISTED = 200
_RESULTS_LISTED = 12
_STEPS = replace(
    STEPS, most=3_000_000, unit="steps in filling one chart", advice="Take a shorter sentence, or use `dtk cky`"
)


@dataclass(frozen=True)
class Parsed:
    parses: Parses
    readings: tuple[Reading, ...]
    failure: NoParse | None

    def ranks(self, reading: int, against: int) -> tuple[int, int | None]:
        """From 1, and as far as there are such: the reading on show, and another to set beside it."""
        ranks = range(1, len(self.readings) + 1)
        first = reading if reading in ranks else 1
        return first, next((rank for rank in (against, *ranks[:2]) if rank in ranks and rank != first), None)


@kept(12)
def parsed(host: Host, words: tuple[str, ...], grammar: CFG) -> Parsed:
    """Few are kept, as a treebank grammar's charts are large."""
    parses = Parses(words, grammar, host.give_way, _STEPS)
    parses.inside  # noqa: B018 (filled now, so that nothing slow is left for later)
    return Parsed(parses, tuple(parses.best(READINGS_LISTED)), None if parses.count else why_no_parse(parses))


@kept(64)
def parse_payload(
    host: Host, words: tuple[str, ...], grammar: CFG, method: str, reading: Tree | None, rival: Tree | None
) -> str | None:
    if len(words) > PLAYER_WORDS.most:
        return None
    done = parsed(host, words, grammar)
    return parses_payload(done.parses, method, reading, rival, done.failure.pieces if done.failure else ())


def parse_verdict(done: Parsed, rank: int) -> Verdict:
    if done.failure:
        return Verdict([Mark("bad", "✗ No parse")], done.failure.explanation)
    parses, probability = done.parses, done.readings[rank - 1].probability
    mark = Mark("good", f"✓ {count_text(parses.count)} parse{'s' * (parses.count > 1)}")
    if probability is None or parses.inside is None:
        return Verdict([mark])
    own, inside = probability_text(probability), probability_text(parses.inside)
    return Verdict([mark], f"Reading {rank} has probability {own}. Inside probability: {inside}.")


def readings_scene(done: Parsed, first: int, second: int | None) -> Iterator[Block]:
    if done.failure:
        yield caption("There is no reading. These are the largest pieces that the chart holds.")
        yield from pieces_blocks(done.failure.pieces, "parse-pieces")
        return
    one = done.readings[first - 1].tree
    if second is None:
        yield tree_picture(one, "reading-first", title="The one reading")
        return
    other = done.readings[second - 1].tree
    fork, other_fork = parting(one, other), parting(other, one)
    assert fork and other_fork
    empty = {EMPTY.text} if done.parses.grammar.has_empty_rules else set()
    start, covered = (
        sum(word not in empty for word in one.words[: fork.start]),
        [word for word in fork.node.words if word not in empty],
    )
    words, rules = (
        shown_brackets(" ".join(covered)),
        [Production.of(each.node) for each in (fork, other_fork)],
    )
    how = "the same rule, split in two ways" if rules[0] == rules[1] else f"{rules[0]} against {rules[1]}"
    yield Text(
        f"The two readings part in cell **[{start}, {start + len(covered)}]**, over {literal(f'“{words}”: {how}')}."
    )
    sides = (("first", first, one, other, fork), ("second", second, other, one, other_fork))
    yield SideBySide(
        [
            tree_picture(
                tree, f"reading-{key}", rival_looks(tree, rival, node), f"Reading {rank}", heading=_title(done, rank)
            )
            for key, rank, tree, rival, node in sides
        ]
    )
    yield caption("◆ where they part  ·  ≠ a phrase that the other reading lacks", centred=True)
    yield from _list(done)


def _title(done: Parsed, rank: int) -> str:
    probability = done.readings[rank - 1].probability
    return f"Reading {rank}" + ("" if probability is None else f" · {probability_text(probability)}")


def _list(done: Parsed) -> Iterator[Block]:
    inside, listed = done.parses.inside, len(done.readings)
    if inside:
        rows = [
            [rank, probability_text(probability), f"{probability / inside:.1%}", tree]
            for rank, (tree, probability) in enumerate(done.readings, 1)
            if probability is not None
        ]
        yield Table(["Reading", "Probability", "Share", "Tree"], rows)
    else:
        yield Table(["Reading", "Tree"], [[rank, each.tree] for rank, each in enumerate(done.readings, 1)])
    if done.parses.count > listed:
        yield caption(f"The first {listed} of {count_text(done.parses.count)}. `dtk cky --best N` lists more.")


def normal_form_scene(grammar: CFG) -> Iterator[Block]:
    yield caption(
        "CKY joins two cells at a time, so each rule needs two labels or one word. "
        "The trees are put back into your grammar afterwards. CYK+ needs none of this."
    )
    changed = (each for each in normal_form(grammar).conversions(_RESULTS_LISTED + 1) if each.reason)
    rows = [_row(each) for each in islice(changed, _RULES_LISTED + 1)]
    if not rows:
        yield Text("Every rule is in Chomsky normal form already.")
        return
    yield Table(["Your rule", "Why it changes", "In normal form"], rows[:_RULES_LISTED])
    cut = f"These are the first {_RULES_LISTED} rules that change. " * (len(rows) > _RULES_LISTED)
    yield caption(cut or "The other rules stay as they are.")


def _row(conversion: Conversion) -> tuple[str, str, str]:
    results = [_text(rule) for rule in conversion.results]
    if conversion.rule.is_unary and len(results) > _RESULTS_LISTED:
        results[_RESULTS_LISTED:] = ["…"]
    return _text(conversion.rule), conversion.reason, "\n".join(results) or "nothing"


def _text(rule: Production) -> str:
    return str(rule) if rule.probability is None else f"{rule} [{probability_text(rule.probability)}]"
