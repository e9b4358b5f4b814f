"""The metrics' options as widgets, made from the registry."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from .. import InputError
from ..api.runs.model import GeneralSettings
from ..core.launch import named_models
from ..core.metric import Metric
from ..core.options import Option, Value
from ..scorers.judge.metric import Judge
from ..scorers.judge.server import named_server
from ..scorers.overlap.bleu import Bleu
from ..scorers.registry import METRICS, configure
from .display import display
from .frame import switches
from .saved import saved
from .widgets import Field, bound, box, choose


@dataclass(frozen=True)
class Settings:
    """The metrics' settings: the user's saved `changed` ones, over an example's `presets`."""

    changed: dict[str, Value]
    presets: Mapping[str, Value] = field(default_factory=dict)

    @property
    def chosen(self) -> dict[str, Value]:
        """The presets and changes, without any saved choice that is no longer on offer."""
        given = {**self.presets, **self.changed}
        return {key: value for key, value in given.items() if _is_on_offer(key, value)}

    @property
    def values(self) -> dict[str, Value]:
        """The chosen settings. Where no model is chosen, the first one named at launch is used."""
        launched: dict[str, Value] = {
            f"{owner}.{kind.model_option()}": names[0]
            for owner, kind in METRICS.items()
            if (names := named_models(owner))
        }
        return launched | self.chosen

    def metrics(self) -> list[Metric]:
        """Return every metric but a judge that has a server, which only its own menu may ask."""
        every = configure("all", self.values)
        return [each for each in every if not (each.sends_text and named_server())]

    def judge(self) -> Judge:
        (judge,) = configure("judge", self.values)
        assert isinstance(judge, Judge)
        return judge


def general_settings() -> Settings:
    """Return the settings of Compare, Failure cases and the samples. A user's run has its own."""
    return Settings(saved(GeneralSettings).changed)


def checked_setting(key: str, given: object) -> Value:
    """Parse a setting. Raise InputError for a value not on offer, or KeyError for an unknown key."""
    owner, _, name = key.rpartition(".")
    option = METRICS[owner].options()[name]
    value = option.parse(key, given)
    if option.open_ended and value not in offered_choices(owner, name):
        raise InputError(f"This link asks for a model that this server does not offer ({key}).")
    return value


def _is_on_offer(key: str, value: Value) -> bool:
    try:
        checked_setting(key, value)
    except (InputError, KeyError):
        return False
    return True


def offered_choices(owner: str, name: str) -> dict[str, str]:
    """Return the values that a page may pick. No other path or hub name is taken from a browser."""
    kind = METRICS[owner]
    launched = named_models(owner) if name == kind.model_option() else []
    return {model: PurePath(model).name for model in launched} | kind.options()[name].choices


def bleu_of(metrics: list[Metric]) -> Bleu:
    return next(metric for metric in metrics if isinstance(metric, Bleu))


def metric_switches(settings: Settings, in_focus: str) -> None:
    """End a toolbar whose Settings menu has the metrics' options, and opens on `in_focus`."""
    switches(partial(_show_options, settings, in_focus), len(settings.changed))


def _show_options(settings: Settings, in_focus: str) -> None:
    shown = display()
    if shown.settings_opened_on != in_focus:
        shown.settings_opened_on = shown.settings_metric = in_focus
    having = [name for name, kind in METRICS.items() if kind.options()]
    owner = choose(
        "Metric", having, Field(shown, "settings_metric"),
        format_func=lambda name: METRICS[name].card.name,
    )  # fmt: skip
    for name in METRICS[owner].options():
        option_widget(settings, f"{owner}.{name}", f"option {owner}.{name}")
    st.button("Reset all settings", on_click=settings.changed.clear, disabled=not settings.changed)


def option_widget(settings: Settings, setting: str, key: str) -> None:
    """The widget for a setting such as "bleu.order"."""
    owner, _, name = setting.rpartition(".")
    option = replace(METRICS[owner].options()[name], choices=offered_choices(owner, name))
    value = settings.values.get(setting, option.default)
    if option.most_characters:
        store = Field(settings.changed, setting).set
        more = {"max_chars": option.most_characters, "help": option.help}
        box(st.text_area, option.label, key, value, store, **more)
    else:
        _widget(option, _bound(settings, setting, key, value))


def _bound(settings: Settings, setting: str, key: str, value: Value | None) -> dict[str, Any]:
    def store(new: Value) -> None:
        if new is not None:
            settings.changed[setting] = new

    return bound(key, value, store)


def _widget(option: Option, binding: dict[str, Any]) -> None:
    shared: dict[str, Any] = binding | {"help": option.help or None}
    if isinstance(option.default, bool):
        st.toggle(option.label, **shared)
    elif option.bounds:
        limits: list[Any] = list(map(type(option.default), option.bounds))
        st.number_input(option.label, *limits, **shared)
    else:
        st.selectbox(
            option.label, list(option.choices), format_func=option.choices.__getitem__, **shared
        )
