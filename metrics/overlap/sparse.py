"""Sparse counts that NIST and CIDEr keep, so that a subset is reweighed without reading text."""

import numpy as np

from ..arrays import Floats, Ints

Cells = tuple[Ints, Ints, Ints]  # rows, columns, values


class SparseRows:
    """Items by n-grams. An item has `depth` rows (one per order), from row item x depth on."""

    def __init__(self, cells: list[Cells], items: int, columns: int, depth: int = 1) -> None:
        """Empties `cells`."""
        from scipy.sparse import csr_array  # late: most commands never need it

        # Part by part, since joining the cells first would need several times the memory.
        shape = items * depth, columns
        self._matrix = csr_array(shape)
        while cells:
            rows, at, values = cells.pop()
            places = rows.astype(np.int32), at.astype(np.int32)
            self._matrix += csr_array((values.astype(float), places), shape=shape)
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
