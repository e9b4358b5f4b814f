"""What each column of a table is for."""

from collections.abc import Mapping
from enum import StrEnum

from ..reading import names
from ..reading.names import words_of
from ..reading.numbers import are_numbers, has_fractions
from ..reading.table import Column, Role, Table, chosen_roles
from .values import TRUTH_VALUES, label_of, tokens_of


class Use(StrEnum):
    GOLD = "gold"
    PREDICTED = "predicted"
    SCORE = "score"
    TEXT = "text"
    SENTENCE = "sentence"  # an id that the rows of one sentence share
    IGNORE = "ignore"


Uses = Mapping[str, Use | None]

_GOLD = names.GOLD | names.OBSERVED
_PREDICTED = names.PREDICTED | {"guess", "estimate", "hat"}
_ID = names.ID - {"key", "keys"} | {"unnamed"}
_ASIDE = names.ASIDE | {"split", "fold", "correct"}
_SENTENCE = {"sentence", "sentences", "sent", "sents"}
_BY_ROLE = {Role.REFERENCE: Use.GOLD, Role.OUTPUT: Use.PREDICTED, Role.SOURCE: Use.TEXT}
_ROWS_SAMPLED = 2000


def names_gold(name: str) -> bool:
    words = set(words_of(name))
    return bool(words & _GOLD) and not words & _PREDICTED


def assign_uses(table: Table, chosen: Mapping[str, str] | None = None) -> dict[str, Use]:
    """Decides what each column is for.

    The user's choice comes first, then what the file's format settles, then the column's name, and
    last its values.
    """
    given = chosen_roles(table, chosen or {}, Use)
    uses = {
        column.name: given.get(column.name) or _by_name(column, Use.GOLD in given.values())
        for column in table.columns
    }
    uses |= _swapped(table, given)
    undecided = [column for column in table.columns if uses[column.name] is None]
    if Use.GOLD not in uses.values():
        uses |= {column.name: Use.GOLD for column in _likeliest_gold(undecided, table, uses)}
    golds = [column for column in table.columns if uses[column.name] == Use.GOLD]
    has_named_system = Use.PREDICTED in uses.values()
    for column in table.columns:
        if uses[column.name] is None:
            uses[column.name] = _by_values(column, golds[0]) if golds else None
            # Beside "prediction", a column of numbers is more likely a feature than a system.
            if has_named_system and uses[column.name] == Use.PREDICTED and _is_numeric(column):
                uses[column.name] = None
    if not {Use.PREDICTED, Use.SCORE} & set(uses.values()) and golds:
        after = table.columns[table.columns.index(golds[0]) + 1 :]
        uses |= {c.name: Use.PREDICTED for c in after if not uses[c.name] and not _is_prose(c)}
    if Use.TEXT not in uses.values():
        prose = [c.name for c in table.columns if not uses[c.name] and not _is_numeric(c)]
        uses |= dict.fromkeys(prose[:1], Use.TEXT)
    return {name: use or Use.IGNORE for name, use in uses.items()}


def _swapped(table: Table, given: Mapping[str, Use]) -> dict[str, Use]:
    """Where files were taken for gold and predictions, correcting one corrects the other."""
    golds, systems = (
        [each.name for each in table.columns if each.role == role and each.name not in given]
        for role in (Role.REFERENCE, Role.OUTPUT)
    )
    corrected = {(c.role, given.get(c.name)) for c in table.columns}
    if (Role.OUTPUT, Use.GOLD) in corrected:
        return dict.fromkeys(golds, Use.PREDICTED)
    if (Role.REFERENCE, Use.PREDICTED) in corrected and Use.GOLD not in given.values():
        return dict.fromkeys(systems, Use.GOLD)
    return {}


def _by_name(column: Column, has_gold: bool) -> Use | None:
    if column.is_object or column.path[2:]:
        return Use.IGNORE
    words = words_of(column.name)
    role = column.role or (names.role_by_name(column.path[0]) if column.path[1:] else None)
    use = _BY_ROLE.get(role) if role else None
    if (role or column.path[1:]) and not use:
        return None if _is_fractional(column) else Use.IGNORE
    if not use and words:
        if words[-1] in _ID and not set(words) & (_GOLD | _PREDICTED | names.LABEL):
            use = Use.SENTENCE if words[0] in _SENTENCE else Use.IGNORE
        elif set(words) & names.PROBABILITY or ":" in column.name:
            is_gold = set(words) <= _GOLD | names.PROBABILITY and words[0] in _GOLD
            use = Use.GOLD if is_gold else None  # the gold values will tell what a "score" is
        elif set(words) & _PREDICTED:
            use = Use.PREDICTED
        elif names_gold(column.name):
            use = Use.GOLD
        elif words[0] in names.TEXT and words[-1] not in names.LABEL:
            use = Use.SENTENCE if words[0] in _SENTENCE and _is_numeric(column) else Use.TEXT
        elif words[-1] in _ASIDE:
            use = Use.IGNORE
    return Use.IGNORE if use == Use.GOLD and has_gold else use


