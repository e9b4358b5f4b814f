"""Small pieces of English that messages share."""

from collections.abc import Iterable, Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Iterable[object], most: int = 5) -> str:
    """'a, b and c', ending in 'and 7 more' when there are too many to read."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= most else f'"{text[: most - 1]}…"'


def named_segments(ids: Sequence[str], most: int) -> str:
    return f"segment{'s' * (len(ids) > 1)} {listed(ids, most)}"
