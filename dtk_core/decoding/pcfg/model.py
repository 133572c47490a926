"""A PCFG as arrays of dotted rules, from written probabilities or smoothed from a treebank's counts.

A *symbol* is a label, in a treebank's PCFG together with the label above it. A *state* is a rule that is begun and
awaits one symbol. Taking that symbol leads along an *arc* to another state, or to the symbol that the rule completes.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.charts.empty_rules import with_empty_children_left_out
from dtk_core.charts.lexicon import Lexicon
from dtk_core.trees.grammar_reading import builtin_counts, builtin_grammar, counts_of
from dtk_core.trees.grammars.cfg import EMPTY
from dtk_core.trees.grammars.grammar import ANY_WORD, Grammar, Rule
from dtk_core.trees.grammars.rule_counts import ANYWHERE, AT_ROOT, WORD_MARK, RuleCounts, Use
from dtk_core.trees.tree import Tree

Symbol = tuple[str, str]
"""A label and the label above it. A label that begins with `WORD_MARK` is a word with no tag."""
Count = Any
"""A whole number from a treebank, or a written probability."""
_END = ""
_UNCOUNTED = 0.1
_UNCOUNTED_IN_WRITTEN = 1e-3
"""The weight of a rule that the grammar allows and has no number for."""
_OFTEN_ABOVE = 15
_OFTEN_PAIRED = 8
"""How often a label must stand under another, or two children side by side, to get probabilities of their own."""
_SMOOTHING = 1.0
_LEAST = 2e-3
"""An arc that only smoothing suggests is left out under this probability."""
_TAG_SMOOTHING = 5.0
_UNLISTED_WORD = 1e-7
_GLUE = -30.0
_GLUED_LABELS = 200
_STEP = 1e-4
"""Taken off every arc's log probability, so that a node always scores under its child."""


