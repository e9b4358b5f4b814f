"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Iterable[object], most: int = 5, conjunction: str = "and") -> str:
    """'a, b and c', ending in 'and 7 more' when there are too many to read."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return (
        f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)
    )


def shortened(text: str, most: int = 40) -> str:
    """The text on one line, ending in an ellipsis if it is too long."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: str, most: int = 40) -> str:
    return f'"{shortened(text, most)}"'


def named_segments(ids: Sequence[str], most: int) -> str:
    noun = "segments" if len(ids) > 1 else "segment"
    return f"{noun} {listed(ids, most)}"


def distinct_labels(names: Sequence[str], most: int = 26) -> list[str]:
    """Shortens long names so that they still differ: what they all share goes first."""
    if all(len(name) <= most for name in names):
        return list(names)
    long = [name for name in names if len(name) > most]
    start = _shared_start(long) if long[1:] else ""
    end = _shared_start([name[len(start) :][::-1] for name in long])[::-1] if long[1:] else ""
    labels = []
    for name in names:
        if len(name) > most:
            core = name[len(start) : len(name) - len(end)]
            name = f"{'…' if start else ''}{core}{'…' if end else ''}"
        half = most // 2
        labels.append(name if len(name) <= most else f"{name[:half]}…{name[1 - half :]}")
    return labels if len(set(labels)) == len(set(names)) else list(names)


def _shared_start(names: Sequence[str]) -> str:
    """What all the names start with, up to the end of a word."""
    letters = takewhile(lambda column: len(set(column)) == 1, zip(*names, strict=False))
    return re.sub(r"(?<![^\W_])[^\W_]*$", "", "".join(column[0] for column in letters))
