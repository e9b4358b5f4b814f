"""The metrics' options as widgets, made from the registry. One set of choices serves all pages."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import streamlit as st

from metrics.launch import named_models
from metrics.metric import Metric
from metrics.options import Option, Value
from metrics.overlap.bleu import Bleu
from metrics.registry import METRICS, configure

from .state import choose, kept

Presets = Mapping[str, Value]  # an example's settings, which hold until the user sets another

_QUICK_MODELS = {
    "auto": "Default",
    "bert-base-uncased": "BERT base",
    "roberta-large": "RoBERTa large (as in papers)",
}


def user_settings() -> dict[str, Value]:
    return kept("settings", dict)


def configured_metrics(presets: Presets | None = None) -> list[Metric]:
    return configure("all", _settings(presets))


def _settings(presets: Presets | None) -> dict[str, Value]:
    """The first model named at launch is the default; then come an example's, then the user's."""
    launched = {
        f"{owner}.{kind.model_option()}": names[0]
        for owner, kind in METRICS.items()
        if (names := named_models(owner))
    }
    return {**launched, **(presets or {}), **user_settings()}


def offered_choices(owner: str, name: str) -> dict[str, str]:
    """All that a page can pick, so that no path or hub name comes in from a browser."""
    kind = METRICS[owner]
    launched = named_models(owner) if name == kind.model_option() else []
    return {model: PurePath(model).name for model in launched} | kind.options()[name].choices


def bleu_of(metrics: list[Metric]) -> Bleu:
    return next(metric for metric in metrics if isinstance(metric, Bleu))


def settings_menu(presets: Presets | None = None, in_focus: str = "") -> None:
    """It opens on the metric `in_focus`: by default, the one that the corpus's views are about."""
    in_focus = in_focus or st.session_state.get("chosen focus metric", "")
    changed = user_settings()
    # Drawn only while open: a closed menu's widgets would report their old values as changes.
    menu = st.popover(
        f"Settings ({len(changed)})" if changed else "Settings",
        key="settings menu",
        on_change="rerun",
    )
    if not menu.open:
        return
    with menu:
        having = [name for name, kind in METRICS.items() if kind.options()]
        owner = choose(
            "Metric",
            having,
            f"settings metric after {in_focus}",
            in_focus,
            format_func=lambda name: METRICS[name].card.name,
            width=330,
        )
        for name, option in METRICS[owner].options().items():
            key = f"{owner}.{name}"
            _widget(
                key,
                replace(option, choices=offered_choices(owner, name)),
                _settings(presets).get(key, option.default),
            )
        st.button("Reset all settings", on_click=changed.clear, disabled=not changed)


def model_switch() -> None:
    """BERTScore's model, one click away."""
    current = _settings(None).get("bertscore.model", "auto")
    bound = _bound("bertscore.model", "quick model", current if current in _QUICK_MODELS else None)
    st.pills(
        "BERTScore's model", list(_QUICK_MODELS), format_func=_QUICK_MODELS.__getitem__,
        required=True, size="small", **bound,
    )  # fmt: skip


def _bound(setting: str, key: str, value: Value | None) -> dict[str, Any]:
    """The arguments that make a widget show `value` and store a change as the setting."""

    def store() -> None:
        # A browser can send the last value of a widget that has gone, which is no change.
        if st.session_state[key] not in (None, value):
            user_settings()[setting] = st.session_state[key]

    st.session_state[key] = value
    return {"key": key, "on_change": store}


def _widget(setting: str, option: Option, value: Value) -> None:
    shared: dict[str, Any] = _bound(setting, f"option {setting}", value) | {
        "help": option.help or None
    }
    if isinstance(option.default, bool):
        st.toggle(option.label, **shared)
    elif option.bounds:
        limits: list[Any] = list(map(type(option.default), option.bounds))
        st.number_input(option.label, *limits, **shared)
    else:
        st.selectbox(
            option.label, list(option.choices), format_func=option.choices.__getitem__, **shared
        )
