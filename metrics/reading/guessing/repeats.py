"""Guesses why a question has several rows: for systems, runs, samples, raters or references."""

from ...core import limits
from ...core.read_spec import Group
from ...core.wording import listed, quoted
from .. import names
from ..numbers import has_fractions
from ..runs import is_a_date, run_labels
from ..table import Column, Role
from .draft import Draft

# The roles that tell one question's rows apart.
_RUNS = Role.SYSTEM, Role.RUN, Role.SAMPLE


def distinct(*columns: Column) -> int:
    """How many different rows these columns hold between them."""
    texts = [column.texts for column in columns]
    return len(set(texts[0] if len(texts) == 1 else zip(*texts, strict=True)))


def guess_repeats(draft: Draft) -> None:
    """Gives a role to the columns that tell a question's rows apart, and says how rows group."""
    outputs, size = draft.having(Role.OUTPUT), len(draft.table)
    systems = draft.guessed(Role.SYSTEM)
    if outputs[1:] and systems and distinct(*systems) == 1:  # a reply and the answer found in it
        draft.give(Role.IGNORE, *systems)
    _document_ids(draft)
    if _question_columns(draft):
        _tell_rows_apart(draft)
    elif systems and distinct(*systems) > 1 and _texts(draft):  # such as the model of a car
        draft.give(Role.TAG, *systems)
    if outputs[1:] and draft.having(Role.SYSTEM):
        _keep_one_output(draft, outputs)
    question, ids = _question_columns(draft), draft.having(Role.ID)
    has_runs = bool(draft.having(*_RUNS))
    is_by_id = bool(set(question) & set(ids))
    if question and ids and (is_by_id or (has_runs and distinct(*ids) == size)):
        # An id that only numbers the rows would keep each question's rows apart.
        draft.give(Role.IGNORE, *(each for each in ids if each not in question))
    if draft.group is None:
        draft.group = _group(draft, question if is_by_id else [], has_runs)


def _texts(draft: Draft) -> list[Column]:
    return draft.having(Role.SOURCE, Role.REFERENCE)


def _document_ids(draft: Draft) -> None:
    """Makes a lone "doc_id" a tag, and not the id, if several sources share one of its values."""
    ids, sources = draft.having(Role.ID), draft.having(Role.SOURCE)
    if ids == draft.guessed(Role.ID) and len(ids) == 1 and names.names_documents(ids[0].name):
        if distinct(*ids) < distinct(*sources):
            draft.give(Role.TAG, *ids)


def _question_columns(draft: Draft, besides: Column | None = None) -> list[Column]:
    """The columns that are the same in all rows of a question. Empty if no question repeats."""
    size, texts = len(draft.table), _texts(draft)
    ids = [each for each in draft.having(Role.ID) if each is not besides]
    if ids and distinct(*ids) < size:
        if draft.having(*_RUNS) or _stand_for_one_text(draft, ids):
            return ids
    elif texts and (repeating := [each for each in ids if distinct(each) < size]):
        if _match_one_to_one(repeating, texts):
            return repeating
    return texts if texts and distinct(*texts) < size else []


def _match_one_to_one(ids: list[Column], texts: list[Column]) -> bool:
    """Whether each id has texts of its own, which some of its rows may leave blank."""
    keys = list(zip(*(each.texts for each in ids), strict=True))
    filled = []
    for column in texts:
        text_of = {key: text for key, text in zip(keys, column.texts, strict=True) if text}
        cells = [text or text_of.get(key, "") for key, text in zip(keys, column.texts, strict=True)]
        filled.append(Column(column.name, cells))
    return distinct(*ids) == distinct(*ids, *filled) == distinct(*filled)


def _stand_for_one_text(draft: Draft, ids: list[Column]) -> bool:
    """Whether rows with one id have one question, and the ids do not just start again."""
    count = distinct(*ids)
    sides = [side for role in (Role.SOURCE, Role.REFERENCE) if (side := draft.having(role))]
    steady = [side for side in sides if distinct(*ids, *side) <= 1.1 * count]
    if steady == sides or any(2 * distinct(*side) > count for side in steady):
        return True
    return distinct(*ids, *draft.having(Role.OUTPUT)) == count  # a row for each reference


