"""What the grammar alone makes of a sentence, beside what the vector chooses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from dtk_core.api.textbook import Rival, against_vector
from dtk_core.charts.cky_trace import count_text
from dtk_core.decoding.attempt import Attempt
from dtk_core.scenes.blocks import Block, Table, caption
from dtk_core.scenes.decode.outcome import Outcome
from dtk_core.scenes.parse.readings import Parsed
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.grammars.cfg import CFG, probability_text
from dtk_core.trees.tree import Tree


def covering(grammar: CFG | None, attempt: Attempt) -> CFG | None:
    """The grammar if it has the sentence's words, starting from the tree's root where that is one of its labels."""
    if grammar is None or not grammar.words.issuperset(attempt.words):
        return None
    return grammar.starting_at(attempt.gold.label) if attempt.gold and attempt.gold.label in grammar.labels else grammar


@dataclass(frozen=True)
class BothWays:
    attempt: Attempt
    done: Outcome
    allowed: Parsed

    @property
    def found(self) -> Tree | None:
        tree = self.done.result.tree
        return debinarize(tree) if tree and self.attempt.record.keeps_helpers else tree

    @cached_property
    def rivals(self) -> list[Rival]:
        return against_vector(self.allowed.readings, self.done.encoded)

    @property
    def nearest(self) -> Rival | None:
        """Of readings that are as near, the decoder's."""
        return min(self.rivals, key=lambda rival: (round(rival.distance, 4), rival.tree != self.found), default=None)

    @property
    def textbook_chart(self) -> tuple[str, Tree | None, Tree | None]:
        """Its method, the vector's reading to light in it, and the next best."""
        trees = [reading.tree for reading in self.allowed.readings]
        lit = self.found if self.found in trees else next(iter(trees), None)
        return (
            "cky" if self.attempt.record.needs_binary else "cyk+",
            lit,
            next((one for one in trees if one != lit), None),
        )

    @property
    def summary(self) -> str:
        allowed, found = self.allowed, self.found
        count, trees = allowed.parses.count, [reading.tree for reading in allowed.readings]
        text = f"The grammar allows {count_text(count)} reading{'s' * (count != 1)}"
        if found not in trees:
            return f"{text}, and the decoder's answer is not {'among the likeliest' if count > len(trees) else 'one'}."
        rank = 1 + trees.index(found)
        if not self.done.result.verified and (nearest := self.nearest) and nearest.tree != found:
            lost = f"but the decoder missed that, and gave reading {rank}"
            return f"{text}. The vector is nearest to reading {nearest.rank}, {lost}."
        if count == 1 or not allowed.parses.grammar.has_probabilities:
            return f"{text}. The vector chose {'it' if count == 1 else f'reading {rank}'}."
        if allowed.readings[rank - 1].ties_with(allowed.readings[0]):
            return f"{text}. The vector chose reading {rank}, which the probabilities favour too."
        return f"{text}, and its probabilities favour reading 1. The vector chose reading {rank}."

    def rivals_scene(self) -> Iterator[Block]:
        yield caption(f"{self.summary} Each reading is encoded here, and its distance to the vector measured.")
        weighted, rows = self.allowed.parses.grammar.has_probabilities, []
        for rival in self.rivals:
            marks = {
                "the grammar's favourite": weighted
                and self.allowed.readings[rival.rank - 1].ties_with(self.allowed.readings[0]),
                "✓ the vector's choice": rival.tree == self.found and rival is self.nearest,
                "✓ nearest to the vector": rival.tree != self.found and rival is self.nearest,
                "the decoder's answer": rival.tree == self.found and rival is not self.nearest,
            }
            probability = [] if rival.probability is None else [probability_text(rival.probability)]
            named = ", ".join(mark for mark, applies in marks.items() if applies)
            rows.append([rival.rank, *probability, f"{rival.distance:.0%}", named, rival.tree])
        if rows:
            yield Table(["Reading", *["Probability"] * weighted, "Distance", "Chosen as", "Tree"], rows)
