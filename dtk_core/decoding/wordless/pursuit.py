"""The search: add words and phrases, link them and drop what fades, round by round, until nothing is left of t."""

import math
from collections.abc import Sequence

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.base.limits import NODES, WORDS
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.decoding.residual.work import Work
from dtk_core.decoding.result import Search
from dtk_core.decoding.settings import SearchSettings
from dtk_core.decoding.verification import TOLERANCE
from dtk_core.decoding.vocabulary import Vocabulary, builtin_vocabulary
from dtk_core.decoding.wordless.effort import EFFORTS, Effort
from dtk_core.decoding.wordless.forest import Forest
from dtk_core.decoding.wordless.hints import FlatHints, rule_hints
from dtk_core.decoding.wordless.links import prune, relink, shake
from dtk_core.decoding.wordless.phrases import PhraseFinder, add_phrases
from dtk_core.decoding.wordless.pieces import loose_pieces, pieces_of, sockets_of
from dtk_core.decoding.wordless.probes import slot_probes
from dtk_core.decoding.wordless.reading import answer
from dtk_core.decoding.wordless.recording import Recorder
from dtk_core.decoding.wordless.scaling import better_scale, first_scale
from dtk_core.decoding.wordless.words import WordFinder
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.tree import side_by_side

_WORK = 8
"""As a multiple of the residual decoder's."""
_REAL_PROGRESS = 3.0
_SURE = 3.0
"""The log of the odds that a node needs to stay while a wide rule is sought, and to be in the answer."""
_FEW_WORDS = 4
_SLACK_OF_GAPS = 1.25
_LINKING_PASSES = 6
_SHAKEN_SHARES = (0.0, 0.15, 0.3)
_POSITIONS = Vocabulary(str(position + 1) for position in range(WORDS.most))


def search(
    encoded: EncodedTree,
    grammar: Grammar,
    settings: SearchSettings,
    vocabulary: Vocabulary | None = None,
    trace: bool = False,
    progress: Progress = ignore_progress,
    guesses: Sequence[str] = (),
) -> Search:
    """The grammar gives the labels, and its rules are hints. The words of `encoded` are never read."""
    if not grammar.labels:
        raise InputError("the wordless decoder needs labels to choose from, and the grammar has none")
    if not encoded.norm:
        return Search((), is_audible=False)
    vocabulary = (vocabulary or builtin_vocabulary()) if encoded.lexicalized else _POSITIONS
    with np.errstate(all="ignore"):
        work = Work(encoded.d, 0, _WORK * settings.budget, progress)
        return Pursuit(encoded.without_words(), grammar, vocabulary, work, guesses).run(trace)


