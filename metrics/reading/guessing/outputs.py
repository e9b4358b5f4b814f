"""Settles which columns are outputs by weighing the clues, and asks where they are too weak."""

from ...core.wording import listed, quoted
from .. import names
from ..cells import is_blank
from ..names import role_by_name
from ..numbers import has_fractions
from ..rating_words import rating_values
from ..rows import has_failed, is_answer
from ..table import Column, Role
from .clues import SURELY, SURELY_NOT, WEIGHTS, Clues
from .contents import Kind, are_copies, are_questions, is_varied, resemblance
from .draft import Draft
from .neighbours import Neighbours


def guess_outputs(draft: Draft, reference: Column | None, others: list[Neighbours]) -> None:
    """Gives a role to every column that has none yet."""
    _guess_error_column(draft)
    clues = Clues(draft, reference, others)
    found = {column: set(clues.about(column)) for column in clues.candidates}
    sums = {column: sum(WEIGHTS[clue] for clue in its) for column, its in found.items()}
    for column in draft.open_columns:
        if column in sums and sums[column] >= SURELY:
            draft.give(Role.OUTPUT, column)
        elif "is the same in another file" in found.get(column, ()):
            draft.give(Role.SOURCE, column)
        else:
            draft.give(role_of_other_column(draft, column, reference), column)
    _leave_out_copies(draft)
    _leave_out_scores(draft, reference)
    ranked = sorted(sums, key=sums.__getitem__, reverse=True)
    unsure = [column for column in ranked if SURELY_NOT < sums[column] < SURELY]
    if not draft.having(Role.OUTPUT):
        _find_an_output(draft, ranked, unsure, reference)
    elif unsure and Role.OUTPUT not in draft.chosen.values():
        _ask_what_it_holds(draft, unsure[0])
    for column in clues.candidates:
        if sums[column] < SURELY and draft.roles[column] in (Role.IGNORE, Role.TAG):
            reason = min(sorted(found[column]), key=WEIGHTS.__getitem__, default="")
            because = f": it {reason}" if WEIGHTS.get(reason, 0) < 0 else ""
            draft.note(f"{quoted(column.title)} is not scored as a system{because}.")
    _guess_error_column(draft)


def role_of_other_column(draft: Draft, column: Column, reference: Column | None = None) -> Role:
    """The role of a column that is neither a reference nor an output."""
    kind, sample, name = draft.kind(column), column.sample(), column.name
    is_first = draft.is_first(column)
    if kind in (Kind.SHORT, Kind.FLAG):
        steps = rating_values(text for text in sample if not is_blank(text))
        if steps and names.names_a_rating(name):
            return Role.RATING
        # As a number, it is not taken for people's until the user says that it is.
        is_a_grade = steps and max(steps.values()) <= 1 and names.names_a_grade(name)
        return Role.NUMBER if is_a_grade else Role.TAG
    if kind == Kind.NUMBER:
        counts_up = sample == sorted(set(sample), key=lambda number: (len(number), number))
        is_telling = len(sample) > 10 or (is_first and name.startswith("column ") and sample[1:])
        is_id = counts_up and is_telling and all(map(str.isdecimal, sample))
        return Role.ID if is_id and not names.names_a_measurement(name) else Role.NUMBER
    if kind in (Kind.CODE, Kind.ADDRESS):
        if len(set(sample)) == len(sample) > 1 and (is_first or kind == Kind.CODE):
            return Role.ID
        return Role.TAG if kind == Kind.CODE else Role.IGNORE
    if kind == Kind.LIST and reference and set(reference.sample()) <= set("ABCDEFGHIJ"):
        return Role.OPTIONS
    if kind != Kind.TEXT or names.names_an_aside(name) or names.may_name_references(name):
        return Role.IGNORE
    is_input = (is_first or names.names_an_input(name)) and not draft.having(Role.SOURCE)
    return Role.SOURCE if is_input or are_questions(column) else Role.IGNORE


def _leave_out_copies(draft: Draft) -> None:
    """Ignores a column such as "pred_norm" if it repeats another system's outputs."""
    outputs = draft.guessed(Role.OUTPUT)
    plain = [each for each in outputs if not names.names_a_copy(each.name)]
    for column in outputs:
        if column not in plain and any(are_copies(column.texts, each.texts) for each in plain):
            draft.give(Role.IGNORE, column)


def _leave_out_scores(draft: Draft, reference: Column | None) -> None:
    """Beside an output in words, the numbers in an object such as "judge_output" are no systems."""
    outputs = draft.guessed(Role.OUTPUT)
    has_words = any(draft.kind(each) == Kind.TEXT for each in outputs)
    for column in outputs if has_words else ():
        kind = draft.kind(column)
        is_like_reference = reference is not None and draft.kind(reference) == kind
        if column.path[1:] and kind in (Kind.NUMBER, Kind.FLAG) and not is_like_reference:
            draft.give(Role.IGNORE, column)


def _guess_error_column(draft: Draft) -> None:
    """Gives "error" or "status" the error role if the rows that it marks mostly have no output."""
    outputs = draft.having(Role.OUTPUT)
    for column in draft.table.columns if outputs else ():
        if column.title.lower() in ("error", "error_message", "exception", "status"):
            failed = [row for row, text in enumerate(column.texts) if has_failed(text)]
            answered = [row for row in failed if all(is_answer(c.texts[row]) for c in outputs)]
            if failed and len(answered) <= len(failed) / 2 and not column.role:
                draft.give(Role.ERROR, column)


