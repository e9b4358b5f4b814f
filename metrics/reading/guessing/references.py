"""Finds the references where no name marks them: in a file of references, or beside an output."""

from ...core.wording import listed, quoted
from .. import names
from ..table import Column, Role
from .contents import RELATED, Kind, are_questions, length_of, resemblance
from .draft import Draft
from .neighbours import Neighbours
from .outputs import nested_texts, role_of_other_column

_TRAINING_TARGETS = "output", "completion"
_WORDS = Kind.TEXT, Kind.SHORT, Kind.LIST


def guess_file_of_texts(draft: Draft, run: Neighbours | None) -> None:
    """Finds the references in a file of references, or the sources in a file of sources."""
    holds, outputs = draft.holds or Role.REFERENCE, draft.having(Role.OUTPUT)
    draft.give(Role.IGNORE, *outputs, *draft.having(Role.SYSTEM))
    if holds == Role.SOURCE:
        draft.give(Role.IGNORE, *draft.having(Role.REFERENCE))
    if not draft.having(holds):
        named = outputs or [each for each in draft.open_columns if names.names_text(each.name)]
        free = [each for each in draft.open_columns if draft.kind(each) != Kind.EMPTY]
        texts = [each for each in free if draft.kind(each) in _WORDS]
        labels = [each for each in free if draft.kind(each) != Kind.ADDRESS][-1:]
        candidates = [*named, *(each for each in texts if each not in named)] or labels
        if holds == Role.SOURCE:
            draft.give(holds, *candidates)
        else:
            _choose_references(draft, candidates, named, run)
    for column in draft.open_columns:
        draft.give(role_of_other_column(draft, column), column)


def _choose_references(
    draft: Draft, candidates: list[Column], named: list[Column], run: Neighbours | None
) -> None:
    """Narrows the candidates down, and asks if several are left that resemble the outputs unequally."""
    # Where a run has the same columns, the equal ones are inputs, and one that differs is the text.
    equal = {each: run.is_equal(each) if run else None for each in candidates}
    differing = [each for each in candidates if equal[each] is False]
    unshared = [each for each in candidates if not equal[each]] or candidates
    likely = differing or [each for each in named if each in unshared] or unshared
    likely = [each for each in likely if not _is_an_input(each)] or likely
    likely = [each for each in likely if draft.kind(each) != Kind.SHORT] or likely
    is_sure = len(likely) == 1
    if not is_sure:
        likely = likely or nested_texts(draft)
        outputs = (run.theirs.having(Role.OUTPUT) or run.theirs.open_columns) if run else []
        texts = [run.aligned(each).texts for each in outputs if run]
        closeness = {c: max((resemblance(c.texts, t) for t in texts), default=0) for c in likely}
        likely.sort(key=closeness.__getitem__, reverse=True)
        # Several references resemble the outputs about equally, and a source far less.
        is_sure = bool(likely) and closeness[likely[-1]] >= max(RELATED, closeness[likely[0]] / 2)
        is_sure = is_sure and not likely[0].path[1:]
    if is_sure:
        draft.give(Role.REFERENCE, *likely)
    else:
        answers = [draft.answer({each: Role.REFERENCE}) for each in likely]
        if likely[2:]:
            answers.append(draft.answer(dict.fromkeys(likely, Role.REFERENCE), "All of them"))
        answers += draft.other_sheets()
        draft.ask(f"Which column is the reference? It has {draft.table.column_list}.", answers)


def _is_an_input(column: Column) -> bool:
    is_named = names.names_an_input(column.name) or names.names_an_aside(column.name)
    return is_named or are_questions(column)


def guess_unnamed_references(draft: Draft, other_run: Neighbours | None) -> None:
    """Where no name marks a reference, asks about the columns that resemble the outputs."""
    free = [c for c in draft.open_columns if draft.kind(c) not in (Kind.EMPTY, Kind.ADDRESS)]
    texts = [each for each in free if draft.kind(each) == Kind.TEXT]
    outputs = draft.having(Role.OUTPUT) + [c for c in texts if names.names_a_system(c.name)]
    outputs = outputs or [each for each in texts if names.names_text(each.name)][-1:]
    free = [c for c in free if c not in outputs and not _is_an_input(c)]
    # In a file of instructions, "output" is what the model should have written.
    if len(named := draft.guessed(Role.OUTPUT)) == 2 and named[0].name.lower() in _TRAINING_TARGETS:
        free, outputs = [named[0], *free], [each for each in outputs if each is not named[0]]
    if outputs:
        longest = max(map(length_of, outputs))
        closeness = {c: max(resemblance(c.texts, o.texts) for o in outputs) for c in free}
        likely = [c for c in free if closeness[c] >= RELATED and length_of(c) < 3 * longest + 3]
        likely.sort(key=closeness.__getitem__, reverse=True)
    else:  # no name says anything
        likely = [each for each in free if each in texts]
        likely = likely if likely[1:] and not draft.having(Role.SOURCE) else []
    # Two runs have the same references, and other outputs.
    equal = {each: other_run.is_equal(each) if other_run else None for each in likely}
    likely = [each for each in likely if equal[each] is not False]
    if len(likely) == 1 and equal[likely[0]] and draft.having(Role.SOURCE):
        draft.give(Role.REFERENCE, *likely)
        draft.note(f"{quoted(likely[0].title)} is the same in two runs, so it is the reference.")
    elif likely:
        answers = [draft.answer({each: Role.REFERENCE}) for each in likely]
        is_source = outputs and not draft.having(Role.SOURCE)
        if is_source:
            answers.append(
                draft.answer({likely[0]: Role.SOURCE}, f"None: {answers[0].label} is the source")
            )
        label = "None: score them as outputs" if likely[1:] else "None: score it as an output"
        answers.append(draft.answer(dict.fromkeys(likely, Role.OUTPUT), label))
        could_be = listed((quoted(each.title) for each in likely), conjunction="or")
        draft.ask(f"Which column is the reference? It could be {could_be}, or none.", answers)
