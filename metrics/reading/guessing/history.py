"""Guesses whether the systems are runs of one test set over time, and how such runs are joined."""

from ...core.read_spec import Join
from ...core.wording import quoted
from ..names import names_only_runs, names_runs, names_samples
from ..parts import Part
from ..runs import order_in_time, run_labels
from ..table import Column, Role
from .draft import Draft
from .repeats import distinct

_MOST_MOVED = 0.2  # of the ids; if more now stand for another question, the rows were renumbered


def guess_run_column(draft: Draft) -> None:
    """Finds a column such as "run" or "day" by the questions that come again for its values.

    It goes before the outputs, which "Monday" and "Tuesday" could pass for, and allows for
    questions that were reworded.
    """
    free = [*draft.open_columns, *draft.guessed(Role.ID, Role.TAG, Role.NUMBER, Role.IGNORE)]
    named = [each for each in draft.table.columns if each in free and names_only_runs(each.name)]
    ids = [each for each in draft.having(Role.ID) if each not in named]
    question = ids or draft.having(Role.SOURCE)
    if not (named and question and draft.having(Role.OUTPUT)) or draft.having(Role.RUN):
        return
    known = [*question, *draft.having(Role.SYSTEM, Role.SAMPLE)]
    known += [each for each in free if names_samples(each.name)]
    count, rows = distinct(*question), distinct(*known)
    texts = [
        each for each in draft.having(Role.SOURCE, Role.REFERENCE) if 2 * distinct(each) > count
    ]
    for column in named:
        labels = Column(column.name, run_labels(column.texts))
        repeats = distinct(*known, labels) - rows
        # Ids that only start again with each date would come with other texts.
        keep_texts = any(2 * (distinct(*question, each) - count) <= repeats for each in texts)
        if repeats >= 0.3 * rows and 2 * distinct(labels) <= len(draft.table) and keep_texts:
            draft.give(Role.RUN, column)
            draft.note(
                f"each question comes for each {quoted(column.title)}, so those are systems."
            )
            return


def looks_like_history(drafts: list[Draft]) -> bool:
    """Whether a column of runs, the files' names or the systems' names say that it is one."""
    runs = [each for each in drafts if each.having(Role.OUTPUT)]
    if dated := [each for each in runs if each.having(Role.RUN)]:
        return all(map(_has_one_system_a_run, dated))
    names = [_systems_of(each) for each in runs]
    stems = [each.file.stem for each in runs]
    is_a_file_each = all(len(each) == 1 for each in names)
    if is_a_file_each and (order_in_time(stems) or order_by_dates(drafts)):
        return True
    return bool(order_in_time([name for each in names for name in each]))


def order_by_dates(drafts: list[Draft]) -> tuple[str, ...]:
    """The files' stems from the oldest, if each has a column such as "date" with its own value."""
    stem_of = {}
    runs = [each for each in drafts if each.having(Role.OUTPUT)]
    for draft in runs:
        columns = [each for each in draft.table.columns if names_runs(each.name)]
        date = " ".join(min(run_labels(each.texts), default="") for each in columns)
        stem_of[date] = draft.file.stem
    order = order_in_time(list(stem_of)) if len(stem_of) == len(runs) else None
    return tuple(stem_of[date] for date in order or ())


def join_of_runs(before: Part, part: Part, usual: Join) -> Join | None:
    """By id, or by source where there are no ids or the rows were renumbered.

    None if the two runs' texts do not show that they are of one test set.
    """
    sources = set(before.sources)
    shares_sources = not sources.isdisjoint(part.sources)
    if usual != Join.ID:
        return Join.SOURCE if shares_sources and len(sources) > before.size / 2 else None
    place_of = {name: at for at, name in enumerate(before.ids)}
    pairs = [(place_of[name], row) for row, name in enumerate(part.ids) if name in place_of]
    if shares_sources:
        changed = [part.sources[b] for a, b in pairs if before.sources[a] != part.sources[b]]
        moved = sum(source in sources for source in changed)
        return Join.ID if pairs and moved <= _MOST_MOVED * len(pairs) else None
    if before.references and part.references:
        same = sum(before.references[a] == part.references[b] for a, b in pairs)
        return Join.ID if same > len(pairs) / 2 else None
    return None


def _has_one_system_a_run(draft: Draft) -> bool:
    runs = [Column(each.name, run_labels(each.texts)) for each in draft.having(Role.RUN)]
    is_alone = distinct(*runs, *draft.having(Role.SYSTEM)) == distinct(*runs)
    return is_alone and len(draft.having(Role.OUTPUT)) == 1


def _systems_of(draft: Draft) -> list[str]:
    if columns := draft.having(Role.SYSTEM):
        return list(dict.fromkeys(columns[0].texts))
    return [each.name for each in draft.having(Role.OUTPUT)]
