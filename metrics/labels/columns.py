"""What each column of a table is for."""

from collections.abc import Mapping
from enum import StrEnum

from ..corpus.names import with_plurals, words_of
from ..corpus.roles import column_named, one_of
from ..corpus.table import Column, Role, Table
from .values import are_numbers, has_fractions, label_of, tokens_of


class Use(StrEnum):
    GOLD = "gold"
    PREDICTED = "predicted"
    SCORE = "score"
    TEXT = "text"
    SENTENCE = "sentence"  # an id that the rows of one sentence share
    IGNORE = "ignore"


SCORE_WORDS = with_plurals("score prob proba probability probabilities p confidence conf logit")
_GOLD = with_plurals(
    "gold golden true truth groundtruth actual reference ref expected observed human"
)
_PREDICTED = with_plurals(
    "pred predicted prediction predict hyp hypothesis output guess estimate hat"
)
_PLAIN = with_plurals(
    "label tag class classes category target y value rating answer ner upos pos chunk"
)
_TEXT = with_plurals(
    "text word token form sentence input source review tweet document premise question"
)
_UNIT = with_plurals("sentence sent")
_ID = with_plurals("id idx index no nr num number # uid row line unnamed")
_ASIDE = with_plurals("note comment date time timestamp url path file filename split fold correct")
_BY_ROLE = {Role.REFERENCE: Use.GOLD, Role.OUTPUT: Use.PREDICTED, Role.SOURCE: Use.TEXT}
_ROWS_SAMPLED = 2000


def names_gold(name: str) -> bool:
    words = set(words_of(name))
    return bool(words & _GOLD) and not words & _PREDICTED


def is_usual_name(name: str) -> bool:
    """Whether a cell could be a header's: short, and made mostly of the usual words."""
    words = words_of(name)
    usual = _GOLD | _PREDICTED | _PLAIN | _TEXT | _ID | SCORE_WORDS
    return 0 < len(words) <= 4 and 2 * sum(word in usual for word in words) >= len(words)


def assign_uses(table: Table, chosen: Mapping[str, str] | None = None) -> dict[str, Use]:
    """By the user's choice, then by what the file settles, by name, and last by the values."""
    given = {
        column_named(table, name).name: one_of(Use, use) for name, use in (chosen or {}).items()
    }
    uses = {
        column.name: given.get(column.name) or _by_name(column, Use.GOLD in given.values())
        for column in table.columns
    }
    undecided = [column for column in table.columns if uses[column.name] is None]
    if Use.GOLD not in uses.values() and (gold := _likeliest_gold(undecided, uses)):
        uses[gold.name] = Use.GOLD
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


def _by_name(column: Column, has_gold: bool) -> Use | None:
    words = words_of(column.name)
    use = _BY_ROLE.get(column.role) if column.role else None
    if column.role and not use:
        return None if _is_fractional(column) else Use.IGNORE
    if not use and words:
        if words[-1] in _ID and not set(words) & (_GOLD | _PREDICTED | _PLAIN):
            use = Use.SENTENCE if words[0] in _UNIT else Use.IGNORE
        elif set(words) & SCORE_WORDS or ":" in column.name:
            is_gold = set(words) <= _GOLD | SCORE_WORDS and words[0] in _GOLD
            use = Use.GOLD if is_gold else None  # the gold values will tell what a "score" is
        elif set(words) & _PREDICTED:
            use = Use.PREDICTED
        elif names_gold(column.name):
            use = Use.GOLD
        elif words[0] in _TEXT and words[-1] not in _PLAIN:
            use = Use.SENTENCE if words[0] in _UNIT and _is_numeric(column) else Use.TEXT
        elif words[-1] in _ASIDE:
            use = Use.IGNORE
    return Use.IGNORE if use == Use.GOLD and has_gold else use


def _likeliest_gold(undecided: list[Column], uses: Mapping[str, Use | None]) -> Column | None:
    """One called "label" or the like; else the first of the last columns that look alike."""
    plain = [c for c in undecided if set(words_of(c.name)[-1:]) & (_PLAIN | {"id"})]
    if plain:
        return plain[-1] if Use.PREDICTED in uses.values() else plain[0]
    short = [c for c in undecided if not _is_prose(c) and not _is_counter(c)] or undecided
    if Use.PREDICTED in uses.values() or len(short) < 2:
        return short[-1] if short else None
    if _is_fractional(short[-1]) and len(short) > 2 and not _is_numeric(short[-2]):
        short = short[:-1]  # gold, predicted, score
    if short[-1].name.startswith("column "):  # no header: as in CoNLL, the last two
        return short[-2]
    return next((c for c in short[:-1] if _by_values(short[-1], c)), short[-2])


def _by_values(column: Column, gold: Column) -> Use | None:
    if _is_counter(column) and not _values(column) <= _values(gold):
        return Use.IGNORE
    has_classes = not _is_numeric(gold) or _values(gold) <= {"0", "1", "-1"}
    if _is_numeric(column):
        words = words_of(column.name)
        is_score = set(words) & SCORE_WORDS or ":" in column.name or column.name in _values(gold)
        if is_score and (has_classes or (_is_fractional(column) and _is_unit(column, gold))):
            return Use.SCORE
        if not _is_numeric(gold):
            return Use.SCORE if _is_fractional(column) else None
        return Use.PREDICTED
    own = _values(column)
    return Use.PREDICTED if own and 2 * len(own & _values(gold)) >= len(own) else None


def _values(column: Column) -> set[str]:
    cells = column.cells[:_ROWS_SAMPLED]
    return {label_of(token).lower() for cell in cells for token in tokens_of(cell)}


def _is_numeric(column: Column) -> bool:
    cells = column.cells[:_ROWS_SAMPLED]
    return are_numbers(cell if isinstance(cell, str) else "list" for cell in cells)


def _is_fractional(column: Column) -> bool:
    return _is_numeric(column) and has_fractions(map(str, column.cells[:_ROWS_SAMPLED]))


def _is_unit(column: Column, gold: Column) -> bool:
    """Whether it could hold probabilities of classes that are numbered."""
    small = (value[:1] in "0.," or value == "1" or "e-" in value for value in _values(column))
    return not _is_fractional(gold) and all(small)


def _is_counter(column: Column) -> bool:
    cells = [str(cell).strip() for cell in column.cells[:_ROWS_SAMPLED]]
    counts = ([str(n + first) for n in range(len(cells))] for first in (0, 1))
    return column.name == "column 1" and len(cells) > 1 and cells in counts


def _is_prose(column: Column) -> bool:
    tokens = [token for cell in column.cells[:200] for token in tokens_of(cell)]
    return len(tokens) > 3 * len(column.cells[:200]) and len(set(tokens)) > 0.4 * len(tokens)
