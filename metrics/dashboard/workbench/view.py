"""What the user has chosen to see of a corpus. Widgets edit it, and do not hold it."""

from collections.abc import Callable, Mapping
from typing import Any

from .. import widgets
from ..corpus_view import CorpusView
from ..loaded_corpus import loaded


def view() -> CorpusView:
    return loaded().view


def change(**fields: Any) -> None:
    loaded().change_view(**fields)


def menu(
    label: str, titles: Mapping[Any, str], value: Any, on_pick: Callable[[Any], None], **more: Any
) -> None:
    """Shows `value` among the titles, and hands a new choice to `on_pick`."""
    key = f"view {label} {hash(tuple(titles.values()))}"  # or a browser could send a title that has gone
    widgets.menu(label, key, titles, value, on_pick, **{"width": "stretch"} | more)


def bound(field: str, value: Any, **also: Any) -> dict[str, Any]:
    """The arguments that make a widget show `value` and write a new one to this field."""

    def store(new: Any) -> None:
        change(**{field: tuple(new) if isinstance(new, list) else new}, **also)

    return widgets.bound(f"view {field}", value, store)
