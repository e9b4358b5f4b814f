"""Guesses what each column of a table holds: by its name, and failing that by its contents."""

import re
from collections.abc import Mapping
from statistics import fmean

from . import names
from .cells import is_blank
from .file_spec import chosen_roles
from .names import may_name_references, role_by_name, words_of
from .nested import nested_roles
from .numbers import are_numbers
from .rows import has_failed, is_answer
from .table import Column, Role, Table

Roles = dict[str, Role]

_FIGURES = re.compile(r"[-+−]?[$€£]?[\d.,:/ \-]*\d(?:[eE][-+]?\d+)?\s?%?")  # dates and prices too
_PROMPT_VARIANT = re.compile(r"prompt[\W_]*(v?[\d.]+|[a-z])", re.IGNORECASE)
_HASH = re.compile(r"[\da-f]{16,}")
_ROWS_COMPARED = 300
_DESCRIPTIONS = {"title", "name", "author", "speaker", "image", "video", "audio", "status"}


def guess_roles(table: Table, holds: Role | None, chosen: Mapping[str, str]) -> Roles:
    """A role for each column. `holds` is what the file was given as, and `chosen` overrides all."""
    settled = chosen_roles(table, chosen, Role)
    roles = nested_roles(table) | {each.name: each.role for each in table.columns if each.role}
    named = [each.path for each in table.columns if settled.get(each.name) == Role.OUTPUT]
    for column in table.columns:  # a nested field that was named replaces what was guessed there
        if any(path[1:] and column.path == path[: len(column.path)] != () for path in named) or (
            roles.get(column.name) == Role.OUTPUT and any(path[2:] for path in named)
        ):
            roles[column.name] = Role.IGNORE
    has_fixed_outputs = Role.OUTPUT in roles.values()
    roles |= settled
    open_columns = [column for column in table.columns if column.name not in roles]
    roles |= {each.name: role for each in open_columns if (role := _by_name(each))}
    if Role.OUTPUT not in roles.values():  # then prompt_a and prompt_b hold what each one gave
        variants = {each.name for each in open_columns if _PROMPT_VARIANT.fullmatch(each.name)}
        roles = {name: role for name, role in roles.items() if name not in variants}
    unnamed = [column for column in open_columns if column.name not in roles]
    roles |= _likely_references(unnamed, roles, holds)

    references = _having(table, roles, Role.REFERENCE)
    is_complete = has_fixed_outputs or {Role.SYSTEM, Role.OUTPUT} <= set(roles.values())
    for column in unnamed:
        if column.name not in roles:
            follows_texts = any(
                roles.get(each.name) in (Role.REFERENCE, Role.OUTPUT)
                for each in table.columns[: table.columns.index(column)]
            )
            role = _by_contents(column, references, follows_texts)
            roles[column.name] = Role.IGNORE if role == Role.OUTPUT and is_complete else role
    roles |= _failure_marks(table, open_columns, roles)
    if Role.OUTPUT not in roles.values() and holds in (None, Role.OUTPUT):
        roles |= _last_resort_outputs(table, open_columns, roles, holds)
    if holds in (Role.REFERENCE, Role.SOURCE):
        roles |= _only_for(holds, table, roles)
    return {column.name: (roles | settled)[column.name] for column in table.columns}


def _having(table: Table, roles: Roles, role: Role) -> list[Column]:
    return [column for column in table.columns if roles.get(column.name) == role]


def _by_name(column: Column) -> Role | None:
    role, sample = role_by_name(column.name), column.sample()
    words = words_of(column.name)
    is_prose = bool(sample) and fmean(len(text.split()) for text in sample) > 3
    if words in (("document",), ("doc",), ("dialogue",), ("passage",), ("problem",), ("task",)):
        return Role.SOURCE if is_prose else Role.TAG
    is_varied = len(set(sample)) > len(sample) / 2
    if role in (Role.SYSTEM, Role.ID, Role.RATING) and is_prose and is_varied:
        return None
    if role == Role.OUTPUT and len(words) > 1 and _is_numeric(sample):
        return None  # such as output_length
    if role is None and _is_numeric(sample):
        return Role.RATING if names.names_a_rating(column.name) else None
    return role


