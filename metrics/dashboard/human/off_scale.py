"""Asks about ratings that are far off their scale, before they can ruin a correlation."""

from functools import partial

from ...core.errors import Question, Setting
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
    answers, about, dimension = (
        human_choices().off_scale,
        " ".join(study.off_scale.values()),
        verdicts.dimension,
    )

    def take(setting: Setting) -> None:
        answers[about] = setting.value

    inputs = study, dimension, answers.get(about)
    try:
        study = latest("on scale", inputs, partial(on_scale, *inputs))
    except Question as question:
        show_refusal("off scale", question, take)
        end_page()
    return study, latest("verdicts on scale", (study, dimension), partial(study.on, dimension))
