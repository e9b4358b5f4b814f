"""Guesses whether a table has a row for each system, or for each sample of a question."""

from ..core import limits
from ..wording import quoted
from .names import names_documents, names_samples
from .table import Column, Role, Table

Roles = dict[str, Role]


def distinct_rows(columns: list[Column]) -> int:
    """How many different rows these columns hold between them."""
    first = columns[0].texts if columns else []
    count = len(set(first))
    if len(columns) < 2 or count == len(first):  # the others can tell no more rows apart
        return count
    return len(set(zip(*(column.texts for column in columns), strict=True)))


def repeat_roles(table: Table, roles: Roles, guessed: list[Column]) -> Roles:
    """Changes to the roles of the `guessed` columns that name samples or documents.

    "sample" numbers a question's samples if the same question comes with several of its values.
    "doc_id" is a tag, and not the id, if it is the only id and several sources share a value.
    """

    def having(*wanted: Role) -> list[Column]:
        return [column for column in table.columns if roles[column.name] in wanted]

    systems, texts = having(Role.SYSTEM), having(Role.SOURCE, Role.REFERENCE)
    for column in guessed:
        if not names_samples(column.name) or column in having(Role.OUTPUT, Role.SYSTEM) + texts:
            continue
        ids = [each for each in having(Role.ID) if each is not column]
        numbers_its_rows = bool(ids) and distinct_rows([*ids, *systems]) == len(table)
        question = [*(texts if numbers_its_rows or not ids else ids), *systems]
        # Each number must come for most questions, or it is the questions' own.
        is_repeated = 1 < distinct_rows([column]) <= len(table) / 2
        if question and is_repeated and 1.5 * distinct_rows(question) <= len(table):
            if distinct_rows([*question, column]) > max(distinct_rows(question), 0.9 * len(table)):
                unused = {each.name: Role.IGNORE for each in ids if numbers_its_rows}
                return unused | {column.name: Role.SAMPLE}
    ids = having(Role.ID)
    if len(ids) == 1 and ids[0] in guessed and names_documents(ids[0].name):
        if distinct_rows(ids) < distinct_rows(having(Role.SOURCE)):
            return {ids[0].name: Role.TAG}
    return {}


def long_form_roles(
    table: Table, roles: Roles, guessed: list[Column], is_whole: bool = True
) -> tuple[Roles, list[str]]:
    """Changes to the roles of the `guessed` columns, and what to tell the user of them.

    The first rows of a table, unlike the whole, need not have each segment for every system.
    """

    def having(role: Role) -> list[Column]:
        return [column for column in table.columns if roles[column.name] == role]

    if len(having(Role.OUTPUT)) != 1 or (having(Role.SAMPLE) and having(Role.SYSTEM)):
        return {}, []
    ids, systems = having(Role.ID), having(Role.SYSTEM)
    numbers_its_rows = bool(ids) and distinct_rows(ids) == len(table)
    if systems and not (numbers_its_rows and distinct_rows(systems) > 1):
        return {}, []
    texts = having(Role.SOURCE) + having(Role.REFERENCE) + having(Role.SAMPLE)
    segments = distinct_rows(texts)
    without_ids = {each.name: Role.IGNORE for each in ids if numbers_its_rows and each in guessed}
    if systems:
        if 0 < segments < len(table) and without_ids:
            return without_ids, [
                f"{table.name}: each row has its own id, so rows were matched by text."
            ]
        if systems[0] in guessed and segments == len(table):  # such as the model of a car
            return {systems[0].name: Role.TAG}, []
        return {}, []
    for column in guessed if 1 < segments < len(table) else ():
        if roles[column.name] in (Role.TAG, Role.NUMBER):
            runs = distinct_rows([column])
            is_grid = runs <= limits.SYSTEMS and (runs * segments == len(table) or not is_whole)
            if is_grid and distinct_rows([*texts, column]) == len(table):
                note = (
                    f"{table.name} has each segment once for each {quoted(column.title)}, "
                    "so that column names the systems."
                )
                return without_ids | {column.name: Role.SYSTEM}, [note]
    return {}, []
