"""The roles that columns' names give, where their contents do not say otherwise."""

import re
from math import inf

from .. import names
from ..names import role_by_name, words_of
from ..rating_words import rating_values
from ..table import Column, Role
from .contents import Kind, is_varied, length_of, words_in
from .draft import Draft
from .nested import guess_nested_roles

_LANGUAGE = re.compile(r"[a-z]{2,3}(?:[-_][A-Za-z]{2,4})?")
_NO_TEXT = Kind.NUMBER, Kind.FLAG, Kind.ADDRESS


def guess_by_name(draft: Draft) -> None:
    """Gives a role to each column whose name settles it. The rest are weighed later."""
    guess_nested_roles(draft)
    for column in draft.open_columns:
        if role := _role_of(draft, column):
            draft.give(role, column)
    _guess_language_codes(draft)
    # With no other output, prompt_a and prompt_b hold what each prompt gave.
    if not any(names.may_name_outputs(each.name) for each in draft.table.columns):
        for column in draft.guessed(Role.SOURCE):
            if column.name.lower().startswith("prompt") and names.names_a_model(column.name):
                del draft.roles[column]
    _references_by_name(draft)
    for column in draft.open_columns:
        if names.may_name_outputs(column.name) and _may_be_an_output(draft, column):
            draft.give(Role.OUTPUT, column)
    _guess_lettered_options(draft)


def _role_of(draft: Draft, column: Column) -> Role | None:
    """The role that a column's name gives, or None if its contents do not fit that role."""
    role, kind, name = role_by_name(column.name), draft.kind(column), column.name
    is_prose = kind == Kind.TEXT and length_of(column) > 3
    if words_of(name) in [(word,) for word in "document doc dialogue passage problem task".split()]:
        return Role.SOURCE if is_prose else Role.TAG
    if names.names_options(name) and (kind == Kind.LIST or len(words_of(name)) > 1):
        return None if names.may_name_references(name) else Role.OPTIONS
    if role in (Role.SYSTEM, Role.ID, Role.RATING, Role.IGNORE) and is_prose and is_varied(column):
        return None
    if kind == Kind.CODE and "model" in words_of(name) and _has_one_value(column):
        return Role.SYSTEM  # such as "heron-2.0" in every row of "model_choice"
    if role == Role.OUTPUT and not _may_be_an_output(draft, column):
        return None
    if role in (None, Role.RATING) and kind == Kind.NUMBER:
        if names.names_a_rating(name):
            return Role.RATING
        return Role.NUMBER if role else None
    # "human" above yes and no may be the reference, so that name waits.
    if role is None and names.names_a_rating(name) and not names.may_name_references(name):
        return Role.RATING if rating_values(column.sample()) else None
    return role


def _has_one_value(column: Column) -> bool:
    return len(column.cells) > 2 and len(set(column.texts)) == 1


def _guess_language_codes(draft: Draft) -> None:
    """Where "source" and "target" hold such as "de" and "en", they only name the languages."""
    codes = [
        column
        for column in draft.guessed(Role.SOURCE, Role.REFERENCE)
        if all(map(_LANGUAGE.fullmatch, column.sample()))
    ]
    if len({draft.roles[each] for each in codes}) == 2:
        draft.give(Role.TAG, *codes)


def _may_be_an_output(draft: Draft, column: Column) -> bool:
    """False for "output_tokens" and "generated_reasoning", which describe an output but are none."""
    words = words_of(column.name)
    if draft.kind(column) in _NO_TEXT:
        return len(words) == 1 or names.names_text(words[-1])
    return not names.names_an_aside(column.name)


def _references_by_name(draft: Draft) -> None:
    """Takes a column such as "answer" or "label" as the references, if none has a plainer name."""
    outputs = draft.having(Role.OUTPUT)
    is_a_run = draft.holds == Role.OUTPUT
    said = [each for each in draft.open_columns if names.may_name_outputs(each.name)]
    if draft.having(Role.REFERENCE) or (is_a_run and not outputs and not said):
        return
    ranks = {each: _reference_rank(draft, each) for each in draft.open_columns}
    best = max(ranks.values(), default=0)
    likely = [column for column, rank in ranks.items() if rank == best > 0]
    likely = [each for each in likely if not names.names_a_copy(each.name)] or likely
    predicted = (
        _reference_named_after_task(draft, bool(likely)) if best < 3 and not is_a_run else None
    )
    draft.give(Role.REFERENCE, *([predicted] if predicted and predicted not in likely else likely))


def _reference_named_after_task(draft: Draft, has_likelier: bool) -> Column | None:
    """Finds a reference that is named after the task: "summary", or "sql" beside "pred_sql"."""
    outputs = draft.having(Role.OUTPUT)
    predicted = {frozenset(words_of(c.name)) - names.PREDICTED - names.GENERATED for c in outputs}
    if has_likelier or any(each.name == "generated_text" for each in outputs):
        predicted.discard(frozenset(["text"]))  # then "text" is the input
    last_words = {words[-1] for c in draft.table.columns if (words := words_of(c.name))[1:]}
    twins = [
        column
        for column in draft.open_columns + draft.guessed(Role.SOURCE)
        if frozenset(words_of(column.name)) in predicted - {frozenset()}
    ]
    replies = [
        column
        for column in ([] if has_likelier else draft.open_columns)
        if (name := names.plain_name(column.name)) in names.REPLY
        and (outputs or name in last_words)
    ]
    # A far longer text is the article, or the reply that the output was extracted from.
    longest = max(map(length_of, outputs), default=inf)
    return next((each for each in replies + twins if length_of(each) < 3 * longest + 3), None)


def _reference_rank(draft: Draft, column: Column) -> float:
    """The name's `reference_rank`, lowered where the contents are unlike references."""
    rank, kind = names.reference_rank(column.name), draft.kind(column)
    words = set(words_of(column.name))
    if kind in (Kind.EMPTY, Kind.ADDRESS):
        return 0
    may_be_a_score = rank == 1 and not words & {"label", "labels"}  # such as "correct" or "human"
    if may_be_a_score and (kind in _NO_TEXT or _grades_the_outputs(draft, column)):
        return 0
    if kind in _NO_TEXT and rank and not words <= names.ANSWER:
        # "correct_answer" still beats "answer", but "answer_index" is the last resort.
        return 2.5 if rank == 3 and not words & names.ID else 0.5
    return rank


def _grades_the_outputs(draft: Draft, column: Column) -> bool:
    """Whether it holds words such as yes and no, which the possible outputs seldom say."""
    if not (grades := rating_values(column.sample())):
        return False
    grade_words = set(words_in(" ".join(grades)))

    def says_them(output: Column) -> bool:
        texts = output.sample()
        return 2 * sum(not grade_words.isdisjoint(words_in(text)) for text in texts) > len(texts)

    outputs = draft.having(Role.OUTPUT) or [each for each in draft.open_columns if each != column]
    return bool(outputs) and not any(map(says_them, outputs))


def _guess_lettered_options(draft: Draft) -> None:
    """Takes columns A, B, C and D as options if each reference is such a letter, or its number."""
    lettered = [each for each in draft.open_columns if each.name.upper() in tuple("ABCDEFGHIJ")]
    letters = {each.name.upper() for each in lettered}
    keys = {text for each in draft.having(Role.REFERENCE) for text in each.sample()}
    are_systems = len(lettered) < 3 and not draft.having(Role.OUTPUT)
    if keys and keys <= letters | set(map(str, range(len(letters) + 1))) and not are_systems:
        draft.give(Role.OPTIONS, *(c for c in lettered if not set(c.sample()) <= letters))
