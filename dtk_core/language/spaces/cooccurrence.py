"""The kernel paper's word space (§5.1): counts of left and right neighbours, weighted by PMI and reduced by SVD."""

import tempfile
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

import numpy as np

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.settings import Setting
from dtk_core.base.wording import counted
from dtk_core.language.spaces.interface import TableSpace

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WINDOW = Setting("window", "window", 3, 1, 20, "How many words on each side count as neighbours.")
SIZE = Setting("d", "dimensions", 250, 2, 2_000, "How many numbers each word keeps after the SVD.")
CONTEXTS = Setting("contexts", "contexts", 20_000, 2, 200_000, "How many of the commonest words count as neighbours.")
MIN_COUNT = Setting(
    "minimum count",
    "minimum count",
    5,
    1,
    1_000_000,
    "Rarer words get no vector. The paper uses 101, on a corpus of 2 billion words.",
)
_BLOCK_WORDS = 2**20
_GAP = 0
"""The word number that fills the space between sentences, so that no window reaches across."""


@dataclass(frozen=True)
class SpaceSettings:
    window: int = WINDOW.default
    dimension: int = SIZE.default
    contexts: int = CONTEXTS.default
    min_count: int = MIN_COUNT.default

    def __post_init__(self) -> None:
        WINDOW.check(self.window)
        SIZE.check(self.dimension)
        CONTEXTS.check(self.contexts)
        MIN_COUNT.check(self.min_count)


def build_space(
    sentences: Iterable[Sequence[str]],
    settings: SpaceSettings | None = None,
    name: str = "corpus",
    progress: Progress = ignore_progress,
) -> TableSpace:
    """Reads the sentences once, and holds only the vocabulary and the sparse counts. `progress` counts words."""
    settings = settings or SpaceSettings()
    words, counts = count_neighbours(sentences, settings, progress)
    weights = positive_pmi(counts)
    informed = np.flatnonzero(np.diff(weights.indptr))
    if len(informed) < 2:
        cause = f"fewer than two words with neighbours occur at least {counted(settings.min_count, 'time')}"
        raise InputError(f"{cause}; use more text or a lower minimum count", name)
    vectors = _reduce(weights[informed], settings.dimension)
    notices = []
    if vectors.shape[1] < settings.dimension:
        notices.append(Notice(f"has so few words that the vectors have {counted(vectors.shape[1], 'dimension')}", name))
    if left_out := len(words) - len(informed):
        notices.append(
            Notice(f"left out {counted(left_out, 'word')} with no neighbour more frequent than by chance", name)
        )
    return TableSpace([words[row] for row in informed], vectors, name, notices)


def count_neighbours(
    sentences: Iterable[Sequence[str]], settings: SpaceSettings, progress: Progress = ignore_progress
) -> tuple[list[str], "csr_array"]:
    """The words, commonest first, and a row for each: the contexts seen on its left, then those on its right."""
    from scipy.sparse import coo_array, csr_array

    # Which words are common is known only at the end, so the corpus waits on disk, as word numbers.
    with tempfile.TemporaryFile() as spool:
        vocabulary, lengths = _spool(sentences, settings.window, spool)
        frequencies = np.zeros(len(vocabulary), np.int64)
        for block in _blocks(spool, lengths):
            frequencies += np.bincount(block, minlength=len(vocabulary))
        frequencies[_GAP] = 0
        order = np.argsort(-frequencies, kind="stable")
        ranks = np.argsort(order).astype(np.int32)
        targets = int(np.count_nonzero(frequencies >= settings.min_count))
        contexts = min(settings.contexts, len(vocabulary) - 1)
        counts = csr_array((targets, 2 * contexts), dtype=np.int64)
        done = 0
        for block in _blocks(spool, lengths):
            rows, columns = _neighbour_pairs(ranks[block], settings.window, targets, contexts)
            counts += coo_array((np.ones(len(rows), np.int32), (rows, columns)), counts.shape).tocsr()
            done += int(np.count_nonzero(block))
            progress(done, int(frequencies.sum()))
    return [vocabulary[number] for number in order[:targets]], counts


def positive_pmi(counts: "csr_array") -> "csr_array":
    """log(P(word, context) / (P(word) P(context))). Negative values become 0, like those of unseen pairs."""
    weights = counts.astype(np.float32)
    weights.data /= np.repeat(counts.sum(axis=1).astype(np.float32), np.diff(counts.indptr))
    weights.data /= (counts.sum(axis=0) / max(1, counts.sum())).astype(np.float32)[counts.indices]
    np.log(np.maximum(weights.data, 1), out=weights.data)
    weights.eliminate_zeros()
    return weights


def _spool(sentences: Iterable[Sequence[str]], window: int, file: IO[bytes]) -> tuple[list[str], list[int]]:
    """Writes blocks of whole sentences. Gives the words by number, and each block's length."""
    numbers = {"": _GAP}
    lengths = []
    block = array("i")
    for sentence in sentences:
        block.extend([numbers.setdefault(word, len(numbers)) for word in sentence] + [_GAP] * window)
        if len(block) >= _BLOCK_WORDS:
            lengths.append(file.write(block))
            block = array("i")
    return list(numbers), [*lengths, file.write(block)]


def _blocks(file: IO[bytes], lengths: Sequence[int]) -> Iterator[np.ndarray]:
    file.seek(0)
    return (np.frombuffer(file.read(length), np.intc) for length in lengths)


def _neighbour_pairs(ranks: np.ndarray, window: int, targets: int, contexts: int) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = [], []
    for distance in range(1, window + 1):
        earlier, later = ranks[:-distance], ranks[distance:]
        for word, neighbour, side in ((later, earlier, 0), (earlier, later, contexts)):
            counted = (word < targets) & (neighbour < contexts)
            rows.append(word[counted])
            columns.append(neighbour[counted] + side)
    return np.concatenate(rows), np.concatenate(columns)


def _reduce(weights: "csr_array", dimension: int) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    left, strengths, _ = randomized_svd(weights, min(dimension, *weights.shape), n_iter=5, random_state=0)
    return (left * strengths).astype(np.float32)