def nested_texts(draft: Draft) -> list[Column]:
    """The fields inside objects that hold words and have no role."""
    fields = [each for each in draft.guessed(Role.IGNORE) if each.path[1:] and not each.is_object]
    fields = [each for each in fields if draft.kind(each) in (Kind.TEXT, Kind.SHORT)]
    # One item of a list of records, such as the first turn of a dialogue, would lose the others.
    lists = {c.path[: c.path.index("*")] for c in draft.table.columns if "*" in c.path}
    fields = [c for c in fields if not any(c.path[: len(each)] == each for each in lists)]
    return [c for c in fields if role_by_name(c.path[-1]) not in (Role.SOURCE, Role.TAG)]


def _find_an_output(
    draft: Draft, candidates: list[Column], unsure: list[Column], reference: Column | None
) -> None:
    """With no output so far, takes the only column that could be one, or else asks."""
    if objects := _objects_to_score(draft):
        whole = listed(quoted(each.name) for each in objects)
        text = f"{whole} must be text, but there are objects or lists there. Score their JSON, or "
        answer = draft.answer(objects, "Score their JSON")
        draft.ask(f"{text}name a field inside, from {draft.table.column_list}.", [answer])
        return
    nested = nested_texts(draft)
    labels = _labels_left(draft, reference)
    # "system" may hold the text itself.
    misnamed = [each for each in draft.guessed(Role.SYSTEM) if is_varied(each)]
    only_label = labels if len(labels) == 1 and not nested else []
    if candidates:
        # A file of outputs may hold nothing else, however blank or wrong they are.
        columns = [each for each in draft.table.columns if draft.roles[each] != Role.ID]
        sure = candidates if draft.holds == Role.OUTPUT and columns == candidates[:1] else []
    else:
        sure = _one_object_each(nested) or misnamed or only_label
    if sure:
        draft.give(Role.OUTPUT, *sure)
        return
    if reference:
        nested.sort(key=lambda each: resemblance(each.texts, reference.texts), reverse=True)
    # "answer" beside nothing but its question may be the model's.
    answered = [c for c in draft.guessed(Role.REFERENCE) if names.reference_rank(c.name) < 3]
    offered = dict.fromkeys(candidates + nested + answered + labels)
    answers = [draft.answer({each: Role.OUTPUT}) for each in offered]
    # The same field of several objects is likelier to be several systems than one.
    same_fields = [each for each in nested if each.path[1:] == nested[0].path[1:]]
    if (systems := unsure or same_fields)[1:]:
        all_of_them = draft.answer(dict.fromkeys(systems, Role.OUTPUT), "Each is a system")
        answers.insert(len(unsure), all_of_them)
    answers += draft.other_sheets()
    text = (
        "Which column is the model's output?" if answers else "no column holds a system's output."
    )
    draft.ask(f"{text} It has {draft.table.column_list}.", answers)


def _one_object_each(nested: list[Column]) -> list[Column]:
    """The outputs where each system has an object: {"small": {"solution": …}, "large": {"solution": …}}."""
    said = [c for c in nested if names.names_text(c.path[-1]) or names.may_name_outputs(c.path[-1])]
    return said if said[1:] and len({each.path[1:] for each in said}) == 1 else []


def _labels_left(draft: Draft, reference: Column | None) -> list[Column]:
    """The tags and numbers that may be short answers. In a file of outputs, "target" may be."""
    labels = [c for c in draft.guessed(Role.TAG, Role.NUMBER) if not role_by_name(c.name)]
    labels = [each for each in labels if not names.names_a_measurement(each.name)]
    if not reference or draft.kind(reference) != Kind.NUMBER:
        labels = [each for each in labels if not has_fractions(each.sample())]
    if draft.holds != Role.OUTPUT:
        return [each for each in labels if draft.follows(each, Role.REFERENCE)]
    named = [each for each in labels if names.LABEL.intersection(names.words_of(each.name))]
    return named or labels or draft.guessed(Role.REFERENCE)


def _objects_to_score(draft: Draft) -> dict[Column, Role]:
    """The outputs and references that are objects, as where a model extracts fields."""
    roles: dict[Column, Role] = {}
    for column in draft.table.columns:
        role = role_by_name(column.name) if column.is_object and len(column.path) == 1 else None
        if role in (Role.REFERENCE, Role.OUTPUT):
            roles[column] = role
    return roles if Role.OUTPUT in roles.values() else {}


def _ask_what_it_holds(draft: Draft, column: Column) -> None:
    labels = {
        Role.IGNORE: "Something else: leave it out",
        Role.SOURCE: "The model's input",
        Role.OUTPUT: "Another system's output",
        Role.REFERENCE: "A reference",
    }
    likeliest = Role.REFERENCE if names.reference_rank(column.name) > 2 else draft.roles[column]
    roles = sorted(labels, key=lambda role: role != likeliest)
    answers = [draft.answer({column: role}, labels[role]) for role in roles]
    draft.ask(f"What does the column {quoted(column.title)} hold?", answers)
