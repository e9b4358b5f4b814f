"""A number with its unit, and the rules by which two are equal."""

from collections.abc import Hashable
from math import isclose
from typing import NamedTuple

from .tokenizers import Span
from .units import TEMPERATURE, UNITS

# A month is 30 days, and a gigabyte 1,024 megabytes, to within this.
_CONVERSION_TOLERANCE = 0.03
# Between systems of units people round further: 5 km is 3 miles, and an ounce is 30 g.
_ROUNDED_TOLERANCE = 0.06
_ROUNDED_DIMENSIONS = frozenset("length mass volume area speed pressure".split())
_FOUR_WEEKS_TOLERANCE = 0.09  # for a month
_HALF_A_DEGREE = 0.56  # Celsius; a whole one of Fahrenheit


class Quantity(NamedTuple):
    span: Span
    values: frozenset[Hashable]  # each way to read it: "1.200" is 1.2 or 1200
    dimension: str = ""  # such as "duration" or "time of day"
    unit_size: float = 1  # in the dimension's base unit
    amounts: tuple[float, ...] = ()  # the readings, in the dimension's base unit
    is_vague: bool = False  # often no number at all: "one", "second", "a day"
    has_ambiguous_unit: bool = False

    def equals(self, other: "Quantity") -> bool:
        """Compare by amount if both measure the same thing, so "two weeks" equals "14 days"."""
        if self.dimension and self.dimension == other.dimension:
            return any(self._is_near(a, b, other) for a in self.amounts for b in other.amounts)
        return not self.values.isdisjoint(other.values) and not self.differs_in_dimension(other)

    def differs_in_dimension(self, other: "Quantity") -> bool:
        """Whether they surely measure different things, as "5 mg" and "5 ml" do."""
        if self.has_ambiguous_unit or other.has_ambiguous_unit:
            return False
        return bool(self.dimension and other.dimension) and self.dimension != other.dimension

    def _is_near(self, ours: float, theirs: float, other: "Quantity") -> bool:
        """Whether two amounts are equal, allowing for the rounding that converting a unit brings."""
        if self.unit_size == other.unit_size:
            return isclose(ours, theirs)
        if self.dimension == TEMPERATURE:  # an oven at 180°C is at 350°F, but a fever is exact
            slack = _CONVERSION_TOLERANCE * ours if ours > 100 else _HALF_A_DEGREE
            return abs(ours - theirs) <= slack
        if {self.unit_size, other.unit_size} == {UNITS["week"].size, UNITS["month"].size}:
            return isclose(ours, theirs, rel_tol=_FOUR_WEEKS_TOLERANCE)
        if self.dimension not in _ROUNDED_DIMENSIONS:
            return isclose(ours, theirs, rel_tol=_CONVERSION_TOLERANCE)
        ratio = max(self.unit_size, other.unit_size) / min(self.unit_size, other.unit_size)
        is_one_system = isclose(ratio, round(ratio))  # as metres and kilometres are
        tolerance = _CONVERSION_TOLERANCE if is_one_system else _ROUNDED_TOLERANCE
        return isclose(ours, theirs, rel_tol=tolerance)