class Model:
    """Arcs are sorted by target. Targets are numbered with the symbols first, and then the states."""

    def __init__(self, uses: Mapping[Use, Count], is_written: bool, with_glue: bool) -> None:
        self.is_written = is_written
        self._symbols: dict[Symbol, int] = {}
        self._states: dict[Hashable, int] = {}
        self._awaited: list[int] = []
        self._first: list[float] = []
        self._arcs: list[tuple[bool, int, int, float]] = []
        self._under: Counter[Symbol] = Counter()
        for (above, label, _), count in uses.items():
            self._under[label, above] += count
        self._tagged: dict[str, Counter[Symbol]] = defaultdict(Counter)
        self._as_tag: Counter[Symbol] = Counter()
        self._totals: Counter[Symbol] = Counter()
        rules: Counter[tuple[Symbol, tuple[str, ...]]] = Counter()
        for (above, label, children), count in sorted(uses.items()):
            symbol = self._symbol(label, above)
            self._totals[symbol] += count
            if len(children) == 1 and children[0].startswith(WORD_MARK):
                self._count_word(symbol, children[0], count)
                continue
            rules[symbol, tuple(map(self._child, children))] += count
            for word in (child for child in children if child.startswith(WORD_MARK)):
                self._totals[self._child(word), ANYWHERE] += count
                self._count_word((self._child(word), ANYWHERE), word, count)
        if all(label.startswith(WORD_MARK) for label, _ in self._as_tag):
            raise InputError("the PCFG decoder needs tags to choose from, and the grammar has none")
        (self._add_written if is_written else self._add_smoothed)(rules)
        roots = {label: count for (label, above), count in self._under.items() if above == AT_ROOT}
        roots = roots or {label: 1 for label, _ in self._totals if not label.startswith(WORD_MARK)}
        chances = {self._number(self._symbol(label, AT_ROOT)): count for label, count in sorted(roots.items())}
        self._prepare_words()
        if with_glue:
            self._add_glue(max(chances, key=chances.__getitem__))
        self._pack(chances)

    def word_scores(self, words: Sequence[str]) -> np.ndarray:
        """log P(word | symbol), a row for each word."""
        scores = np.full((len(words), len(self.labels)), -np.inf, np.float32)
        for position, word in enumerate(words):
            seen = np.zeros(len(self._tags))
            for symbol, count in self._tagged.get(word, {}).items():
                seen[self._tag_place[symbol]] = count
            if self.is_written:
                chances = np.maximum(seen / self._tag_totals, _UNLISTED_WORD * self._is_open)
            else:
                # The word's own liking for the labels above its tag, backed off to that of the tag's other words.
                by_tag = self._lexicon.probabilities(word, position == 0) * self._lexicon.totals
                with_tag = np.bincount(self._tag_of, seen)[self._tag_of]
                shares = (seen + _TAG_SMOOTHING * self._tag_shares) / (with_tag + _TAG_SMOOTHING)
                chances = by_tag[self._tag_of] * shares / self._tag_totals
            with np.errstate(divide="ignore"):
                scores[position, self._tags] = np.log(chances)
        return scores

    def allows(self, tree: Tree) -> bool:
        """Whether the root is one of the grammar's, and words lack tags only if the grammar has such words."""
        roots = {self.labels[symbol] for symbol in np.flatnonzero(np.isfinite(self.roots))}
        tagged = [node for node in tree.nodes() if node.is_preterminal and node.label in self.tags]
        return tree.label in roots and (len(tagged) == tree.width or WORD_MARK in self.labels)

    def _symbol(self, label: str, above: str) -> Symbol:
        is_apart = self._under[label, above] >= _OFTEN_ABOVE and not self.is_written
        return label, above if is_apart else ANYWHERE

    def _child(self, child: str) -> str:
        """In a treebank, all words without tags are alike to the rules."""
        return WORD_MARK if child.startswith(WORD_MARK) and not self.is_written else child

    def _number(self, symbol: Symbol) -> int:
        return self._symbols.setdefault(symbol, len(self._symbols))

    def _count_word(self, symbol: Symbol, marked: str, count: Count) -> None:
        self._tagged[marked.removeprefix(WORD_MARK)][symbol] += count
        self._as_tag[symbol] += count

    def _state(self, name: Hashable, awaited: Symbol) -> int:
        if name not in self._states:
            self._states[name] = len(self._awaited)
            self._awaited.append(self._number(awaited))
            self._first.append(-math.inf)
        return self._states[name]

    def _add_written(self, rules: Mapping[tuple[Symbol, tuple[str, ...]], float]) -> None:
        """Rules that begin alike share their states, and each has its probability on its last arc."""
        chances = {(symbol[0], children): count / self._totals[symbol] for (symbol, children), count in rules.items()}
        empty = {symbol[0]: count / self._totals[symbol] for symbol, count in self._tagged.get(EMPTY.text, {}).items()}
        for (label, children), chance in with_empty_children_left_out(chances, empty).items():
            state: int | None = None
            for child in children:
                known = len(self._states)
                before, state = state, self._state((state, child), (child, ANYWHERE))
                if before is None:
                    self._first[state] = 0.0
                elif state == known:
                    self._arcs.append((True, state, before, 0.0))
            assert state is not None
            self._arcs.append((False, self._number((label, ANYWHERE)), state, math.log(chance)))

    def _add_smoothed(self, rules: Mapping[tuple[Symbol, tuple[str, ...]], Count]) -> None:
        """Each child depends on the one or two before it, so that rules which were never seen are possible too."""
        following: dict[tuple[str | None, ...], Counter[str]] = defaultdict(Counter)
        for ((label, above), children), count in rules.items():
            padded = (_END, _END, *children, _END)
            for earlier, last, child in zip(padded, padded[1:], padded[2:], strict=False):
                for context in ((label, last), (label, last, above), (label, last, above, earlier)):
                    following[context][child] += count

        def state_of(symbol: Symbol, last: str, child: str) -> int:
            is_apart = following[symbol[0], child, symbol[1], last].total() >= _OFTEN_PAIRED
            name, known = (symbol, last if is_apart else None, child), len(self._states)
            if (state := self._state(name, self._symbol(child, symbol[0]))) == known:
                pending.append((state, *name))
            return state

        def next_children(symbol: Symbol, earlier: str | None, last: str) -> dict[str, float]:
            contexts = (symbol[0], last), (symbol[0], last, symbol[1]), (symbol[0], last, symbol[1], earlier)
            seen = following[contexts[1]]
            chances = _interpolated(following[context] for context in contexts)
            return {child: math.log(chance) for child, chance in chances.items() if chance >= _LEAST or child in seen}

        pending: list[tuple[int, Symbol, str | None, str]] = []
        for symbol in dict.fromkeys(symbol for symbol, _ in rules):
            as_phrase = math.log(1 - self._as_tag[symbol] / self._totals[symbol])
            for child, score in next_children(symbol, None, _END).items():
                self._first[state_of(symbol, _END, child)] = as_phrase + score
        for state, symbol, before, last in pending:
            for child, score in next_children(symbol, before, last).items():
                target = self._number(symbol) if child == _END else state_of(symbol, last, child)
                self._arcs.append((child != _END, target, state, score))

    def _add_glue(self, root: int) -> None:
        """At a great cost, the commonest root may stand over any row of trees."""
        hub = len(self._awaited)
        commonest = {label: (label, above) for (label, above), _ in reversed(self._totals.most_common())}
        parts = [symbol for label, symbol in commonest.items() if not label.startswith(WORD_MARK)]
        tags = [symbol for symbol, _ in self._as_tag.most_common() if not symbol[0].startswith(WORD_MARK)]
        parts = list(dict.fromkeys([*tags[:1], *reversed(parts)]))[:_GLUED_LABELS]
        for symbol in parts:
            self._first[self._state(("glue", symbol), symbol)] = _GLUE
        for state in range(hub, len(self._awaited)):
            self._arcs.append((False, root, state, _GLUE))
            self._arcs += [(True, target, state, _GLUE) for target in range(hub, len(self._awaited))]

    def _prepare_words(self) -> None:
        self._tag_place = {symbol: place for place, symbol in enumerate(self._as_tag)}
        self._tags = [self._number(symbol) for symbol in self._as_tag]
        self._tag_totals = np.array([self._totals[symbol] for symbol in self._as_tag], float)
        real = {symbol for word, symbols in self._tagged.items() if word != EMPTY.text for symbol in symbols}
        self._is_open = np.array([not it[0].startswith(WORD_MARK) and (it in real or not real) for it in self._as_tag])
        pairs: Counter[tuple[str, str]] = Counter()
        for word, symbols in self._tagged.items():
            for (tag, _), count in symbols.items():
                pairs[tag, word] += count
        self._lexicon = Lexicon(pairs)
        self.tags = [tag for tag in self._lexicon.tags if not tag.startswith(WORD_MARK)]
        place = {tag: index for index, tag in enumerate(self._lexicon.tags)}
        self._tag_of = np.array([place[tag] for tag, _ in self._as_tag])
        self._tag_shares = np.array(list(self._as_tag.values())) / self._lexicon.totals[self._tag_of]

    def _pack(self, roots: Mapping[int, float]) -> None:
        self.labels = [label for label, _ in self._symbols]
        self.awaited, self.first = np.array(self._awaited, np.intp), np.array(self._first, np.float32)
        self.roots = np.full(len(self.labels), -np.inf, np.float32)
        self.roots[list(roots)] = np.log(np.array(list(roots.values())) / sum(roots.values()))
        arcs = np.array(sorted(self._arcs), float).reshape(-1, 4)
        self.targets = (arcs[:, 0] * len(self.labels) + arcs[:, 1]).astype(np.intp)
        self.sources, self.weights = arcs[:, 2].astype(np.intp), (arcs[:, 3] - _STEP).astype(np.float32)
        self.bounds = np.searchsorted(self.targets, np.arange(len(self.labels) + len(self.awaited) + 1))
        """The arcs into target t are those from bounds[t] up to bounds[t + 1]."""
        del self._arcs, self._states


def _interpolated(levels: Iterable[Counter[str]]) -> dict[str, float]:
    """Witten-Bell smoothing, from the widest context to the narrowest."""
    chances: dict[str, float] = {}
    for counts in filter(None, levels):
        spared = _SMOOTHING * len(counts) * bool(chances)
        total = counts.total() + spared
        chances = {child: (counts[child] + spared * chances.get(child, 0)) / total for child in chances or counts}
    return chances


def model_of(grammar: Grammar, with_glue: bool = False) -> Model:
    return _model(grammar.rules, counts_of(grammar), with_glue)


@lru_cache(4)
def _model(rules: frozenset[Rule], counts: RuleCounts, with_glue: bool) -> Model:
    if counts.with_builtin:
        counts, rules = counts + builtin_counts(), rules - builtin_grammar().rules
    uses = dict(counts.uses)
    for parent, children in rules - set(map(Rule.of_use, uses)):
        use = ANYWHERE, parent, tuple(WORD_MARK if child == ANY_WORD else child for child in children)
        uses[use] = _UNCOUNTED_IN_WRITTEN if counts.is_written else _UNCOUNTED
    return Model(uses, counts.is_written, with_glue)
