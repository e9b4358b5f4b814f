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
    """The first table of references, unless only other tables have ids to match each other by."""
    keyed = [each for each in drafts if not each.is_lines and each.having(Role.ID, Role.SOURCE)]
    gold = [each for each in drafts if each.having(Role.REFERENCE)]
    gold.sort(key=lambda each: each.holds != Role.REFERENCE)
    is_a_file = bool(gold) and gold[0].holds == Role.REFERENCE
    if keyed_gold := [
        d for d in gold if d in keyed and (d.holds == Role.REFERENCE or not is_a_file)
    ]:
        return keyed_gold[0]
    return max(keyed, key=lambda each: len(each.table)) if keyed[1:] else (gold or drafts)[0]


def is_row_number(column: Column) -> bool:
    """pandas' index, which says where a row was in its own file and no more."""
    return column.name.lower().startswith(("column ", "unnamed"))


def share_ids(lead: Draft, others: list[Draft]) -> None:
    """Keeps as ids only the columns whose values the files share, in the same order in each."""
    ours = {column: values_of(column) for column in lead.having(Role.ID)}
    matches = {each: match for each in others if (match := _matching_ids(ours, each))}
    shared = [a for a in next(iter(matches.values()), ()) if all(a in m for m in matches.values())]
    shared = [a for a in shared if not is_row_number(a)] or shared
    # Further columns are part of the id only if they have one name, as doc_id and seg_id do.
    shared[1:] = [
        a for a in shared[1:] if all(m[a].name.lower() == a.name.lower() for m in matches.values())
    ]
    shared = [a for a in shared if len(ours[a]) == len(lead.table)][:1] or shared
    if shared and distinct(*shared) < len(lead.table) and not lead.having(Role.SYSTEM):
        texts = lead.having(Role.SOURCE, Role.REFERENCE)
        for tag in lead.guessed(Role.TAG):  # the ids start again in each category
            twins = {each: each.table.column(tag.name) for each in matches}
            is_a_part = distinct(tag, *texts) == distinct(*texts)
            if all(twins.values()) and is_a_part and distinct(*shared, tag) == len(lead.table):
                shared.append(tag)
                matches = {d: matches[d] | {tag: twin} for d, twin in twins.items() if twin}
                break
    shared.sort(key=lead.table.columns.index)
    for draft, match in [(lead, {a: a for a in shared}), *matches.items()] if shared else ():
        for column in draft.having(Role.ID):
            draft.give(Role.TAG if names_documents(column.name) else Role.IGNORE, column)
        draft.ids = [match[a] for a in shared]
        draft.give(Role.ID, *draft.ids)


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
    """A table of references may have a row for each reference, and a run one for each sample."""
    if gold.group is not None:
        return
    ids, sources = gold.having(Role.ID), gold.having(Role.SOURCE)
    sizes = {
        len(run.table) // max(1, distinct(*run.having(Role.SYSTEM, Role.RUN, Role.SAMPLE)))
        for run in runs
    }
    gold.group = Group.ID if gold.ids else ""
    for run in runs:
        if run.spec.group is not None or run.is_lines or run.having(Role.SYSTEM, Role.RUN):
            continue
        # Where each row of the run has its own row of references, repeated ids are no samples.
        is_row_for_row = len(run.table) == len(gold.table) and run.group == Group.SAMPLES
        if is_row_for_row and (not run.ids or distinct(*gold.ids) < len(gold.table)):
            run.group = gold.group = ""
            run.notes = [note for note in run.notes if "samples" not in note]
        asked = run.having(Role.SOURCE) if not run.having(Role.ID) else []
        if asked and distinct(*asked) <= distinct(*sources) == len(gold.table) < len(run.table):
            run.group = Group.SAMPLES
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


def usual_join(lead: Draft, other: Draft) -> Join:
    """By id where both have ids. If they have none in common, reading refuses them."""
    has_ids = [any(not is_row_number(c) for c in each.having(Role.ID)) for each in (lead, other)]
    return Join.ID if other.ids or all(has_ids) else Join.ORDER


def is_shuffled(part: Part) -> bool:
    """Whether its ids are numbered, and it does not follow their numbers."""
    stems = {name.rstrip("0123456789") for name in part.ids}
    return len(stems) == 1 and part.ids != sorted(part.ids, key=natural_order)
