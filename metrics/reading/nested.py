"""Guesses the roles of a record's nested fields, from the keys that lead to them."""

from . import names
from .formats.records import EVERY_ITEM
from .names import may_name_references, role_by_name, words_of
from .numbers import are_numbers
from .table import Column, Role, Table

_BY_SYSTEM = {"outputs", "predictions", "candidates", "hypotheses", "systems", "models"}
_MORE_TEXT_KEYS = {"raw", "value", "aliases"}
_ANSWERS = {"choices", "result", "results", "resps", "responses", "message", "body"} | names.REPLY


def nested_roles(table: Table) -> dict[str, Role]:
    """A role for each object, which is never scored unasked, and for each field inside one."""
    roles = {each.name: Role.IGNORE for each in table.columns if each.is_object or each.path[1:]}
    groups: dict[str, list[Column]] = {}
    for column in table.columns:
        if column.path[1:] and not column.is_object:
            groups.setdefault(column.path[0], []).append(column)
    flat = [each for each in table.columns if each.name not in roles]
    named = {role_by_name(each.name) for each in flat} | set(map(role_by_name, groups))
    is_structured = _has_structured_answers(groups, flat)
    for parent, fields in groups.items():
        role = _role_of_parent(parent, named)
        if role in (Role.OUTPUT, Role.REFERENCE):
            fields = [] if is_structured else _texts(parent, fields, role)
        elif role != Role.IGNORE:
            fields = [each for each in fields if len(each.path) == 2]
        roles |= {each.name: role for each in fields}
    leaves = [each for fields in groups.values() for each in fields if _is_first(each)]
    for role in (Role.REFERENCE, Role.OUTPUT, Role.SOURCE, Role.FINISH):
        if role not in named and role not in roles.values() and not is_structured:
            found = [each for each in leaves if role_by_name(each.path[-1]) == role]
            if role in (Role.REFERENCE, Role.OUTPUT) and any(map(_may_be_a_text, flat)):
                continue
            roles |= {each.name: role for each in found[:1] if roles[each.name] == Role.IGNORE}
    return roles


def _may_be_a_text(column: Column) -> bool:
    return role_by_name(column.name) is None and any(" " in text for text in column.sample(20))


def _role_of_parent(parent: str, named: set[Role | None]) -> Role:
    role = role_by_name(parent)
    if role is None and Role.REFERENCE not in named and may_name_references(parent):
        return Role.REFERENCE
    if role is None and Role.OUTPUT not in named and parent.lower() in _ANSWERS:
        return Role.OUTPUT
    return Role.OUTPUT if role == Role.SYSTEM else role or Role.IGNORE


def _texts(parent: str, fields: list[Column], role: Role) -> list[Column]:
    """Of the fields under "output" or "references", those that hold the text itself."""
    if role == Role.REFERENCE and any(EVERY_ITEM in each.path for each in fields):
        fields = [each for each in fields if EVERY_ITEM in each.path]
    elif role == Role.OUTPUT:
        fields = list(filter(_is_first, fields))
    keyed = [each for each in fields if _is_text_key(each.path[-1])]
    direct = [each for each in fields if len(each.path) == 2]
    if parent.lower() in _BY_SYSTEM or not keyed:
        is_named = role_by_name(parent) is not None or all(c.path[1].isdigit() for c in direct)
        return (direct if is_named else []) + [each for each in keyed if each not in direct]
    worded = [each for each in keyed if not are_numbers(each.sample())] or keyed
    return worded if role == Role.REFERENCE else worded[:1]


def _is_text_key(key: str) -> bool:
    words = set(words_of(key))
    return (
        bool(words) and words <= names.CONTENT | names.PREDICTED | names.GENERATED | _MORE_TEXT_KEYS
    )


def _is_first(column: Column) -> bool:
    """Whether its path takes only the first item of each list."""
    later = {"1", "2", EVERY_ITEM}
    keys = column.path[2:] if column.path[0].lower() in _BY_SYSTEM else column.path[1:]
    return later.isdisjoint(keys) and EVERY_ITEM not in column.path


def _has_structured_answers(groups: dict[str, list[Column]], flat: list[Column]) -> bool:
    """Whether an output is an object like its reference, so that its keys are not systems."""
    keys: dict[Role | None, set[str]] = {Role.REFERENCE: set(), Role.OUTPUT: set()}
    for parent, fields in groups.items():
        own = {each.path[1] for each in fields if not _is_text_key(each.path[1])}
        keys.setdefault(role_by_name(parent), set()).update(own - {"0", "1", "2", EVERY_ITEM})
    written = [c.sample(1) for c in flat if role_by_name(c.name) == Role.REFERENCE]
    texts = [text for sample in written for text in sample if text.startswith("{")]
    in_texts = any(f'"{key}"' in text for key in keys[Role.OUTPUT] for text in texts)
    return in_texts or bool(keys[Role.REFERENCE] & keys[Role.OUTPUT])
