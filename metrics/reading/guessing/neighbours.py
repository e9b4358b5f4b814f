"""What one file shows about another's columns, before it is known how they are joined."""

from functools import cached_property

from ..cells import loose_id
from ..table import Column, Role
from .contents import Kind, are_copies
from .draft import Draft


def values_of(column: Column) -> set[str]:
    return {loose_id(text.strip()) for text in set(column.texts)} - {""}


class Neighbours:
    """Two files, whose rows are paired for now by a column that they share, or else in order."""

    def __init__(self, ours: Draft, theirs: Draft) -> None:
        self.ours, self.theirs = ours, theirs

    @cached_property
    def keys(self) -> list[tuple[Column, Column]]:
        """The pairs of columns that hold the same distinct values, with ids first."""
        if self.ours.is_lines or self.theirs.is_lines:
            return []
        ours, theirs = (_possible_keys(each) for each in (self.ours, self.theirs))
        pairs = [
            (a, b)
            for a, values in ours.items()
            for b, others in theirs.items()
            if len(values & others) > 0.8 * min(len(values), len(others))
            and (2 * len(values) > len(a.cells) or 2 * len(others) > len(b.cells))
        ]
        return sorted(pairs, key=lambda pair: self.ours.roles.get(pair[0]) != Role.ID)

    def aligned(self, column: Column) -> Column:
        """A column of their table, with its cells in the order of our rows."""
        if not self.keys:
            return column
        ours, theirs = ([loose_id(text.strip()) for text in each.texts] for each in self.keys[0])
        cell_of = dict(zip(theirs, column.cells, strict=True))
        return Column(column.name, [cell_of.get(key, "") for key in ours])

    def is_equal(self, column: Column) -> bool | None:
        """Whether their column of this name has the same cells. None if they have no such column."""
        twin = next((each for each in self.theirs.table.columns if each.name == column.name), None)
        return are_copies(column.texts, self.aligned(twin).texts) if twin else None

    def share_keys(self) -> None:
        """Gives a column the id or source role if it has the values of the other file's."""
        if self.ours.having(Role.ID) and self.theirs.having(Role.ID):
            return
        for pair in self.keys:
            sides = list(zip((self.ours, self.theirs), pair, strict=True))
            known = {draft.roles.get(column) for draft, column in sides} - {None}
            is_code = all(d.kind(c) in (Kind.NUMBER, Kind.CODE, Kind.ADDRESS) for d, c in sides)
            role = known.pop() if known else Role.ID if is_code else None
            for draft, column in sides:
                is_free = column in draft.open_columns and column is not draft.table.columns[-1]
                if role and is_free and not draft.having(role):
                    draft.give(role, column)


def _possible_keys(draft: Draft) -> dict[Column, set[str]]:
    columns = draft.having(Role.ID, Role.SOURCE) + draft.open_columns
    return {each: values for each in columns if len(values := values_of(each)) > 1}
