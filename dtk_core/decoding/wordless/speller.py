"""Reading a spelled word from a probe, a byte at a time. A wrong byte gains nothing from those after it, so a beam of
a few beginnings is enough.
"""

import math
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.residual.work import Work
from dtk_core.decoding.wordless.letters import START, letters
from dtk_core.encoding.space import Vectors, VectorSpace
from dtk_core.encoding.spelling import BYTES, END, END_WEIGHT, PATTERNS, SPELLED_BYTES, spelled_energy, spelling_of

_PATTERNS = PATTERNS.astype(np.float32)
_WEIGHTS = np.where(np.arange(BYTES) == END, END_WEIGHT, 1).astype(np.float32)
_HOPELESS = -5.0
"""The log of the odds below which a beginning is given up."""
_BEAM_DEPTH = 9.0
_USUAL_BYTES = 12
_STRONGEST = 5.0
"""In standard deviations. Expecting no more of a letter lets the faint letters of a long word through."""
_KEPT = 3


class Spelling(NamedTuple):
    probe: int
    word: str
    cost: float
    """−log of the chance of its letters."""


def spell(space: VectorSpace, probes: Vectors, strengths: Vectors, width: int, work: Work) -> list[Spelling]:
    """The likeliest few words in each probe. `strengths` are what a whole word would score, in deviations."""
    blocks, model = _in_blocks(probes), letters()
    owners, stems = np.arange(len(probes)), [b""] * len(probes)
    fits, costs, states = np.zeros(len(probes), np.float32), np.zeros(len(probes), np.float32), owners * 0 + START
    ended: list[tuple[float, int, bytes, float]] = []
    records = np.full(len(probes), -np.inf, np.float32)
    for length in range(SPELLED_BYTES.most + 1):
        scores = _next_scores(space, blocks, owners, stems)
        work.add_steps(120 + len(stems) * (8 + space.d / 800))
        letter = np.minimum(strengths[owners] / math.sqrt(spelled_energy(max(length, _USUAL_BYTES))), _STRONGEST)
        expected = letter[:, None] * _WEIGHTS
        next_fits, next_costs = fits[:, None] + expected * (scores - expected / 2), costs[:, None] + model.costs[states]
        odds = next_fits - next_costs
        for row in np.flatnonzero(odds[:, END] > np.maximum(_HOPELESS, records - _BEAM_DEPTH)[owners]).tolist():
            ended.append((float(odds[row, END]), int(owners[row]), stems[row], float(next_costs[row, END])))

        odds[:, END] = -np.inf
        np.maximum.at(records, owners, odds.max(axis=1))
        rows, last_bytes = np.nonzero(odds > np.maximum(_HOPELESS, records - _BEAM_DEPTH)[owners, None])
        order = np.lexsort((-odds[rows, last_bytes], owners[rows]))
        grouped = owners[rows[order]]
        order = order[np.arange(len(order)) - np.searchsorted(grouped, grouped) < width]
        if not len(order):
            break
        at = rows, last_bytes = rows[order], last_bytes[order]
        stems = [stems[row] + bytes([byte]) for row, byte in zip(rows.tolist(), last_bytes.tolist(), strict=True)]
        owners, fits, costs, states = owners[rows], next_fits[at], next_costs[at], model.states[states[rows], at[1]]

    found, counts = [], [0] * len(probes)
    for _, owner, spelling, cost in sorted(ended, reverse=True):
        if counts[owner] < _KEPT and spelling_of(word := spelling.decode("utf-8", "replace")) == spelling:
            counts[owner] += 1
            found.append(Spelling(owner, word, cost))
    return found


def end_vectors(space: VectorSpace, words: list[str]) -> Vectors:
    """The unit vector of each word's end mark, which no other word has."""
    signs = space.signs([spelling_of(word) for word in words], space.d) * PATTERNS[END]
    return signs.reshape(len(words), -1)[:, : space.d] * np.float32(space.d**-0.5)


def _in_blocks(probes: Vectors) -> Vectors:
    """At unit length, so that a row of signs scores in standard deviations of the noise."""
    units = probes / np.maximum(np.linalg.norm(probes, axis=1, keepdims=True), 1e-30)
    return np.pad(units, ((0, 0), (0, -probes.shape[1] % BYTES))).reshape(len(probes), -1, BYTES)


def _next_scores(space: VectorSpace, blocks: Vectors, owners: np.ndarray, stems: list[bytes]) -> Vectors:
    """The score of every byte (columns) after each beginning (rows). The rows of one probe lie together."""
    folded = np.empty((len(stems), BYTES), np.float32)
    firsts = np.flatnonzero(np.diff(owners, prepend=-1)).tolist()
    for first, last in zip(firsts, [*firsts[1:], len(stems)], strict=True):
        signs = space.signs(stems[first:last], space.d).astype(np.float32)
        np.einsum("sbc,bc->sc", signs, blocks[owners[first]], out=folded[first:last])
    return folded @ _PATTERNS