def _likely_references(unnamed: list[Column], roles: Roles, holds: Role | None) -> Roles:
    """Columns such as "answer" or "summary" are references where no other column is."""
    has_outputs = Role.OUTPUT in roles.values()
    if Role.REFERENCE in roles.values() or (holds == Role.OUTPUT and not has_outputs):
        return {}
    likely = [column for column in unnamed if may_name_references(column.name)]
    texts = [column for column in likely if not _is_numeric(column.sample())]
    # An answer may be a number, but "human" above numbers is a rating.
    likely = texts or [each for each in likely if set(words_of(each.name)) <= names.ANSWER]
    strong = [each for each in likely if set(words_of(each.name)) & names.GOLD]
    if not likely:  # "summary" is the reference beside "prediction", or beside "bart_summary"
        qualified = {word for each in unnamed for word in words_of(each.name)[1:]}
        replies = [each for each in unnamed if names.plain_name(each.name) in names.REPLY]
        likely = [
            each for each in replies if has_outputs or names.plain_name(each.name) in qualified
        ]
    if not likely and "pred_text" in roles:  # as in NeMo's manifests
        likely = [each for each in unnamed if each.name == "text"]
    return {column.name: Role.REFERENCE for column in strong or likely}


def _by_contents(column: Column, references: list[Column], follows_texts: bool) -> Role:
    sample, words = column.sample(), set(words_of(column.name))
    if not sample:
        return Role.IGNORE
    if words and words <= names.CONTENT - {"text"}:
        return Role.OUTPUT
    theirs = [text for each in references for text in each.sample()]
    if _is_input(column, sample, references, theirs) and not follows_texts:
        return Role.SOURCE
    if len(column.name) == 1 and theirs and set(theirs) <= set("ABCDE"):
        if fmean(map(len, sample)) > 2:  # the options of a multiple-choice question
            return Role.IGNORE
    is_distinct = len(set(sample)) == len(sample) > 1
    if _is_numeric(sample):
        if words & names.MEASURE:
            return Role.NUMBER
        is_unnamed = column.name.startswith("column ")
        if _counts_up(sample) and (len(sample) > 10 or is_unnamed) and not follows_texts:
            return Role.ID
        if not _is_numeric(theirs):
            return Role.ID if _counts_up(sample) and len(sample) > 10 else Role.NUMBER
        if follows_texts:
            return Role.OUTPUT
    if all(map(_HASH.fullmatch, sample)) and follows_texts:
        return Role.IGNORE
    is_code = fmean(t.isascii() and " " not in t and not t.isalpha() for t in sample) > 0.9
    has_digits = all(any(map(str.isdigit, text)) for text in sample)
    if is_code and is_distinct and has_digits and _resemblance(column, references) < 0.3:
        return Role.ID
    is_brief = fmean(len(text.split()) for text in sample) <= 3 and fmean(map(len, sample)) < 45
    if not is_brief or _is_terse_system(column, sample, follows_texts):
        return Role.OUTPUT
    if not theirs:
        return Role.OUTPUT if is_distinct else Role.TAG
    is_as_long = fmean(map(len, sample)) > 0.4 * fmean(map(len, theirs))
    return Role.OUTPUT if is_as_long and _resemblance(column, references) > 0.1 else Role.TAG


def _is_input(
    column: Column, sample: list[str], references: list[Column], theirs: list[str]
) -> bool:
    """Questions where the references are not, or a "text" beside its "summary"."""

    def are_questions(texts: list[str]) -> bool:
        return sum(text.endswith(("?", "？")) for text in texts) > 0.6 * len(texts)

    is_summarised = any(names.plain_name(each.name) in names.REPLY for each in references)
    return (are_questions(sample) and not are_questions(theirs) and column.name != "text") or (
        column.name.lower() == "text" and is_summarised
    )


def _is_terse_system(column: Column, sample: list[str], follows_texts: bool) -> bool:
    """Tags recur, are not sentences, and are not named after a model."""
    if set(words_of(column.name)) & (_DESCRIPTIONS | {"version", "family", "size"}):
        return False
    if set(map(str.lower, sample)) <= {"true", "false"}:
        return False
    are_sentences = fmean(text.endswith((".", "!", "?", "。")) for text in sample) > 0.5
    are_varied = len(set(sample)) > max(2, 0.6 * len(sample))
    return are_sentences or names.names_a_model(column.name) or (follows_texts and are_varied)


