"""Finding new phrases among subtrees whose order is unknown, by meeting in the middle.

Beginnings of rules are bound from the left. Endings are unbound from the residual, from the right. One matrix product
then scores every beginning with every ending, so some thousand transforms try a million sequences of children.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.residual.fitting import Numbers
from dtk_core.decoding.wordless.effort import Effort
from dtk_core.decoding.wordless.forest import COST_OF_HOLE, Forest, Link, Node, Slot
from dtk_core.decoding.wordless.hints import RuleHints
from dtk_core.decoding.wordless.pieces import Piece, Socket
from dtk_core.encoding.space import Spectra

_ENDINGS_PER_BEGINNING = 3
_MOST_LAST_CHILDREN = 3000
_TRANSFORMS_PER_BEGINNING = 5
_NARROWEST_BEAM = 20
_BEAM_DEPTH = 18.0
"""A run that costs so much more than the cheapest of its length is not worth a place."""
_FEWEST_BINS = 96
_MOST_MULTIPLICATIONS = 3e9
_LAVISH = 5
_SPECTRA_BYTES = 24 * 2**20
_COLUMNS_AT_ONCE = 128
_FAITH_WHEN_CLOSING = 0.7
"""A wide rule that is still missing is an odd one, so the grammar's hints count for less."""
_SHORTLISTED = 8
"""So many times the effort's trials have their rule's chance worked out."""


class _Run(NamedTuple):
    """Neighbouring children: the beginning of a rule, or its ending together with the place of its parent."""

    socket: int
    pieces: tuple[int, ...]
    cost: float
    energy: float


class Proposal(NamedTuple):
    odds: float
    socket: Socket
    pieces: tuple[Piece, ...]
    rule_cost: float


