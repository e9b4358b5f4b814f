"""Sparse count matrices, from which NIST and CIDEr score a subset without reading its text again."""

from typing import Any

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.progress import checkpoint

# Up to this many cells a plain array is quicker, and spares the first screen the import of SciPy.
_MOST_DENSE = 10_000


class MatrixBuilder:
    """Collects (row, column, value) for a matrix whose width is not known yet. Repeated cells add up."""

    def __init__(self) -> None:
        self.parts: list[Ints] = []

    def add(self, rows: Ints, columns: Ints, values: Ints) -> None:
        is_small = values.max(initial=0) <= np.iinfo(np.int32).max
        self.parts.append(np.array([rows, columns, values], np.int32 if is_small else np.int64))


class SparseRows:
    """A matrix with a column for each n-gram, and `depth` adjacent rows for each item.

    An item is a segment, a text or a pair. With a depth above 1, it has a row for each order.
    """

    def __init__(self, cells: MatrixBuilder, items: int, columns: int, depth: int = 1) -> None:
        """Builds the rows from `cells`, which it empties."""
        shape, self._depth = (items * depth, columns), depth
        is_small = items * depth * columns <= _MOST_DENSE
        self._matrix = _dense(cells, shape) if is_small else _sparse(cells, shape)

    def column_sums(self, items: Ints) -> Floats:
        sums: Floats = self._matrix[self._rows_of(items)].sum(axis=0)
        return sums

    def weighted_sums(self, items: Ints, weights: Floats) -> Floats:
        """Multiply these items' rows by the columns' weights. The result is items x depth."""
        rows = self._rows_of(items)
        if len(rows) > self._matrix.shape[0] // 4:  # then copying rows costs more than it saves
            sums: Floats = (self._matrix @ weights)[rows]
        else:
            sums = self._matrix[rows] @ weights
        return sums.reshape(-1, self._depth)

    def _rows_of(self, items: Ints) -> Ints:
        return (items[:, None] * self._depth + np.arange(self._depth)).ravel()


def _dense(cells: MatrixBuilder, shape: tuple[int, int]) -> Any:
    matrix = np.zeros(shape)
    while cells.parts:
        rows, columns, values = cells.parts.pop()
        np.add.at(matrix, (rows, columns), values)
    return matrix


def _sparse(cells: MatrixBuilder, shape: tuple[int, int]) -> Any:
    from scipy.sparse import csr_array  # late: slow to import

    # Part by part, since joining the cells first would need several times the memory.
    matrix = csr_array(shape)
    while cells.parts:
        rows, columns, values = cells.parts.pop()
        checkpoint()
        indices = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
        matrix += csr_array((values.astype(float), indices), shape=shape)
    return matrix
