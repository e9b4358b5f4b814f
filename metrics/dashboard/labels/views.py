"""The answer, and a tab for each way of looking behind it."""

import json
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from ...core.wording import counted, quoted
from ...evaluation.bootstrap import MOST_RESAMPLES, Bootstrap
from ...labels import examples
from ...labels.evaluation import Evaluation, evaluate
from ...labels.model import Labelling, Task
from ...labels.spans import Outcome
from ...labels.tagging import Tagging
from ...labels.views import markup as markup
from ...labels.views import sheets as sheets
from ...labels.views.charts import MOST_POINTS, curve_charts, numbers_chart
from ...labels.views.verdict import WHY_ACCURACY_FLATTERS, verdict
from ..components import panel
from ..frame import notes, row, say, x100
from ..jobs import result_of
from ..tables import export_menu, show_chart, show_sheet
from ..widgets import choose, lazy_tabs, number_box
from .choices import label_choice

_MOST_EXAMPLES = 200
_SENTENCES_A_PAGE = 15


def show_interval_settings() -> None:
    number_box(
        "Bootstrap resamples", label_choice("resamples"), 0, MOST_RESAMPLES, step=500,
        help="0 leaves the intervals out.",
    )  # fmt: skip
    number_box("Seed", label_choice("seed"), 0, 10**9)


def chosen_bootstrap() -> Bootstrap:
    return Bootstrap(label_choice("resamples").get(), label_choice("seed").get())


def show_results(
    labelling: Labelling, bootstrap: Bootstrap, tagging: Tagging | None = None
) -> None:
    evaluation = result_of(
        "labels", (labelling, bootstrap), partial(evaluate, labelling, bootstrap)
    )
    if evaluation is None:
        return
    with st.container():
        say("warning", *evaluation.warnings)
    say("answer", *verdict(evaluation, x100()))
    panel(markup.summary_html(evaluation, x100()), "labels summary", table_height="16rem")
    views: dict[str, Callable[[Evaluation], None]] = {}
    if tagging:
        views["Word pieces"] = lambda _: show_pieces(tagging)
    if labelling.task == Task.NUMBERS:
        views["Predicted against gold"] = _show_numbers
    else:
        views |= {"Marked spans": _show_spans} if evaluation.has_spans else {}
        views |= {"Confusion": _show_confusion, "Scores by label": _show_labels}
    if any(system.curves for system in evaluation.systems.values()):
        views["ROC and precision-recall"] = _show_curves
    note_side, menu_side = st.columns([3, 1], vertical_alignment="center")
    with note_side:
        notes(sheets.method_note(evaluation), *evaluation.notes[:1])
    with menu_side, st.container(horizontal=True, horizontal_alignment="right"):
        if len(evaluation.notes) > 1:
            with st.popover(f"All {len(evaluation.notes)} notes"):
                notes(*evaluation.notes)
        export_menu(partial(sheets.summary_sheet, evaluation), "label-scores", "Export scores")
    title, tab = lazy_tabs(list(views), label_choice("tagger_view" if tagging else "view"))
    with tab:
        views[title](evaluation)


def show_pieces(tagging: Tagging) -> None:
    with row():
        export_menu(partial(sheets.tagged_sheet, tagging), "tagged-words", "Export tags")
        shown = _page_of(range(len(tagging.sentences)), "pieces")
        st.caption(
            "The model sees word pieces. A word takes its first piece's tag; point at a piece for "
            "its own tag and probability."
        )
    panel(markup.pieces_html(tagging, shown), "labels pieces")


def _system(evaluation: Evaluation) -> str:
    names = list(evaluation.systems)
    if len(names) == 1:
        return names[0]
    return choose("System", names, label_choice("system"), label_visibility="collapsed", width=200)


def _page_of(sentences: Sequence[int], key: str) -> Sequence[int]:
    if len(sentences) <= _SENTENCES_A_PAGE:
        return sentences
    total = len(sentences)
    first = choose(
        "Page", range(0, total, _SENTENCES_A_PAGE), label_choice(f"{key}_page"), width=190,
        format_func=lambda at: f"{at + 1:,} to {min(at + _SENTENCES_A_PAGE, total):,} of {total:,}",
        label_visibility="collapsed",
    )  # fmt: skip
    return sentences[first : first + _SENTENCES_A_PAGE]