class PhraseFinder:
    """One round's search."""

    def __init__(
        self, forest: Forest, hints: RuleHints, pieces: list[Piece], sockets: list[Socket], effort: Effort
    ) -> None:
        self._forest, self._hints, self._pieces, self._sockets, self._effort = forest, hints, pieces, sockets, effort
        self._labels = np.array([piece.label for piece in pieces])
        self._costs = np.array([piece.cost for piece in pieces])
        self._rights = np.array([forest.algebra.right((piece.item,)) for piece in pieces])

    def proposals(self) -> list[Proposal]:
        """The likeliest first."""
        hints, sockets = self._hints, self._sockets
        affordable = self._forest.work.transforms_left / _TRANSFORMS_PER_BEGINNING / sum(self._effort.beams)
        beams = tuple(max(_NARROWEST_BEAM, int(min(1, affordable) * width)) for width in self._effort.beams)
        beginnings = self._grow([_Run(-1, (), 0.0, 1.0)], beams, lambda run: hints.after(self._rule(run.pieces)))
        empty = [_Run(number, (), socket.cost, socket.probe.gain) for number, socket in enumerate(sockets)]
        widths = [_ENDINGS_PER_BEGINNING * width for width in beams]
        if self._effort.is_thorough:
            # Last children cost no transform, so all are tried, however little the hints know of these labels.
            widths[0] = max(widths[0], min(_MOST_LAST_CHILDREN, len(sockets) * len(self._pieces)))
        endings = self._grow(empty, tuple(widths), self._before)
        forest, effort = self._forest, self._effort
        all_bins = forest.space.d // 2 + 1
        wanted = effort.clarity * forest.unexplained / forest.lam
        affordable = _MOST_MULTIPLICATIONS / 2 / len(beginnings) / len(endings)
        # A wide rule of bare labels is so faint that it takes all the numbers that can be afforded.
        wanted = _LAVISH * affordable if effort.is_flat else min(wanted, affordable)
        spectra = len(beginnings) + len({(ending.socket, ending.pieces[:-1]) for ending in endings})
        bins = min(all_bins, max(_FEWEST_BINS, int(min(wanted, _SPECTRA_BYTES / 8 / spectra))))

        rests = self._rests(endings, bins)
        found = self._unary(empty) + self._pairs(beginnings, endings, rests, bins)
        found.sort(key=lambda each: -each[0])
        best: dict[tuple[int, tuple[int, ...]], Proposal] = {}
        for _, fit, socket, run in found:
            if (socket, run) not in best and self._is_available(run):
                pieces = tuple(self._pieces[number] for number in run)
                cost = hints.cost(sockets[socket].label, self._rule(run))
                odds = fit - cost - sockets[socket].cost - sum(piece.cost for piece in pieces)
                best[socket, run] = Proposal(odds, sockets[socket], pieces, cost)
                if len(best) == _SHORTLISTED * effort.trials + len(self._pieces):
                    break
        forest.work.add_steps(20 * len(best))
        return sorted(best.values(), key=lambda proposal: -proposal.odds)

    def _rule(self, pieces: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([self._pieces[number].label for number in pieces])

    def _before(self, ending: _Run) -> Numbers:
        """An ending lists its pieces from the right."""
        return self._hints.before(self._sockets[ending.socket].label, self._rule(ending.pieces[::-1]))

    def _is_available(self, run: tuple[int, ...]) -> bool:
        return len(set(run)) == len(run) or all(run.count(one) <= self._pieces[one].copies for one in run)

    def _grow(self, level: list[_Run], beams: tuple[int, ...], next_costs: Callable[[_Run], Numbers]) -> list[_Run]:
        """The cheapest runs of each length, shorter ones first."""
        runs: list[_Run] = []
        faith = _FAITH_WHEN_CLOSING if self._effort.is_closing else 1.0
        copies = np.array([piece.copies for piece in self._pieces])
        for width in beams:
            costs = np.array([next_costs(run) for run in level])[:, self._labels] * faith + self._costs
            costs += np.array([run.cost for run in level])[:, None]
            used = np.zeros(costs.shape, int)
            for column in zip(*(run.pieces for run in level), strict=True):
                used[np.arange(len(level)), column] += 1
            costs[used >= copies] = np.inf
            costs[costs > costs.min() + _BEAM_DEPTH] = np.inf
            count = min(width, int(np.isfinite(costs).sum()))
            self._forest.work.add_steps(100 + 12 * len(level) + costs.size / 10)
            if not count:
                break
            chosen = np.flatnonzero(costs <= np.partition(costs, count - 1, axis=None)[count - 1])
            chosen = chosen[np.argsort(costs.ravel()[chosen], kind="stable")[:count]]
            shorter, level = level, []
            for place, cost in zip(chosen.tolist(), costs.ravel()[chosen].tolist(), strict=True):
                row, piece = divmod(place, len(self._pieces))
                socket, pieces, _, energy = shorter[row]
                level.append(_Run(socket, (*pieces, piece), cost, energy * self._pieces[piece].energy))
            runs += level
        return runs

    def _lefts(self, beginnings: list[_Run], bins: int) -> Spectra:
        """Depth first, so that only one path's whole spectra are held."""
        space, lefts = self._forest.space, np.empty((len(beginnings), bins), np.complex64)
        path: list[Spectra] = []
        for row in sorted(range(len(beginnings)), key=lambda row: beginnings[row].pieces):
            *before, last = beginnings[row].pieces
            del path[len(before) :]
            if path:
                path.append(space.left_spectra(space.convolve(path[-1], self._rights[last])))
            else:
                path.append(self._forest.algebra.left((self._pieces[last].item,)))
            lefts[row] = path[-1][:bins]
        self._forest.work.add_transforms(2 * len(beginnings))
        return lefts

    def _rests(self, endings: list[_Run], bins: int) -> dict[tuple[int, tuple[int, ...]], Spectra]:
        """For each ending without its leftmost piece: the spectrum of the probe for the children that are left."""
        space, rests = self._forest.space, {}
        path: list[Spectra] = []
        for socket, pieces in sorted({(ending.socket, ending.pieces[:-1]) for ending in endings}):
            del path[len(pieces) :]
            if path:
                unbound = space.convolve(self._rights[pieces[-1]].conj(), path[-1])
                path.append(space.spectra(unbound, space.left_unshuffle))
            else:
                path.append(space.spectra(self._sockets[socket].probe.vector))
            rests[socket, pieces] = path[-1][:bins].copy()
        self._forest.work.add_transforms(2 * len(rests))
        return rests

    def _unary(self, empty: list[_Run]) -> list[tuple[float, float, int, tuple[int, ...]]]:
        forest, space = self._forest, self._forest.space
        probes = space.right_spectra(np.array([socket.probe.vector for socket in self._sockets]))
        scores = probes.view(np.float32) @ self._rights.view(np.float32).T * (2 / space.d)
        energies = np.outer([run.energy for run in empty], [piece.energy for piece in self._pieces])
        fits = (scores - energies / 2) / forest.variance
        odds = fits - self._costs - np.array([run.cost + self._before(run)[self._labels] for run in empty])
        forest.work.add_transforms(2 * len(empty))
        rows, columns = np.nonzero(odds > -5)
        return [(odds[at], fits[at], at[0], (at[1],)) for at in zip(rows.tolist(), columns.tolist(), strict=True)]

    def _pairs(
        self, beginnings: list[_Run], endings: list[_Run], rests: dict[tuple[int, tuple[int, ...]], Spectra], bins: int
    ) -> list[tuple[float, float, int, tuple[int, ...]]]:
        """Each ending with its best beginning: their rough odds, their fit, the socket and the children."""
        forest = self._forest
        lefts, conjugates = self._lefts(beginnings, bins).view(np.float32), self._rights[:, :bins].conj()
        lengths = np.array([len(run.pieces) for run in beginnings])
        precision = bins / (forest.space.d // 2 + 1) / forest.variance
        lasts = self._labels[[run.pieces[-1] for run in beginnings]]
        own_costs = (np.array([run.cost for run in beginnings]) - self._hints.child_costs[lasts]).astype(np.float32)
        own_energies = np.array([run.energy for run in beginnings], np.float32)
        found = []
        for block in _blocks(endings):
            # Each sequence is split near its middle, where both halves are likeliest to be within their beams.
            length = len(block[0].pieces)
            first, last = np.searchsorted(lengths, [length - 1, length + 2])
            if first == last or (forest.work.is_spent and length > 1):
                continue
            near = slice(first, last)
            probes = np.array([rests[run.socket, run.pieces[:-1]] for run in block])
            probes *= conjugates[[run.pieces[-1] for run in block]]
            fits = probes.view(np.float32) @ lefts[near].T
            fits *= np.float32(precision / bins)
            fits -= np.outer(np.array([run.energy * precision / 2 for run in block], np.float32), own_energies[near])
            odds = fits - np.array([self._before(run) for run in block], np.float32)[:, lasts[near]]
            odds -= own_costs[near]
            for run, row, best in zip(block, range(len(block)), odds.argmax(axis=1).tolist(), strict=True):
                children = beginnings[first + best].pieces + run.pieces[::-1]
                found.append((float(odds[row, best]) - run.cost, float(fits[row, best]), run.socket, children))
            forest.work.add_multiplications(fits.size * (bins / 2 + 30) + 30 * probes.size)
            forest.work.add_steps(14 * len(block))
        return found


def _blocks(endings: list[_Run]) -> Iterator[list[_Run]]:
    for _, alike in groupby(endings, lambda run: len(run.pieces)):
        while block := list(islice(alike, _COLUMNS_AT_ONCE)):
            yield block


def add_phrases(forest: Forest, hints: RuleHints, proposals: list[Proposal], effort: Effort) -> None:
    """Measure each proposal exactly, with the residual as the better ones have left it."""
    taken: set[Node] = set()
    failures = 0
    for odds, socket, pieces, rule_cost in proposals:
        if failures > effort.trials or odds < -effort.daring - 4:
            break
        wanted: Counter[int] = Counter()
        children = []
        for piece in pieces:
            free = [node for node in piece.nodes if node not in taken][wanted[id(piece)] :]
            wanted[id(piece)] += 1
            children.append(free[0] if free else None)
        if any(piece.nodes and not child for piece, child in zip(pieces, children, strict=True)):
            continue
        cost = rule_cost + hints.parent_costs[socket.label]
        node = forest.new_phrase(socket.label, tuple(piece.label for piece in pieces), cost)
        links: list[Link] = [(Slot(node, place), child) for place, child in enumerate(children) if child]
        if socket.slot and not socket.slot.child:
            links.append((socket.slot, node))
        choice = sum(math.log(piece.rivals) - COST_OF_HOLE for piece in pieces if piece.nodes)
        if forest.change(links, node, bar=max(0, choice) - effort.daring):
            taken.update(filter(None, children))
        else:
            failures += 1
        forest.make_room()
