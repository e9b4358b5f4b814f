"""Widgets that show a field of a dataclass and write the user's change to it. They hold nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from .saved import workspace
from .state import of_this_tab

T = TypeVar("T")


@dataclass(frozen=True)
class Field:
    """An attribute of a dataclass, or an entry of a dict in one."""

    owner: Any
    name: str

    @property
    def key(self) -> str:
        return f"{type(self.owner).__name__}.{self.name}"

    def get(self) -> Any:
        owner = self.owner
        return owner.get(self.name) if isinstance(owner, dict) else getattr(owner, self.name)

    def set(self, value: Any) -> None:
        entries = self.owner if isinstance(self.owner, dict) else vars(self.owner)
        entries[self.name] = value


@dataclass
class _Callbacks:
    by_key: dict[str, Callable[[], None]] = field(default_factory=dict)


def _callback(key: str, take: Callable[[], None]) -> Callable[[], None]:
    """Notes a widget's callback, which must do nothing when called again without a change."""
    of_this_tab(_Callbacks).by_key[key] = take
    return take


def take_missed_changes() -> None:
    """A quick second click stops a run even inside a callback, and Streamlit never calls it again."""
    callbacks = of_this_tab(_Callbacks).by_key
    for key, take in list(callbacks.items()):
        if key not in st.session_state:  # its widget has gone
            callbacks.pop(key, None)
            continue
        try:
            take()
        except Exception:  # a stop is not one; a real fault must not return at every run
            callbacks.pop(key, None)
            raise


def bound(key: str, value: Any, store: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make any widget show `value`, and hand a new one to `store`."""

    def take() -> None:
        nonlocal value
        # A progress poll can carry the last value of a widget that has gone, which is no change.
        if (new := st.session_state[key]) != value:
            store(new)
            value = new

    st.session_state[key] = value
    return {"key": key, "on_change": _callback(key, take)}


def toggle(label: str, place: Field, **more: Any) -> bool:
    return st.toggle(label, **bound(place.key, place.get(), place.set), **more)


def choose(
    label: str, options: Sequence[T], place: Field, default: T | None = None, **more: Any
) -> T:
    """A menu that shows the user's choice while it is on offer, and otherwise `default`.

    Menus show users' text as it is, where pills and radio buttons would read it as Markdown.
    """
    shown = _on_offer(options, place.get(), default)
    return cast(T, st.selectbox(label, options, **bound(place.key, shown, place.set), **more))


def menu(
    label: str, key: str, titles: Mapping[Any, str], value: Any, on_pick: Callable[[Any], None],
    width: Any = 170, **more: Any,
) -> None:  # fmt: skip
    """Shows `value` by its title, and hands a new choice to `on_pick`."""
    values, options = list(titles), list(titles.values())

    def pick(title: str) -> None:
        if title in options:  # a browser that lags behind may send one that is no longer on offer
            on_pick(values[options.index(title)])

    more |= bound(key, titles.get(value, options[0]), pick)
    st.selectbox(label, options, width=width, **more)


def choose_several(label: str, options: Sequence[T], place: Field, **more: Any) -> list[T]:
    shown = [each for each in place.get() if each in options]
    if place.get() and not shown:
        shown = list(options[:1])
    return st.multiselect(label, options, **bound(place.key, shown, place.set), **more)


def choose_view(
    options: Sequence[T], place: Field, label: str = "View", as_pills: bool = False, **more: Any
) -> T:
    """A row of buttons, one of which is always on."""
    widget = st.pills if as_pills else st.segmented_control
    more.setdefault("label_visibility", "collapsed")
    more |= bound(place.key, _on_offer(options, place.get()), place.set)
    return cast(T, widget(label, options, required=True, **more))


def lazy_tabs(titles: list[str], place: Field) -> tuple[str, Any]:
    """The open tab's title and container. Only that tab is drawn."""
    tabs = st.tabs(titles, **bound(place.key, _on_offer(titles, place.get()), place.set))
    return next((title, tab) for title, tab in zip(titles, tabs, strict=True) if tab.open)


def expander(title: str, place: Field) -> DeltaGenerator:
    """A section that opens at a click, and stays open even if a run leaves it out."""
    return st.expander(title, type="compact", **bound(place.key, place.get(), place.set))


def fold(title: str, place: Field) -> DeltaGenerator | None:
    """An expander that is returned only while it is open, so that nothing is drawn unseen."""
    section = expander(title, place)
    return section if place.get() else None


def _on_offer(options: Sequence[T], *wishes: Any) -> T:
    return next((each for each in wishes if each is not None and each in options), options[0])


@dataclass
class _Boxes:
    shown: dict[str, Any] = field(default_factory=dict)  # what each holds, by its key


def box(
    widget: Callable[..., Any], label: str, key: str, value: T, store: Callable[[T], object],
    **more: Any,
) -> T:  # fmt: skip
    """A box to type in. It is told its value only when that changed elsewhere, so keys are not lost."""
    shown, key = of_this_tab(_Boxes).shown, f"{key} {workspace().era}"

    def take(typed: T) -> None:
        if typed != shown.get(key):  # as in `bound`
            store(typed)
            shown[key] = typed

    if key in st.session_state and shown.get(key, value) != value:
        st.session_state[key] = value
    else:
        more["value"] = value
    shown[key] = value
    on_change = _callback(key, lambda: take(st.session_state[key]))
    typed = widget(label, key=key, on_change=on_change, **more)
    if typed != value:  # a server that has just started has no callback to call
        take(typed)
        st.rerun()
    return value


def text_box(label: str, place: Field, **more: Any) -> str:
    return str(box(st.text_input, label, place.key, place.get(), place.set, **more))


def number_box(label: str, place: Field, low: int, high: int, **more: Any) -> int:
    value = max(low, min(high, int(place.get())))
    more |= {"min_value": low, "max_value": high}
    return box(st.number_input, label, place.key, value, place.set, **more)
