"""Shortens the long lists and objects in a JSON text, so that its first rows are quick to parse.

A table saved by column has the first row's fields far apart. Counting brackets with numpy gets
from one column to the next some twenty times as fast as parsing what lies between them.
"""

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_NOT_A_BACKSLASH = re.compile(r"[^\\]|\Z")
_DEPTH_CHANGE = np.zeros(256, np.int8)
_DEPTH_CHANGE[list(b"[{")], _DEPTH_CHANGE[list(b"]}")] = 1, -1


class _Marks(NamedTuple):
    """The brackets and commas of one block of text, outside strings."""

    places: NDArray[np.intp]
    depths: NDArray[np.intp]  # after each
    are_commas: NDArray[np.bool_]


def shortened(text: str, most: int) -> str:
    """The text with its first value's lists and objects cut, each after more than `most` members.

    It is the same text if none is that long. What is cut out is not checked.
    """
    pieces, at, depth = [], 0, 0
    while found := _comma_past(most, text, at, depth):
        comma, depth = found
        pieces.append(text[at:comma])
        if depth == 1:  # the value itself is cut, so its end need not be found
            return "".join(pieces) + ("]" if pieces[0].lstrip().startswith("[") else "}")
        at = _closing_bracket(text, comma, block_size=most)
    return "".join([*pieces, text[at:]]) if pieces else text


def _comma_past(most: int, text: str, start: int, depth: int) -> tuple[int, int] | None:
    """The place and depth of a comma with more than `most` members before it."""
    counts: dict[int, int] = {}  # of the commas in what is still open, by depth
    for marks in _blocks(text, start, depth, b"[]{},", block_size=most):
        # Only at a block's lowest depth do all commas belong to one list or object.
        lowest = int(marks.depths.min())
        if lowest <= 0:
            return None
        commas = marks.places[marks.are_commas & (marks.depths == lowest)]
        counts = {each: count for each, count in counts.items() if each <= lowest}
        counted = counts.get(lowest, 0)
        if counted + len(commas) > most:
            return int(commas[most - counted]), lowest
        counts[lowest] = counted + len(commas)
    return None


def _closing_bracket(text: str, start: int, block_size: int) -> int:
    """Where the list or object that is open at `start` ends, or else where the text does."""
    for marks in _blocks(text, start, 1, b"[]{}", block_size):
        if marks.depths.min() <= 0:
            return int(marks.places[np.argmax(marks.depths == 0)])
    return len(text)


def _blocks(text: str, start: int, depth: int, wanted: bytes, block_size: int) -> Iterator[_Marks]:
    """The wanted marks in each block that has any, from a place outside strings."""
    quotes_before = 0
    while start < len(text):
        last = _NOT_A_BACKSLASH.search(text, start + block_size)  # so that no escape is split
        end = last.end() if last else len(text)
        block = text[start:end].encode("ascii", "replace")  # a byte for each character
        if b"\\" in block:
            block = block.replace(b"\\\\", b"__").replace(b'\\"', b"__")
        codes = np.frombuffer(block, np.uint8)
        is_quote = codes == ord('"')
        places = np.flatnonzero(reduce(np.logical_or, (codes == each for each in wanted)))
        if places.size:
            quotes = quotes_before + np.searchsorted(np.flatnonzero(is_quote), places)
            places = places[quotes % 2 == 0]
        if places.size:
            changes = _DEPTH_CHANGE[codes[places]]
            depths = depth + np.cumsum(changes, dtype=np.intp)
            yield _Marks(start + places, depths, changes == 0)
            depth = int(depths[-1])
        start, quotes_before = end, quotes_before + int(np.count_nonzero(is_quote))
