"""Finds a rating that is off its scale, such as 55 for 5. One is enough to ruin Pearson and alpha."""

from collections.abc import Mapping
from dataclasses import replace

from ..core.errors import AmbiguousInput, Answer
from .judgments import Judgment, Judgments

SKIP, KEEP = "skip", "keep"

_MOST_OUTLIERS = 3
_RANGES_AWAY = 2  # from all other scores, in lengths of their range
_TOP_OF_A_SCALE = 10


def off_scale(place_of: Mapping[Judgment, str]) -> dict[Judgment, str]:
    """Each rating that lies far from all the others on its dimension, and a sentence about it."""
    by_dimension: dict[str, list[Judgment]] = {}
    for entry in sorted(place_of, key=lambda entry: entry.value):
        by_dimension.setdefault(entry.dimension, []).append(entry)
    found: dict[Judgment, str] = {}
    for rising in by_dimension.values():
        for ordered in (rising, rising[::-1]):
            for count in range(1, min(_MOST_OUTLIERS, len(ordered) // 5) + 1):
                low, high = sorted((ordered[count].value, ordered[-1].value))
                if _is_far(ordered[count - 1].value, low, high, is_rare=len(ordered) >= 10 * count):
                    found |= {
                        each: f"{place_of[each]}: the score {each.value:g} is far from the others, "
                        f"which run from {low:g} to {high:g}."
                        for each in ordered[:count]
                    }
                    break
    return found


def _is_far(value: float, low: float, high: float, is_rare: bool) -> bool:
    """Penalties, which run down from 0, have no scale to be off."""
    gap = max(low - value, value - high)
    is_past_a_scale = abs(value) > _TOP_OF_A_SCALE >= max(abs(low), abs(high))
    return high != 0 and gap > _RANGES_AWAY * (high - low) > 0 and (is_rare or is_past_a_scale)


def on_scale(study: Judgments, dimension: str, treatment: str | None) -> Judgments:
    """The study, once the user has said what to do with ratings off this dimension's scale."""
    strays = {each: said for each, said in study.off_scale.items() if each.dimension == dimension}
    if not strays:
        return study
    if treatment:
        outcome = "It is left out." if treatment == SKIP else "It counts as it stands."
        warnings = [*study.warnings, *(f"{each} {outcome}" for each in strays.values())]
        entries = [each for each in study.entries if treatment == KEEP or each not in strays]
        return replace(study, entries=entries, warnings=warnings)
    question = "Are they slips?" if len(strays) > 1 else "Is it a slip?"
    raise AmbiguousInput(
        " ".join([*strays.values(), question]),
        answers=[
            Answer.of("Yes: leave out", "off-scale", SKIP),
            Answer.of("No: count as written", "off-scale", KEEP),
        ],
    )
