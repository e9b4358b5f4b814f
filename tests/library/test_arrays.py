import numpy as np
import pytest

from metrics.core.arrays import stable_sort


@pytest.mark.parametrize("key_bits", [20, 21, 22, 23, 52, 53])
def test_the_packed_sort_equals_numpys_on_both_sides_of_each_width(key_bits):
    """1,000 positions take 10 bits, so the packing changes after 21 bits of key, and after 52."""
    keys = 2**key_bits - 1 - np.random.default_rng(0).integers(50, size=1000)
    ascending, order = stable_sort(keys)
    assert order.tolist() == np.argsort(keys, kind="stable").tolist()
    assert ascending.tolist() == sorted(keys.tolist())
