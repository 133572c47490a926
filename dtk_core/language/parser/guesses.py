"""What the network makes of one sentence, and the trees that follow from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from dtk_core.language.lemmas import can_be_verb
from dtk_core.language.parser.span_chart import FORCE, best_tree, rival_scores, span_number
from dtk_core.trees.tree import Tree

_FINITE = ("VBD", "VBP", "VBZ")
_ENDS_A_SUBJECT = ("NN", "PRP", "CD")
_OPENS_AN_OBJECT = ("NN", "PRP", "CD", "DT", "JJ")
_NEAR, _WORTH_OFFERING = 0.1, 0.05
_VERBS_TRIED = 2


@dataclass(frozen=True, eq=False)
class Guesses:
    tokens: Sequence[str]
    tags: Sequence[str]
    span_scores: np.ndarray
    tag_scores: np.ndarray
    label_scores: np.ndarray
    tag_names: Sequence[str]
    label_chains: Sequence[Sequence[str]]
    labels: Mapping[int, str] = field(default_factory=dict)
    """By span number, those that overrule the network's."""

    def best(self) -> Tree:
        """The likeliest tree, unless that has no verb and a near one does, as with "Postmen bite dogs"."""
        likelihood, tree = next(self.verb_readings(), (0.0, None))
        return tree if tree is not None and likelihood >= _NEAR else self.tree()

    def readings(self, tries: int) -> Iterator[tuple[float, Tree]]:
        best, plain = self.best(), self.tree()
        yield from ((1.0, best), (1.0, plain))
        # A full stop promises a verb, however sure the network is that there is none.
        least = 0 if best == plain and self.tags[-1] == "." else _WORTH_OFFERING
        yield from (reading for reading in self.verb_readings() if reading[0] >= least)
        for probability, scores in rival_scores(self.span_scores, len(self.tokens), tries):
            yield probability, replace(self, span_scores=scores).tree()

    def tree(self) -> Tree:
        return best_tree(self.tokens, self.tags, self.span_scores, self._labels_of)

    def verb_readings(self) -> Iterator[tuple[float, Tree]]:
        """Where no word is tagged as a verb: clauses in which a noun is one, likeliest first.

        The likelihood is the geometric mean of two probabilities: that the word is a verb, and the whole a clause.
        """
        if any(tag.startswith(("VB", "MD")) for tag in self.tags):
            return
        finite = [self.tag_names.index(tag) for tag in _FINITE]
        as_verb = _probabilities(self.tag_scores)[:, finite]
        as_clause = _probabilities(self.label_scores[-1]) @ [chain[0] == "S" for chain in self.label_chains]
        places = (
            place
            for place in np.argsort(-as_verb.sum(axis=1), kind="stable").tolist()
            if place and self.tags[place].startswith("NN") and self.tags[place - 1].startswith(_ENDS_A_SUBJECT)
        )
        verbs = (place for place in places if can_be_verb(self.tokens[place]))
        for _, place in zip(range(_VERBS_TRIED), verbs, strict=False):
            likelihood = float(np.sqrt(as_verb[place].sum() * as_clause))
            yield likelihood, self._as_clause(place, _FINITE[as_verb[place].argmax()]).tree()

    def _as_clause(self, verb: int, tag: str) -> Guesses:
        length = len(self.tokens)
        end = length - (self.tags[-1] == ".")
        phrases = {(0, length): "S", (0, verb): "NP", (verb, end): "VP"}
        if verb + 1 < end and all(each.startswith(_OPENS_AN_OBJECT) for each in self.tags[verb + 1 : end]):
            phrases[verb + 1, end] = "NP"
        labels = {span_number(*span, length): label for span, label in phrases.items()}
        scores = self.span_scores.astype(np.float64)
        scores[[span_number(verb, verb + 1, length), span_number(0, end, length)]] = -FORCE
        scores[list(labels)] = FORCE
        tags = [*self.tags[:verb], tag, *self.tags[verb + 1 :]]
        if tag == "VBP" and tags[verb - 1] == "NN":
            tags[verb - 1] = "NNS"  # As the verb's form demands.
        return replace(self, tags=tags, span_scores=scores, labels=labels)

    def _labels_of(self, span: int) -> Sequence[str]:
        return [self.labels[span]] if span in self.labels else self.label_chains[self.label_scores[span].argmax()]


def _probabilities(scores: np.ndarray) -> np.ndarray:
    return np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))
