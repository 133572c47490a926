"""Searching a vocabulary: how well each word answers a probe, and how likely it is under each tag."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from dtk_core.base.memo import SizedCache
from dtk_core.decoding.residual.work import Work
from dtk_core.decoding.vocabulary import Vocabulary, builtin_tag_counts
from dtk_core.encoding.space import Vectors, VectorSpace
from dtk_core.encoding.spelling import spelled_energy, spelling_of

COMMON_WORDS = 16_384
"""The first so many words of a vocabulary are searched from the start, and with more of their numbers."""
_FIRST_GUESSES = 2048
"""So many are searched in a spelled vector, where the others are quicker to spell."""
_COMMON_BYTES = 96 * 2**20
_RARE_BYTES = 48 * 2**20
_MOST_NUMBERS = 8192
_BLOCK = 1024
_ROWS_AT_ONCE = 128
_DRAW_DEVIATION = 73.9
"""Of a random byte."""
_DRAWS = SizedCache(_COMMON_BYTES + 2 * _RARE_BYTES)
_USUAL_WORDS = 22
_NEW_WORDS = 0.2
"""The share of a text's words that a corpus does not foresee."""
_ANY_TAG = 0.03
_COST_OF_UNLISTED = 12.0


def scan_vocabulary(
    vocabulary: Vocabulary, space: VectorSpace, probes: Vectors, numbers: int, rare: bool, work: Work
) -> Iterator[tuple[int, Vectors, int]]:
    """As `scan`, for the common words, and the rare ones if asked."""
    common = _FIRST_GUESSES if space.spelled else COMMON_WORDS
    yield from scan(vocabulary.words[:common], space, probes, numbers, work, _COMMON_BYTES)
    if rare and not space.spelled:
        for first, scores, read in scan(vocabulary.words[common:], space, probes, numbers, work):
            yield common + first, scores, read


def scan(
    words: tuple[str, ...], space: VectorSpace, probes: Vectors, numbers: int, work: Work, room: int = _RARE_BYTES
) -> Iterator[tuple[int, Vectors, int]]:
    """Blocks of estimates of ⟨word, probe⟩, a row a word, from at most the first so many numbers of each.

    Each comes with its first word's index, and with how many numbers were read. The words' numbers fit in `room` bytes.
    """
    for first in range(0, len(words), _BLOCK):
        held = min(space.d, _MOST_NUMBERS, room // len(words))
        draws, read = _draws(space, words[first : first + _BLOCK], held), min(held, numbers)
        part = np.ascontiguousarray(probes[:, :read].T) * np.float32(space.d**0.5 / read)
        rows = range(0, len(draws), _ROWS_AT_ONCE)
        scores = np.concatenate([draws[top : top + _ROWS_AT_ONCE, :read].astype(np.float32) @ part for top in rows])
        scores /= _deviations(words[first : first + _BLOCK]) if space.spelled else _DRAW_DEVIATION
        work.add_multiplications(len(draws) * read * (len(probes) + 10) / 2)
        yield first, scores, read


def _deviations(words: tuple[str, ...]) -> Vectors:
    return np.sqrt([[spelled_energy(len(spelling_of(word)))] for word in words], dtype=np.float32)


def _draws(space: VectorSpace, words: tuple[str, ...], count: int) -> np.ndarray:
    key = space.seed, space.spelled, count, words
    if (draws := _DRAWS.get(key)) is None:
        draws = space.word_draws(words, count)
        _DRAWS.put(key, draws, draws.nbytes)
    return draws


class TagHints:
    """What English suggests about a word's tag. Any word keeps some chance under any tag, English or not."""

    def __init__(self, vocabulary: Vocabulary, labels: tuple[str, ...]) -> None:
        counted, by_shape, total = _english()
        known = sorted({tag for counts in by_shape.values() for tag in counts}.union(*counted.values()) & set(labels))
        column = {tag: number for number, tag in enumerate(known)}
        self._columns = np.array([column.get(label, len(known)) for label in labels])
        """Labels that English lacks share the last column."""

        shapes = {shape: number for number, shape in enumerate(by_shape)}
        guesses = np.zeros((len(shapes) + 1, len(known) + 1), np.float32)
        for shape, counts in by_shape.items():
            for tag in counts.keys() & column.keys():
                guesses[shapes[shape], column[tag]] = counts[tag] / (counts.total() + 2)
        guesses += (1 + _ANY_TAG - guesses.sum(axis=1, keepdims=True)) / max(10, len(known))

        rare = sum(by_shape.values(), Counter[str]())
        shares = [(rare[tag] + 1) / rare.total() for tag in known] + [0.2]
        self.novelty: Vectors = -np.log(np.array(shares, np.float32))[self._columns]
        """What it costs each label to stand over a word that the vocabulary lacks."""

        self._rows = {word: row for row, word in enumerate(vocabulary.words)}
        size = len(vocabulary.words)
        novelty = np.where(np.arange(size) < COMMON_WORDS, _NEW_WORDS / min(size, COMMON_WORDS), _NEW_WORDS / 3 / size)
        chances = guesses[[shapes.get(_shape(word), -1) for word in vocabulary.words]]
        chances *= novelty[:, None]
        for row, word in enumerate(vocabulary.words):
            for tag, count in counted.get(word, {}).items():
                chances[row, -1] += count / total / 10
                if tag in column:
                    chances[row, column[tag]] += count / total
        chances *= _USUAL_WORDS
        self._costs = np.negative(np.log(chances.clip(max=1, out=chances), out=chances), out=chances)

    def costs(self, words: slice | list[int], labels: Sequence[int]) -> Vectors:
        """−log of the chance that a sentence has each word (rows) under each label (columns)."""
        return self._costs[words][:, self._columns[labels]]

    def word_costs(self, words: Sequence[str], labels: Sequence[int], unlisted: float = _COST_OF_UNLISTED) -> Vectors:
        """As `costs`, for any words. One that the vocabulary lacks costs `unlisted` and its label's novelty."""
        rows = [self._rows.get(word, -1) for word in words]
        return np.where(np.array(rows)[:, None] < 0, unlisted + self.novelty[labels], self.costs(rows, labels))


tag_hints = lru_cache(maxsize=2)(TagHints)


@cache
def _english() -> tuple[dict[str, Counter[str]], dict[str, Counter[str]], int]:
    """The counts of tags by word, and of rare words' tags by shape; and the size of the corpus."""
    counted: dict[str, Counter[str]] = {}
    by_shape: dict[str, Counter[str]] = defaultdict(Counter)
    for word, listed in builtin_tag_counts().items():
        if fields := listed.split():
            counted[word] = Counter(dict(zip(fields[::2], map(int, fields[1::2]), strict=True)))
            if counted[word].total() < 4:
                by_shape[_shape(word)].update(counted[word])
    return counted, dict(by_shape), sum(counts.total() for counts in counted.values())


def _shape(word: str) -> str:
    return "0" if word[0].isdigit() else "A" if word[0].isupper() else word[-2:]
