"""The roles of a record's nested fields, from the keys that lead to them."""

from .. import names
from ..formats.records import EVERY_ITEM
from ..names import role_by_name
from ..table import Column, Role
from .contents import Kind
from .draft import Draft

_BY_SYSTEM = {
    "outputs",
    "predictions",
    "candidates",
    "hypotheses",
    "systems",
    "models",
    "responses",
}
_REPLIES = {"choices", "result", "results", "resps", "message", "body"} | names.REPLY


def guess_nested_roles(draft: Draft) -> None:
    """A role for each field inside an object. The object itself is never scored unasked."""
    columns = draft.table.columns
    nested = [each for each in draft.open_columns if each.is_object or each.path[1:]]
    draft.give(Role.IGNORE, *nested)
    named = {role_by_name(each.name) for each in columns if not each.path[1:]}
    groups: dict[str, list[Column]] = {}
    for column in nested:
        if not column.is_object:
            groups.setdefault(column.path[0], []).append(column)
    if _answers_are_objects(draft, groups):
        return
    for parent, fields in groups.items():
        role = _role_of_parent(parent, named)
        if names.names_options(parent) and not any(each.path[2:] for each in fields):
            draft.give(Role.OPTIONS, *(each for each in fields if each.path[1] != "label"))
        elif role in (Role.OUTPUT, Role.REFERENCE):
            draft.give(role, *_texts_among(draft, parent, fields, role))
        elif role == Role.RATING and any(names.names_a_metric(each.name) for each in fields):
            # Beside "bleu" in {"scores": …}, a field is a metric's too, unless its name says not.
            for column in (each for each in fields if len(each.path) == 2):
                draft.give(role if names.names_a_rating(column.name) else Role.NUMBER, column)
        elif role:
            draft.give(role, *(each for each in fields if len(each.path) == 2))
    # What no plain field holds may lie deeper, as in {"doc": {"target": …}}.
    has_own_text = any(
        draft.kind(each) == Kind.TEXT and not role_by_name(each.name) for each in draft.open_columns
    )
    spare = [
        c for c in nested if not c.is_object and _is_first(c) and draft.roles[c] == Role.IGNORE
    ]
    for role in (Role.REFERENCE, Role.OUTPUT, Role.SOURCE, Role.FINISH):
        is_lacking = role not in named and not draft.having(role)
        if is_lacking and not (has_own_text and role in (Role.REFERENCE, Role.OUTPUT)):
            found = [each for each in spare if _role_of_path(each, columns) == role]
            # One object for each system: {"small": {"output": …}, "large": {"output": …}}
            twins = [c for c in found if role == Role.OUTPUT and c.path[1:] == found[0].path[1:]]
            draft.give(role, *(twins or found[:1]))
    # A nested field that the user named replaces the outputs that were guessed or laid out.
    if any(each.path[2:] and role == Role.OUTPUT for each, role in draft.chosen.items()):
        draft.give(Role.IGNORE, *draft.having(Role.OUTPUT))


def _role_of_path(column: Column, columns: list[Column]) -> Role | None:
    """A nested field's role by its last key or, if that is just "text", by an earlier key.

    The first of a list's several items gets none, since it would stand for them all.
    """
    *parents, last = column.path
    if not names.names_text(last) or role_by_name(last):
        return role_by_name(last)
    has_more = any(EVERY_ITEM in c.path and c.path[:2] == column.path[:2] for c in columns)
    return None if has_more else next(filter(None, map(role_by_name, parents)), None)


def _role_of_parent(parent: str, named: set[Role | None]) -> Role | None:
    role = role_by_name(parent)
    if role is None and Role.REFERENCE not in named and names.may_name_references(parent):
        return Role.REFERENCE
    if role is None and Role.OUTPUT not in named and parent.lower() in _REPLIES | _BY_SYSTEM:
        return Role.OUTPUT
    return Role.OUTPUT if role == Role.SYSTEM else role


def _texts_among(draft: Draft, parent: str, fields: list[Column], role: Role) -> list[Column]:
    """Of the fields under "output" or "references", those that hold the text itself."""
    if role == Role.REFERENCE and any(EVERY_ITEM in each.path for each in fields):
        fields = [each for each in fields if EVERY_ITEM in each.path]
    elif role == Role.OUTPUT:
        fields = list(filter(_is_first, fields))
    keyed = [each for each in fields if names.names_text(each.path[-1])]
    direct = [each for each in fields if len(each.path) == 2]
    if not keyed or (parent.lower() in _BY_SYSTEM and set(keyed).isdisjoint(direct)):
        is_named = role_by_name(parent) or parent.lower() in _BY_SYSTEM
        return [each for each in direct if is_named or each.path[1].isdigit()] + keyed
    worded = [each for each in keyed if draft.kind(each) != Kind.NUMBER] or keyed
    if role == Role.OUTPUT and parent.lower() in _BY_SYSTEM:  # {"answer": …, "context": …}
        others = [each for each in direct if names.names_a_system(each.path[1])]
        return worded + others
    return worded if role == Role.REFERENCE else worded[:1]


def _is_first(column: Column) -> bool:
    """Whether its path takes only the first item of each list."""
    keys = column.path[2:] if column.path[0].lower() in _BY_SYSTEM else column.path[1:]
    return {"1", "2"}.isdisjoint(keys) and EVERY_ITEM not in column.path


def _answers_are_objects(draft: Draft, groups: dict[str, list[Column]]) -> bool:
    """Whether an output is an object like its reference, so that its keys are not systems."""
    keys: dict[Role | None, set[str]] = {Role.REFERENCE: set(), Role.OUTPUT: set()}
    for parent, fields in groups.items():
        # A field that is itself JSON text is a whole answer.
        own = {each.path[1] for each in fields if not "".join(each.sample(1)).startswith("{")}
        own = {key for key in own if not names.names_text(key)} - {"0", "1", "2", EVERY_ITEM}
        keys.setdefault(role_by_name(parent), set()).update(own)
    flat = [each for each in draft.open_columns if role_by_name(each.name) == Role.REFERENCE]
    written = [text for each in flat for text in each.sample(1) if text.startswith("{")]
    in_texts = any(f'"{key}"' in text for key in keys[Role.OUTPUT] for text in written)
    return in_texts or bool(keys[Role.REFERENCE] & keys[Role.OUTPUT])