def _likeliest_gold(undecided: list[Column], table: Table, uses: Uses) -> list[Column]:
    """The column of gold values where no name says so. Several, where the user has to choose."""
    predicted = [column for column in table.columns if uses[column.name] == Use.PREDICTED]
    plain = [c for c in undecided if set(words_of(c.name)[-1:]) & (names.LABEL | {"id"})]
    short = [c for c in undecided if not _is_prose(c) and not _is_counter(c)] or undecided
    if predicted:
        alike = [
            c
            for c in short
            if _could_be_predictions(predicted[0], c) and not names.names_a_model(c.name)
        ]
        likely = [column for column in plain if column in alike] or alike or plain or short[-1:]
        bare = [column for column in likely if names.plain_name(column.name) in ("label", "y")]
        return bare or likely
    if plain or len(short) < 2:
        return (plain or short)[:1]
    if _is_fractional(short[-1]) and len(short) > 2 and not _is_numeric(short[-2]):
        short = short[:-1]  # gold, predicted, score
    alike = [column for column in short[:-1] if _could_be_predictions(short[-1], column)] or [
        short[-2]
    ]
    if short[-1].name.startswith("column "):  # no header: as in CoNLL, the last two
        return alike if alike[1:] and not _is_numeric(short[-1]) else [short[-2]]
    return [c for c in [*alike, short[-1]] if not names.names_a_model(c.name)][:1] or alike[:1]


def _could_be_predictions(predicted: Column, gold: Column) -> bool:
    """Whether one column could hold predictions of the other."""
    if _is_numeric(predicted) != _is_numeric(gold):
        return {*_values(predicted), *_values(gold)} <= set(TRUTH_VALUES)
    if _is_numeric(gold) and (_is_fractional(predicted) or len(_values(predicted)) > 20):
        return True
    ours, theirs = _values(predicted), _values(gold)
    return 2 * len(ours & theirs) >= min(len(ours), len(theirs)) > 0 and (
        len(theirs) <= 3 * len(ours) or not _is_numeric(gold)
    )


def _by_values(column: Column, gold: Column) -> Use | None:
    if _is_counter(column) and not _values(column) <= _values(gold):
        return Use.IGNORE
    has_classes = not _is_numeric(gold) or _values(gold) <= {"0", "1", "-1"}
    if _is_numeric(column):
        words = words_of(column.name)
        is_score = (
            set(words) & names.PROBABILITY or ":" in column.name or column.name in _values(gold)
        )
        if is_score and (
            has_classes or (_is_fractional(column) and _could_be_probabilities(column, gold))
        ):
            return Use.SCORE
        if not _is_numeric(gold) and not _could_be_predictions(column, gold):
            return Use.SCORE if _is_fractional(column) else None
        return Use.PREDICTED
    own = _values(column)
    if own and own | _values(gold) <= set(TRUTH_VALUES):
        return Use.PREDICTED
    return Use.PREDICTED if own and 2 * len(own & _values(gold)) >= len(own) else None


def _values(column: Column) -> set[str]:
    cells = column.cells[:_ROWS_SAMPLED]
    return {label_of(token).lower() for cell in cells for token in tokens_of(cell)}


def _is_numeric(column: Column) -> bool:
    cells = column.cells[:_ROWS_SAMPLED]
    return are_numbers(cell if isinstance(cell, str) else "list" for cell in cells)


def _is_fractional(column: Column) -> bool:
    return _is_numeric(column) and has_fractions(map(str, column.cells[:_ROWS_SAMPLED]))


def _could_be_probabilities(column: Column, gold: Column) -> bool:
    """Whether the column could hold probabilities of numbered classes."""
    small = (value[:1] in "0.," or value == "1" or "e-" in value for value in _values(column))
    return not _is_fractional(gold) and all(small)


def _is_counter(column: Column) -> bool:
    cells = [str(cell).strip() for cell in column.cells[:_ROWS_SAMPLED]]
    counts = ([str(n + first) for n in range(len(cells))] for first in (0, 1))
    return column.name == "column 1" and len(cells) > 1 and cells in counts


def _is_prose(column: Column) -> bool:
    tokens = [token for cell in column.cells[:200] for token in tokens_of(cell)]
    return len(tokens) > 3 * len(column.cells[:200]) and len(set(tokens)) > 0.4 * len(tokens)