def _tell_rows_apart(draft: Draft) -> None:
    """Gives the sample, run or system role to columns that differ between one question's rows."""
    free = draft.guessed(Role.ID, Role.TAG, Role.NUMBER, Role.IGNORE)
    free = [each for each in free if not each.is_object and not each.path[2:]]
    raters = [c for c in free if names.plain_name(c.name) in names.RATER | names.DIMENSION]
    named = {each: Role.SAMPLE for each in free if names.names_samples(each.name)}
    named |= {each: Role.RUN for each in free if names.names_runs(each.name)}
    unnamed = [each for each in free if each not in [*named, *raters]]
    # Fractions come last: a time taken may follow the runs, but another column names them.
    for column in sorted([*named, *unnamed], key=lambda each: has_fractions(each.sample())):
        question = _question_columns(draft, besides=column)
        known = [*question, *draft.having(*_RUNS)]
        if not question or distinct(*known) == len(draft.table):
            continue
        count = distinct(*known)
        if distinct(*known, *draft.having(Role.OUTPUT)) == count:
            # One output may come again for each rater, or with each of its question's texts.
            if raters or (column not in named and distinct(*known, *_texts(draft)) > count):
                continue
        if column in named and _numbers_runs(draft, column, known, list(named)):
            draft.give(named[column], column)
        elif column in unnamed and distinct(*question) > 1 and _names_systems(draft, column, known):
            is_dated = all(map(is_a_date, column.sample()))
            draft.give(Role.RUN if is_dated else Role.SYSTEM, column)
        else:
            continue
        what = "samples" if draft.roles[column] == Role.SAMPLE else "systems"
        draft.note(f"each question comes for each {quoted(column.title)}, so those are {what}.")
    if draft.having(Role.RUN) and distinct(*draft.guessed(Role.SYSTEM)) == 1:
        draft.give(Role.IGNORE, *draft.guessed(Role.SYSTEM))


def _numbers_runs(draft: Draft, column: Column, known: list[Column], named: list[Column]) -> bool:
    """Whether many questions come with several values of a column such as "date" or "epoch"."""
    size, labels = len(draft.table), Column(column.name, run_labels(column.texts))
    questions, pairs = distinct(*known), distinct(*known, labels)
    if pairs < 1.3 * questions:
        return False
    is_half_a_grid = 2 * pairs >= questions * distinct(labels)
    if draft.roles[known[0]] == Role.ID:
        return is_half_a_grid or 2 * distinct(labels) <= size
    # Equal texts, such as the letter B, are one question only if that explains nearly every row.
    return is_half_a_grid and distinct(*known, *named) >= 0.9 * size


def _names_systems(draft: Draft, column: Column, known: list[Column]) -> bool:
    """Whether each question comes once for each of the column's values, as it would for systems."""
    size, count = len(draft.table), distinct(column)
    is_grid = distinct(*known, column) == size and distinct(*known) * count <= 1.1 * size
    is_long_form = len(draft.having(Role.OUTPUT)) == 1 and column not in draft.having(Role.ID)[:1]
    return is_grid and is_long_form and count <= limits.RUNS


def _keep_one_output(draft: Draft, outputs: list[Column]) -> None:
    """A table with a row for each system has one column of outputs."""
    if not draft.chosen.keys().isdisjoint(outputs):
        draft.give(Role.IGNORE, *outputs)
        return
    could_be = listed((quoted(each.title) for each in outputs), conjunction="or")
    answers = [draft.answer({each: Role.OUTPUT}) for each in outputs]
    draft.ask(f"Which column is the model's output? It could be {could_be}.", answers)


def _group(draft: Draft, ids: list[Column], has_runs: bool) -> str:
    """The `Group` that says which rows are one segment. `ids` are those that such rows share."""
    outputs, sources = draft.having(Role.OUTPUT), draft.having(Role.SOURCE)
    if ids:
        known = [*ids, *draft.having(*_RUNS)]
        answered = {
            row
            for row in zip(*(each.texts for each in known + outputs), strict=True)
            if any(row[len(known) :])
        }
        if len(answered) > len({row[: len(known)] for row in answered}):
            return Group.SAMPLES
        if not has_runs:
            draft.note("rows with the same id were read as one segment.")
        return Group.ID
    if has_runs:
        return Group.ID if draft.having(Role.ID) else ""
    count, references = distinct(*sources), draft.having(Role.REFERENCE)
    if sources and 2 * count <= len(draft.table) and not draft.having(Role.ID):
        if distinct(*sources, *outputs) == count < distinct(*sources, *references):
            draft.note("rows with the same source were read as one segment.")
            return Group.SOURCE
    return ""
