"""A value for each pair of a row and a column that can match. All other pairs are 0 and take no room or time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtk_core.kernels.engine.compiling import compiled, inner

Indexes = NDArray[np.integer]
Values = NDArray[np.float64]


class PairTable(NamedTuple):
    """Row x can match the columns from `first[x]` up to `stop[x]`; its pair with y is at `values[base[x] + y]`."""

    first: Indexes
    stop: Indexes
    base: Indexes
    values: Values


@compiled
def pair_table(row_groups: Indexes, column_groups: Indexes) -> PairTable:
    """An unfilled table for the pairs that are in the same group. Both sides must be sorted by group."""
    bounds = np.empty((3, len(row_groups)), np.int64)
    first = stop = size = 0
    for x, group in enumerate(row_groups):
        while first < len(column_groups) and column_groups[first] < group:
            first += 1
        while stop < len(column_groups) and column_groups[stop] <= group:
            stop += 1
        bounds[0, x], bounds[1, x], bounds[2, x] = first, stop, size - first
        size += stop - first
    return PairTable(bounds[0], bounds[1], bounds[2], np.empty(size, np.float64))


@inner
def look_up(table: PairTable, x: int, y: int, absent: float) -> float:
    return table.values[table.base[x] + y] if table.first[x] <= y < table.stop[x] else absent


def dense(table: PairTable, rows: Indexes, columns: Indexes, absent: float = 0.0) -> Values:
    """The values of these rows and columns as a plain matrix."""
    present = (table.first[rows, None] <= columns) & (columns < table.stop[rows, None])
    matrix = np.full(present.shape, absent)
    matrix[present] = table.values[(table.base[rows, None] + columns)[present]]
    return matrix
