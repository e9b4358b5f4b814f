"""Asks about ratings that are far off their scale, before they can ruin a correlation."""

from functools import partial

from ...core.errors import AmbiguousInput, Setting
from ...human.judgments import Judgments, Verdicts
from ...human.off_scale import on_scale
from ..frame import end_page
from ..inputs.question import show_refusal
from ..state import latest
from .choices import human_choices


def without_slips(study: Judgments, verdicts: Verdicts) -> tuple[Judgments, Verdicts]:
    """Ends the page with the question, until it is answered."""
    if not study.off_scale:
        return study, verdicts
    dimension = verdicts.dimension
    if (kept := ask_about_slips(study, dimension)) is None:
        end_page()
    return kept, latest("verdicts on scale", (kept, dimension), partial(kept.on, dimension))


def ask_about_slips(study: Judgments, dimension: str) -> Judgments | None:
    """The study as the user's answer leaves it. None, with the question shown, until there is one."""

    def take(setting: Setting) -> None:
        human_choices().off_scale[_about(study)] = setting.value

    try:
        return as_answered(study, dimension)
    except AmbiguousInput as question:
        show_refusal("off scale", question, take)
        return None


def as_answered(study: Judgments, dimension: str) -> Judgments:
    """Raises the question if the user has not answered it."""
    inputs = study, dimension, human_choices().off_scale.get(_about(study))
    return latest("on scale", inputs, partial(on_scale, *inputs))


def _about(study: Judgments) -> str:
    return " ".join(study.off_scale.values())
