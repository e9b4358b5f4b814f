"""Finds a table's header, by how each cell of a row differs from the column below it."""

from statistics import median

from ..cells import tidied
from ..names import is_usual_name, role_by_name
from ..numbers import are_numbers, is_number
from ..table import Role

ROWS_COMPARED = 300
_ROWS_SEARCHED = 15
_MOST_TITLE_ROWS = 2  # that are as wide as the header
_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？", '"', "”")
_LONGEST_NAME = 8  # words


def find_header(rows: list[list[str]], is_certain: bool = False) -> int | None:
    """The header's index among a table's first rows. If `is_certain`, some row is one."""
    rows = [[tidied(cell[:300]) for cell in row] for row in rows[:ROWS_COMPARED]]
    widths = [sum(map(bool, row)) for row in rows[:_ROWS_SEARCHED]]
    if not widths:
        return None
    # pandas leaves the first name empty, so a header may be one cell short of full.
    full = max(min(2, max(widths)), max(widths) - 1)
    first_full = next(at for at, width in enumerate(widths) if width >= full)
    scores = {}
    for at, width in enumerate(widths):
        as_wide = [above for above in range(at) if widths[above] >= width]
        if width < min(2, max(widths)) or len(as_wide) > _MOST_TITLE_ROWS:
            continue
        usual, votes = sum(map(is_usual_name, rows[at])), _votes(rows, at)
        if at > first_full and (min(votes) < 0 or (2 * usual < width and at > first_full + 1)):
            continue
        # A row as wide as this one is a title only if this one is beyond doubt.
        names_gold = any(
            role_by_name(cell) == Role.REFERENCE for cell in rows[at] if is_usual_name(cell)
        )
        if as_wide and (
            not (usual == width or names_gold) or any(_recurs(rows, n) for n in as_wide)
        ):
            continue
        if sum(votes) >= 2 and (usual or width >= full):
            scores[at] = sum(votes), width, at
            if width >= full and all(map(_has_a_role, filter(None, rows[at]))):
                break
    if scores:
        return max(scores, key=lambda at: scores[at])
    return first_full if is_certain else None


def _has_a_role(cell: str) -> bool:
    return is_usual_name(cell) and role_by_name(cell) not in (None, Role.IGNORE)


def _recurs(rows: list[list[str]], at: int) -> bool:
    """Whether a cell of this row comes again in its column, as values do and titles do not."""
    pairs = (zip(rows[at], other, strict=False) for other in rows[at + 1 :])
    return any(ours == theirs != "" for each in pairs for ours, theirs in each)


def _votes(rows: list[list[str]], at: int) -> list[int]:
    """For each cell of a row: above 0 if it reads as a name, and below 0 if as a value."""
    row = rows[at]
    others = [other for other in rows[at + 1 :] if other != row]
    has_names = any(is_usual_name(cell) for cell in row)
    votes = []
    for place, cell in enumerate(row):
        below = [other[place] for other in others if place < len(other) and other[place]]
        if not cell:
            votes.append(int(place == 0 and are_numbers(below)))
        elif is_number(cell):  # "gold, 0, 1" names numbered classes, and a system may be "2024"
            votes.append(0 if has_names and place > 0 else -2)
        elif row.count(cell) > 1 and (
            len(set(row)) == 1 or cell in below or not is_usual_name(cell)
        ):
            votes.append(-2)
        else:
            votes.append(_vote(cell, below))
    return votes


def _vote(cell: str, below: list[str]) -> int:
    if cell in below:
        return -1 if is_usual_name(cell) else -3
    if is_usual_name(cell):
        return 3
    words, is_sentence = len(cell.split()), cell.endswith(_SENTENCE_ENDS)
    if words > _LONGEST_NAME or (is_sentence and words > 2):
        return -1
    if not below or is_sentence:
        return 0
    if are_numbers(below):
        return 2
    are_sentences = sum(text.endswith(_SENTENCE_ENDS) for text in below) > 0.7 * len(below)
    usual_words = median(len(text.split()) for text in below)
    are_longer = (usual_words > 3 and words <= 0.6 * usual_words) or (
        median(map(len, below)) > 3 * len(cell)
    )
    are_labels = len(set(below)) < 0.7 * len(below)
    are_codes = all(any(map(str.isdigit, text)) for text in below)
    is_code = any(map(str.isdigit, cell))
    if are_codes and is_code and " " not in cell + below[0]:
        return -2
    return int(are_sentences or are_longer or are_labels or (are_codes and not is_code))