def _failure_marks(table: Table, open_columns: list[Column], roles: Roles) -> Roles:
    """An "error" or "status" column tells of failed requests if their outputs are blank."""
    outputs = _having(table, roles, Role.OUTPUT)
    found = {}
    for column in open_columns + [each for each in table.columns if each.is_object]:
        if outputs and column.title.lower() in ("error", "error_message", "exception", "status"):
            failed = [row for row, text in enumerate(column.texts) if has_failed(text)]
            answered = [
                row for row in failed if all(is_answer(each.texts[row]) for each in outputs)
            ]
            if failed and len(answered) <= len(failed) / 2:
                found[column.name] = Role.ERROR
    return found


def _last_resort_outputs(
    table: Table, open_columns: list[Column], roles: Roles, holds: Role | None
) -> Roles:
    """With no output so far, "system" holds the text itself, or else the one column left does."""
    if systems := [each for each in open_columns if roles[each.name] == Role.SYSTEM]:
        if len(set(systems[0].sample())) > len(systems[0].sample()) / 2:
            return {each.name: Role.OUTPUT for each in systems}
    if holds == Role.OUTPUT:
        left = _text_candidates(open_columns, roles)
        left = left or [c for c in open_columns if names.plain_name(c.name) in names.TARGET]
    else:
        references = _having(table, roles, Role.REFERENCE)
        after = table.columns[table.columns.index(references[0]) :] if references else []
        left = [c for c in after if roles[c.name] == Role.TAG and not role_by_name(c.name)]
    return {left[-1].name: Role.OUTPUT} if len(left) == 1 or (left and holds) else {}


def _text_candidates(columns: list[Column], roles: Roles) -> list[Column]:
    """Columns that their contents alone gave a role, which may be short or numeric texts."""
    guessed = Role.TAG, Role.NUMBER, Role.RATING, Role.ID
    left = [c for c in columns if roles[c.name] in guessed and not role_by_name(c.name)]
    return [c for c in left if set(words_of(c.name)) & (names.CONTENT | names.LABEL)] or left


def _only_for(holds: Role, table: Table, roles: Roles) -> Roles:
    """A file of references, or of sources, has no systems. Its text is what it was given as."""
    outputs = _having(table, roles, Role.OUTPUT)
    changed = {each.name: Role.IGNORE for each in outputs + _having(table, roles, Role.SYSTEM)}
    if holds == Role.SOURCE:
        changed |= {each.name: Role.IGNORE for each in _having(table, roles, Role.REFERENCE)}
    if holds in roles.values():
        return changed
    named = [each for each in outputs if set(words_of(each.name)) & names.REPLY]
    open_columns = [each for each in table.columns if not each.role and not each.is_object]
    texts = named or outputs or _text_candidates(open_columns, roles)[-1:]
    return changed | {each.name: holds for each in texts}


def _counts_up(sample: list[str]) -> bool:
    is_sorted = sample == sorted(set(sample), key=lambda number: (len(number), number))
    return len(sample) > 1 and all(map(str.isdecimal, sample)) and is_sorted


def _is_numeric(sample: list[str]) -> bool:
    values = [text for text in sample if not is_blank(text)]
    figures = [len(text) < 40 and bool(_FIGURES.fullmatch(text)) for text in values]
    return bool(values) and (fmean(figures) >= 0.8 or are_numbers(text[:40] for text in values))


def _resemblance(column: Column, references: list[Column]) -> float:
    """The share of rows where a cell and its references have most of its letter pairs in common."""
    rows = zip(column.texts[:_ROWS_COMPARED], *(each.texts for each in references), strict=False)
    alike = []
    for text, *theirs in rows:
        ours, joined = text.strip().lower()[:200], " ".join(theirs).lower()
        pairs = [ours[at : at + 2] for at in range(max(1, len(ours) - 1))]
        alike.append(bool(ours) and fmean(pair in joined for pair in pairs) > 0.5)
    return fmean(alike)
