"""Guesses which columns of several files are the ids that they share, and how their rows group."""

from ...core.read_spec import Group, Join
from ..cells import natural_order
from ..names import names_documents
from ..parts import Part
from ..table import Column, Role
from .draft import Draft
from .neighbours import values_of
from .repeats import distinct


def lead_of(drafts: list[Draft]) -> Draft:
    """The file that the others are joined to: the references, unless only other files have keys."""
    keyed = [each for each in drafts if not each.is_lines and each.having(Role.ID, Role.SOURCE)]
    gold = [each for each in drafts if each.holds == Role.REFERENCE]
    gold = gold or [each for each in drafts if each.having(Role.REFERENCE)]
    if keyed_gold := [each for each in gold if each in keyed]:
        return keyed_gold[0]
    if len(keyed) > 1:
        return max(keyed, key=lambda each: len(each.table))
    return (gold or drafts)[0]


def is_row_number(column: Column) -> bool:
    """pandas' index, which says where a row was in its own file and no more."""
    return column.name.lower().startswith(("column ", "unnamed"))


def share_ids(lead: Draft, others: list[Draft]) -> None:
    """Keeps as ids only the columns whose values the files share, in the same order in each."""
    if not others:
        return
    ours = {column: values_of(column) for column in lead.having(Role.ID)}
    matches = {each: match for each in others if (match := _matching_ids(ours, each))}
    shared = [a for a in next(iter(matches.values()), ()) if all(a in m for m in matches.values())]
    shared = [a for a in shared if not is_row_number(a)] or shared
    # Further columns are part of the id only if they have one name, as doc_id and seg_id do.
    shared[1:] = [
        a for a in shared[1:] if all(m[a].name.lower() == a.name.lower() for m in matches.values())
    ]
    shared = [a for a in shared if len(ours[a]) == len(lead.table)][:1] or shared
    if shared and (category := _category_of_ids(lead, shared, list(matches))):
        shared.append(category)
        for other, match in matches.items():
            match[category] = other.table.required_column(category.name)
    shared.sort(key=lead.table.columns.index)
    if not shared:
        return
    for draft, match in [(lead, {a: a for a in shared}), *matches.items()]:
        for column in draft.having(Role.ID):
            draft.give(Role.TAG if names_documents(column.name) else Role.IGNORE, column)
        draft.ids = [match[a] for a in shared]
        draft.give(Role.ID, *draft.ids)


def _category_of_ids(lead: Draft, ids: list[Column], others: list[Draft]) -> Column | None:
    """A tag of all the files, in each value of which the ids start again."""
    size, texts = len(lead.table), lead.having(Role.SOURCE, Role.REFERENCE)
    if distinct(*ids) == size or lead.having(Role.SYSTEM):
        return None
    for tag in lead.guessed(Role.TAG):
        is_the_questions = distinct(tag, *texts) == distinct(*texts)
        if is_the_questions and distinct(*ids, tag) == size:
            return tag if all(each.table.column(tag.name) for each in others) else None
    return None


def _matching_ids(ours: dict[Column, set[str]], other: Draft) -> dict[Column, Column]:
    """For each of the lead's id columns, the other file's with the most values in common."""
    ranks = {}
    for b in other.having(Role.ID) if ours else ():
        theirs = values_of(b)
        for a, values in ours.items():
            if share := len(values & theirs) / max(1, min(len(values), len(theirs))):
                are_named = not is_row_number(a), not is_row_number(b)
                ranks[a, b] = share > 0.5, a.name.lower() == b.name.lower(), *are_named, share
    match: dict[Column, Column] = {}
    for a, b in sorted(ranks, key=ranks.__getitem__, reverse=True):
        if a not in match and b not in match.values():
            match[a] = b
    return match


def group_beside(gold: Draft, runs: list[Draft]) -> None:
    """Groups the rows of a table of references, so that it has as many segments as the runs."""
    if gold.group is not None:
        return
    ids, sources = gold.having(Role.ID), gold.having(Role.SOURCE)
    sizes = {
        len(run.table) // max(1, distinct(*run.having(Role.SYSTEM, Role.RUN, Role.SAMPLE)))
        for run in runs
    }
    gold.group = Group.ID if gold.ids else ""
    for run in runs:
        if run.spec.group is None and not run.is_lines and not run.having(Role.SYSTEM, Role.RUN):
            _regroup(run, gold)
    if gold.ids or len(gold.table) in sizes:
        return
    keys = [*ids, *gold.guessed(Role.TAG, Role.NUMBER)]
    key = next((each for each in keys if distinct(each) in sizes), None)
    if sources and (distinct(*sources) in sizes or all(r.having(Role.SOURCE) for r in runs)):
        gold.group = Group.SOURCE
    elif key:
        gold.give(Role.IGNORE, *ids)
        gold.give(Role.ID, key)
        gold.group = Group.ID
    if gold.group and distinct(*gold.having(Role(gold.group))) < len(gold.table):
        gold.note(f"rows with the same {gold.group} are one segment.")


def _regroup(run: Draft, gold: Draft) -> None:
    """Decides from the references whether a run's repeated ids, or sources, are samples."""
    size = len(gold.table)
    if run.group == Group.SAMPLES and len(run.table) == size:
        if not run.ids or distinct(*gold.ids) < size:  # each row has its own row of references
            run.group = gold.group = ""
    elif (sources := run.having(Role.SOURCE)) and not run.having(Role.ID):
        if distinct(*sources) <= distinct(*gold.having(Role.SOURCE)) == size < len(run.table):
            run.group = Group.SAMPLES


def usual_join(lead: Draft, other: Draft) -> Join:
    """By id where both have ids. If they have none in common, reading refuses them."""
    has_ids = [any(not is_row_number(c) for c in each.having(Role.ID)) for each in (lead, other)]
    return Join.ID if other.ids or all(has_ids) else Join.ORDER


def is_shuffled(part: Part) -> bool:
    """Whether its ids are numbered, and it does not follow their numbers."""
    stems = {name.rstrip("0123456789") for name in part.ids}
    return len(stems) == 1 and part.ids != sorted(part.ids, key=natural_order)