class Pursuit:
    def __init__(
        self, encoded: EncodedTree, grammar: Grammar, vocabulary: Vocabulary, work: Work, guesses: Sequence[str]
    ) -> None:
        self._forest = Forest(encoded, grammar.labels, work)
        self._work = work
        self._hints = rule_hints(grammar)
        self._words = WordFinder(self._forest, grammar, vocabulary, guesses)
        self._chance = np.random.default_rng(0)
        self._recorder: Recorder | None = None

    def run(self, trace: bool) -> Search:
        forest = self._forest
        # At unit length, no score can leave float32's range before the scale is known.
        forest.settle(forest.encoded.norm)
        signal = first_scale(forest, self._words)
        forest.settle(signal.scale)
        self._recorder = Recorder(forest) if trace else None
        if signal.scale != 1:
            self._try_fractions_of_scale()
        best, lowest = forest.saved(), math.inf
        for attempt in range(NODES.most):
            is_done = self._attempt(len(EFFORTS) - (attempt == 0))
            if forest.misfit < lowest:
                best, lowest = forest.saved(), forest.misfit
            # Where not even a word stands out, one attempt is enough to show that there is nothing to build on.
            if is_done or self._work.is_spent or not signal.is_audible:
                break
            shake(forest, _SHAKEN_SHARES[attempt % len(_SHAKEN_SHARES)], self._chance)
            forest.settle()
        forest.restore(best)
        if forest.distance > TOLERANCE:
            self._drop_strays()
        if self._recorder:
            self._recorder.finish()
        steps = tuple(self._recorder.steps) if self._recorder else ()
        candidates, pieces = answer(forest)
        gave_up = not is_done and self._work.is_spent
        only_words = not pieces and not any(self._hints.heads_phrases[slot.label] for slot in forest.holes)
        return Search(candidates, side_by_side(pieces), gave_up, forest.scale, signal.is_audible, steps, only_words)

    def _try_fractions_of_scale(self) -> None:
        """Where all words are repeated, as in a sum of two readings, they make the scale seem a multiple of itself."""
        forest, scale, trials = self._forest, self._forest.scale, []
        is_whole_number = 1.5 < scale < 3.5 and abs(scale / round(scale) - 1) < 0.1
        for divisor in (1, 2, 3):
            forest.restore((scale / divisor, []))
            self._attempt(2)
            trials.append((forest.misfit, forest.saved()))
            are_few = len({node.item for node in forest.nodes if not node.rule}) <= _FEW_WORDS
            if forest.distance <= TOLERANCE or not (are_few or is_whole_number):
                break
        forest.restore(min(trials, key=lambda trial: trial[0])[1])

    def _attempt(self, efforts: int) -> bool:
        """Run rounds until no effort finds more, and say whether there is nothing more to find."""
        forest, level, record = self._forest, 0, math.inf
        while level < efforts and not self._work.is_spent:
            if forest.distance <= TOLERANCE:
                return True
            count = len(forest.nodes)
            if not (EFFORTS[level].is_closing and len(forest.roots) < 3):
                self._round(EFFORTS[level])
            if forest.misfit < record - _REAL_PROGRESS:
                level = 0 if len(forest.nodes) > count + 2 else 1
            elif level and self._lacks_only_unspelled_words():
                if not self._words.fill_gaps(EFFORTS[-2]):
                    return True
            elif EFFORTS[level].is_thorough and self._is_whole(with_gaps=level >= len(EFFORTS) - 2):
                return True
            else:
                level += 1
            record = min(record, forest.misfit)
        return forest.distance <= TOLERANCE

    def _round(self, effort: Effort) -> None:
        forest, hints = self._forest, self._hints
        self._words.add_words(self._words.sightings(slot_probes(forest), effort), effort)
        if forest.space.spelled and forest.distance > TOLERANCE:
            self._words.spell_the_rest(effort)
        self._work.allow_for(sum(not node.rule for node in forest.nodes))
        if effort.is_closing:
            prune(forest, slot_probes(forest), -_SURE)
        probes = slot_probes(forest)
        if effort.is_flat:
            pieces = loose_pieces(forest)
            hints = FlatHints(hints, max(1, len(pieces)))
        else:
            pieces = pieces_of(forest, probes, hints, self._words.novelty, effort, self._chance)
        if pieces and forest.distance > TOLERANCE and len(forest.nodes) < NODES.most:
            sockets = sockets_of(forest, probes, hints, effort, self._chance)
            add_phrases(forest, hints, PhraseFinder(forest, hints, pieces, sockets, effort).proposals(), effort)
        for _ in range(_LINKING_PASSES):
            before = forest.unexplained
            relink(forest, slot_probes(forest), effort)
            if forest.unexplained > 0.98 * before or forest.distance <= TOLERANCE:
                break
        prune(forest, slot_probes(forest), 0.0)
        forest.settle(better_scale(forest))
        if self._recorder:
            self._recorder.round_ended()

    def _is_whole(self, with_gaps: bool) -> bool:
        """Whether the forest is one tree that lacks nothing, or only words."""
        forest = self._forest
        self._drop_strays()
        lacking = [slot for slot in forest.holes if not with_gaps or self._hints.heads_phrases[slot.label]]
        return len(forest.roots) == 1 and not lacking

    def _lacks_only_unspelled_words(self) -> bool:
        """Whether the forest is one tree, and no more is left than words in its open slots would add."""
        forest = self._forest
        if forest.space.spelled or len(forest.roots) > 2 or not self._is_whole(with_gaps=True):
            return False
        probes = slot_probes(forest)
        return forest.unexplained < _SLACK_OF_GAPS * forest.lam * sum(1 + probes[slot].gain for slot in forest.holes)

    def _drop_strays(self) -> None:
        forest = self._forest
        for root in forest.roots:
            if not any(root.children):
                forest.remove(root, -_SURE)
