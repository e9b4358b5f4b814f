"""Sparse counts that NIST and CIDEr keep, so that a subset is reweighed without reading text."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints

Cells = tuple[Ints, Ints, Ints]  # rows, columns, values


class SparseRows:
    """Items by n-grams. An item has `depth` rows (one per order), from row item x depth on."""

    def __init__(self, cells: Sequence[Cells], items: int, columns: int, depth: int = 1) -> None:
        from scipy.sparse import csr_array  # late: most commands never need it

        none = np.zeros(0, dtype=np.int32)
        rows, at, values = (
            np.concatenate([none, *(part[axis] for part in cells)], dtype=kind, casting="unsafe")
            for axis, kind in enumerate((np.int32, np.int32, np.float64))
        )
        self._matrix = csr_array((values, (rows, at)), shape=(items * depth, columns))
        self._depth = depth

    def column_sums(self, items: Ints) -> Floats:
        sums: Floats = self._matrix[self._rows_of(items)].sum(axis=0)
        return sums

    def weighted_sums(self, items: Ints, weights: Floats) -> Floats:
        """Items by depth: each row's values, times their columns' weights, added up."""
        rows = self._rows_of(items)
        if len(rows) > self._matrix.shape[0] // 4:  # then copying rows costs more than it saves
            sums: Floats = (self._matrix @ weights)[rows]
        else:
            sums = self._matrix[rows] @ weights
        return sums.reshape(-1, self._depth)

    def _rows_of(self, items: Ints) -> Ints:
        return (items[:, None] * self._depth + np.arange(self._depth)).ravel()