def _show_spans(evaluation: Evaluation) -> None:
    labelling = evaluation.labelling
    filters = {"Sentences with an error": set(Outcome) - {Outcome.RIGHT}, "All sentences": set()}
    filters |= {f"Only: {each}": {each} for each in Outcome if each != Outcome.RIGHT}
    with row():
        name = _system(evaluation)
        if (spans := evaluation.systems[name].spans) is None:
            notes("Neither this system nor the gold tags mark a span.")
            return
        wanted = filters[
            choose(
                "Sentences",
                list(filters),
                label_choice("sentence_filter"),
                label_visibility="collapsed",
                width=220,
            )
        ]
        units = (
            examples.sentences_with(labelling, spans, wanted)
            if wanted
            else range(len(labelling.lengths))
        )
        shown, tally = _page_of(units, "spans"), spans.tally
        fates = ", ".join(f"{tally[each]:,} {each}" for each in Outcome if each != Outcome.SPURIOUS)
        st.caption(f"Gold spans: {fates}. Spurious predictions: {tally[Outcome.SPURIOUS]:,}.")
    if shown:
        panel(markup.spans_html(labelling, name, spans, shown), "labels spans")
    else:
        notes("No sentence has such an error.")
    notes(WHY_ACCURACY_FLATTERS)


def _show_confusion(evaluation: Evaluation) -> None:
    labelling = evaluation.labelling
    matrix_side, example_side = st.columns([11, 9], gap="medium")
    with example_side:
        menus = row()
    with menus:
        name = _system(evaluation)
    scores = evaluation.systems[name].classes
    assert scores
    cell = label_choice("cell")
    pair = cell.get()
    pair = pair if scores.confusion[pair] else examples.commonest_confusion(scores.confusion)
    items = examples.items_with(labelling, name, pair)
    with matrix_side:
        panel(
            markup.confusion_html(scores, pair), "labels confusion",
            lambda picked: cell.set(tuple(json.loads(picked))), table_height="30rem",
        )  # fmt: skip
        most = markup.MOST_LABELS_DRAWN
        cut = (
            f" These are the commonest {most} of {len(scores.labels):,} labels; the export has all."
        )
        notes(
            "Click a cell to list its examples. Shades are shares of a gold row."
            + (cut if len(scores.labels) > most else "")
        )
    with menus:
        export_menu(partial(sheets.confusion_sheet, scores), "confusion", "Export counts")
        export_menu(
            partial(sheets.examples_sheet, labelling, name, items), "examples", "Export examples"
        )
    with example_side:
        first = (
            f", of which the first {_MOST_EXAMPLES} are shown"
            if len(items) > _MOST_EXAMPLES
            else ""
        )
        say(
            "info",
            f"Gold {quoted(pair[0])}, predicted {quoted(pair[1])}: {counted(len(items), labelling.item_noun)}{first}.",
        )
        panel(markup.examples_html(labelling, items[:_MOST_EXAMPLES]), "labels examples")


def _show_labels(evaluation: Evaluation) -> None:
    menus = row()
    with menus:
        name = _system(evaluation)
    details = sheets.detail_sheets(evaluation, [name])
    for sheet, column in zip(details, st.columns(len(details)), strict=True):
        with menus:
            label = f"Export {sheet.title.removeprefix('Scores ')}"
            export_menu(lambda sheet=sheet: sheet, sheet.title.lower().replace(" ", "-"), label)  # type: ignore[misc]
        with column:
            show_sheet(sheet, f"labels {sheet.title}", cell_padding=".24rem .4rem")
    notes(
        *evaluation.systems[name].notes,
        "The micro mean pools all cases, the macro mean weighs the labels alike, and the weighted "
        "mean weighs them by their support.",
    )


def _show_curves(evaluation: Evaluation) -> None:
    labels = list(
        dict.fromkeys(label for each in evaluation.systems.values() for label in each.curves)
    )
    with row():
        label = choose(
            "Label", labels, label_choice("curve"), format_func=lambda each: f"{each} against the rest",
            label_visibility="collapsed", width=260,
        )  # fmt: skip
        export_menu(partial(sheets.areas_sheet, evaluation), "areas", "Export areas")
    titles = "ROC curve", "Precision-recall curve"
    for figure, title, column in zip(
        curve_charts(evaluation, label), titles, st.columns(2), strict=True
    ):
        with column:
            show_chart(figure, f"labels {title}", title)
    show_sheet(sheets.areas_sheet(evaluation), "labels areas", list(evaluation.systems))


def _show_numbers(evaluation: Evaluation) -> None:
    labelling = evaluation.labelling
    chart_side, table_side = st.columns([2, 3], gap="medium")
    with table_side:
        with row():
            name = _system(evaluation)
            worst = examples.largest_errors(labelling, name)
            export_menu(
                partial(sheets.examples_sheet, labelling, name, worst), "errors", "Export errors"
            )
            st.caption("The largest errors first.")
        show_sheet(
            sheets.examples_sheet(labelling, name, worst[:_MOST_EXAMPLES]),
            "labels errors",
            table_height="18rem",
        )
    with chart_side:
        show_chart(
            numbers_chart(labelling, name), "labels numbers", "Predicted against gold values"
        )
        notes(
            *(
                [f"A random {MOST_POINTS:,} of {len(worst):,} are drawn."]
                if len(worst) > MOST_POINTS
                else []
            )
        )
