"""Finds the records wherever they lie in a JSON file.

A path leads to them: "run.cases" is one list, and in "*.turns" or "results.*" the star is each
member of a list or an object. The path "." is the file itself.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any

from ...core.errors import InputError
from .. import names
from ..names import role_by_name
from ..table import Role
from .json_document import is_record_list, records_in

ROOT = "."

_MEMBERS_SEARCHED = 30
_DEEPEST = 5
_MOST_STRAYS = 2  # settings, and then totals that were written first
_RECORD_LISTS = set(
    "results items data samples records predictions outputs cases rows test".split()
)

Record = dict[str, Any]
Group = tuple[str, Record, list[Record]]  # its key, the fields around it, and its records


def record_paths(name: str, root: Any) -> list[str]:
    """The paths that lead to records, the likeliest first."""
    # By path: whether it has several records, their rank, whether it is the root, and their count.
    ranks: dict[str, tuple[bool, float, bool, int]] = {ROOT: (False, 0, True, 0)}
    for path in dict.fromkeys(_paths(root, ())):
        groups = _groups(name, root, path)
        rank = _rank(groups[0][2][0], path) if groups else 0
        count = sum(len(records) for *_, records in groups)
        if not path and rank >= 2:  # the file's own rows hold the outputs
            return [ROOT]
        # Lists beside "results" hold examples or totals, and are not more of the same.
        is_mixed = any(key in _RECORD_LISTS for key, *_ in groups) and not _are_systems(groups)
        if not path or (rank and not is_mixed and ("*" not in path or count > len(groups))):
            ranks[".".join(path) or ROOT] = count > 1, rank, not path, count
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def records_at(name: str, root: Any, path: str) -> list[Record]:
    """The records at a path, each with fields that say which group it came from."""
    keys = tuple(path.split("."))
    groups = _groups(name, root, keys)
    if "*" not in keys or not groups:
        return [record for *_, records in groups for record in records]
    _, around, (first, *_) = groups[0]
    own, outer = ({role_by_name(key) for key in each} for each in (first, around))
    if Role.SYSTEM in outer:
        labels = []
    elif _are_systems(groups):
        labels = ["system"]
    elif outer & {Role.SOURCE, Role.REFERENCE} and not own & {Role.SOURCE, Role.REFERENCE}:
        labels = [] if Role.ID in outer else ["id"]  # several outputs for one question
    else:
        labels = ["dialogue_id", "turn_id"]
    rows = []
    for key, around, records in groups:
        for turn, record in enumerate(records, 1):
            added = dict(zip(labels, (key, turn), strict=False))
            if "turn_id" in added and Role.ID in outer:
                del added["dialogue_id"]
            if Role.ID in own:
                added.pop("turn_id", None)
            rows.append(added | around | record)
    return rows


def _paths(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The path of each object and list of records, as far as the first members show."""
    if len(path) > _DEEPEST or not (isinstance(value, dict) or is_record_list(value)):
        return
    yield path
    if isinstance(value, list):
        yield from islice(_paths(value[0], (*path, "*")), 1, None)
        return
    searched = dict(islice(value.items(), _MEMBERS_SEARCHED))
    if path:  # the items of a record's references are no records
        searched = {k: v for k, v in searched.items() if not names.may_name_references(k)}
    if len(value) <= _MEMBERS_SEARCHED:
        for key, member in searched.items():
            yield from _paths(member, (*path, key))
    if "*" not in path:  # past a star, members are a record's fields and not more of one thing
        for member in searched.values():
            yield from _paths(member, (*path, "*"))


def _groups(name: str, root: Any, path: tuple[str, ...]) -> list[Group]:
    """The lists of records at a path. One that is unlike the longest, such as settings, is left out."""
    nodes: list[tuple[str, Record, Any]] = [("", {}, root)]
    for key in path:
        nodes = [child for node in nodes for child in _children(*node, key)]
    groups = []
    for label, around, value in nodes:
        with suppress(InputError):
            records = records_in(name, value) if isinstance(value, dict) else value
            if is_record_list(records) and (not path or records[0] is not value):
                groups.append((label, around, [each for each in records if isinstance(each, dict)]))
    usual = set(max((records for *_, records in groups), key=len, default=[{}])[0])
    return [group for group in groups if 2 * len(usual.intersection(group[2][0])) >= len(usual)]


def _children(
    label: str, around: Record, value: Any, key: str
) -> Iterator[tuple[str, Record, Any]]:
    if key == "*" and isinstance(value, dict | list):
        for own, member in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield f"{label}/{own}" if label else str(own), around, member
    elif isinstance(value, dict) and key in value:
        fields = {k: v for k, v in value.items() if k != key and not is_record_list(v)}
        yield label, around | fields if label else {}, value[key]


def _rank(record: Record, path: tuple[str, ...]) -> float:
    """2 for a record with an output, and 1 more with a reference. 0.5 for any other with prose."""
    # Several records under "outputs" are rows of their own, and not this one's output.
    keys = [key for key, value in record.items() if not (is_record_list(value) and value[1:])]
    is_under_outputs = bool(path) and names.may_name_outputs(path[-1])
    has_output = any(map(names.may_name_outputs, keys)) or (
        is_under_outputs and any(map(names.names_text, keys))
    )
    values = [*record.values()]
    values += [inner for each in values if isinstance(each, dict) for inner in each.values()]
    has_prose = any(isinstance(each, str) and " " in each for each in values)
    has_reference = any(map(names.may_name_references, record))
    if has_output or has_reference:
        return 2 * has_output + has_reference
    return 0.5 if has_prose else 0


def _are_systems(groups: list[Group]) -> bool:
    """Whether the groups answer the same questions, and are not dialogues or parts of a test set."""
    keys = [key for key, *_ in groups]
    if keys[0] == "1" or len(groups) < 2:
        return False
    if all(map(names.names_a_system, keys)):
        return True
    first, second = (records for *_, records in groups[:2])
    texts = [k for k in first[0] if role_by_name(k) == Role.SOURCE or names.may_name_references(k)]
    if not texts:
        return not names.are_numbered(keys)
    ours, theirs = ({str([r.get(key) for key in texts]) for r in each} for each in (first, second))
    return 2 * len(ours & theirs) > max(len(ours), len(theirs))


def stray_ends(records: list[Any]) -> set[int]:
    """The places of any records of settings or totals at the start and the end of a file."""
    if len(records) < 3 or not isinstance(usual := records[len(records) // 2], dict):
        return set()
    texts = {key for key in usual if names.may_name_outputs(key) or names.may_name_references(key)}
    ids_and_sources = {key for key in usual if role_by_name(key) in (Role.ID, Role.SOURCE)}
    segment_keys = texts | ids_and_sources if texts else set(usual)

    def is_stray(at: int) -> bool:
        return isinstance(records[at], dict) and segment_keys.isdisjoint(records[at])

    places = range(len(records))
    return {*takewhile(is_stray, places[:_MOST_STRAYS]), *filter(is_stray, places[-1:])}
