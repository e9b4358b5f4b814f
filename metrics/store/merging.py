"""Applies one writer's change to a document that others may have changed meanwhile."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from ..core.read_spec import FileSpec
from .files import FileSet


def merged(before: Any, after: Any, current: Any) -> Any:
    """`current`, with the change that led from `before` to `after`. None of them is altered.

    Dataclasses merge by field, dicts by key, and lists and sets by item. Anything else, a tuple
    too, is one value, and the later change to it wins.
    """
    if after == before:
        return current
    if current == before or not type(before) is type(after) is type(current):
        return after
    if isinstance(current, FileSet):
        return _merged_file_sets(before, after, current)
    if is_dataclass(after):
        return _merged_fields(before, after, current)
    if isinstance(current, dict):
        kept = {key: value for key, value in current.items() if key in after or key not in before}
        return kept | {
            key: merged(before.get(key, _blank(value)), value, current.get(key, value))
            for key, value in after.items()
            if key not in before or value != before[key]
        }
    if isinstance(current, set):
        return current - (before - after) | (after - before)
    if isinstance(current, list):
        kept_items = [item for item in current if item in after or item not in before]
        return kept_items + [item for item in after if item not in before and item not in current]
    return after


def update(target: Any, source: Any) -> Any:
    """Makes `target` equal to `source`, in place where it can, and returns it.

    A widget's callback holds on to a part of a document, which must thus stay the same object.
    """
    if target == source:
        return target
    if type(target) is not type(source):
        return source
    if isinstance(target, list):
        target[:] = source
    elif isinstance(target, set):
        target.clear()
        target.update(source)
    elif isinstance(target, dict):
        entries = {key: update(target.get(key), value) for key, value in source.items()}
        target.clear()
        target.update(entries)
    elif is_dataclass(target) and not vars(type(target))["__dataclass_params__"].frozen:
        for name, value in vars(source).items():
            setattr(target, name, update(getattr(target, name), value))
    else:
        return source
    return target


def _merged_fields(before: Any, after: Any, current: Any) -> Any:
    changes = {
        field.name: merged(*(getattr(each, field.name) for each in (before, after, current)))
        for field in fields(current)
    }
    return replace(current, **changes)


def _merged_file_sets(before: FileSet, after: FileSet, current: FileSet) -> FileSet:
    """If both changed the files, this change becomes one more step to undo after the other's."""
    result: FileSet = _merged_fields(before, after, current)
    if before.files in (after.files, current.files):
        return result
    result.files, result.history = current.files, current.history
    files = {f.name: f for f in current.files if f in after.files or f not in before.files}
    added = []
    for file in after.files:
        if file in before.files:
            continue
        if before.named(file.name) or after.is_pasted:
            files[file.name] = file
        else:
            added.append(file)
    in_order = dict.fromkeys([*(file.name for file in current.files), *files])
    result.change_to(tuple(files[name] for name in in_order if name in files), "the last change")
    result.add(*added)
    return result


def _blank(value: Any) -> Any:
    """What an entry of a dict was before it had a value, so that two first values merge too."""
    return type(value)() if isinstance(value, dict | FileSpec) else object()
