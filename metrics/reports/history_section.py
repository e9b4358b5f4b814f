"""A history for a file or a notebook, which has no server to ask for more."""

from collections.abc import Mapping

from markupsafe import Markup

from ..evaluation.history import History
from ..evaluation.history_groups import QuestionGroup, grouped_questions
from ..evaluation.history_wording import caveats, rules, sentence
from .history_grid import MOST_COLUMNS, grid_html
from .history_line import line_html
from .history_pair import pair_html
from .history_sheets import history_signature, runs_sheet
from .markup import table_html
from .templating import render

_MOST_PAIRS = 1000
_MOST_CHARACTERS = 2_000_000  # of the pairs' HTML


def history_html(
    history: History, x100: bool, most_rows: int = 100, has_pairs: bool = True
) -> Markup:
    """`most_rows` is for each group of questions. With `has_pairs`, cells open their outputs."""
    groups = grouped_questions(history)
    runs, shown = range(len(history.runs))[-MOST_COLUMNS:], dict.fromkeys(groups, most_rows)
    in_view = {group: questions[:most_rows] for group, questions in groups.items()}
    pairs = _pairs_that_fit(history, in_view, runs, x100) if has_pairs else {}
    steady = groups.pop(QuestionGroup.STEADY, [])

    def grid(some: Mapping[QuestionGroup, list[int]]) -> Markup:
        return grid_html(history, some, shown, runs, x100, popovers=pairs)

    notes = [*rules(history), history_signature(history)]
    if len(runs) < len(history.runs):
        notes.insert(0, f"The grid has the last {len(runs)} of {len(history.runs):,} runs.")
    return render(
        "history.html",
        "section",
        sentences=[sentence(history), *caveats(history)],
        line=line_html(history, x100),
        grid=grid(groups) if groups else "",
        steady=(len(steady), grid({QuestionGroup.STEADY: steady})) if steady else None,
        runs=table_html(runs_sheet(history, x100), x100),
        lines=notes,
        pairs=[(*cell, history.timeline.ids[cell[1]], html) for cell, html in pairs.items()],
    )


def _pairs_that_fit(
    history: History, groups: Mapping[QuestionGroup, list[int]], runs: range, x100: bool
) -> dict[tuple[int, int], Markup]:
    """By run and question: the cells that changed, and then the others, from the latest run back."""
    timeline = history.timeline
    questions = [question for each in groups.values() for question in each]
    cells = [(run, at) for run in reversed(runs) for at in questions if timeline.is_asked[run, at]]
    cells.sort(key=lambda cell: not (history.changes.moves[cell] or timeline.is_reworded[cell]))
    pairs, size = {}, 0
    for cell in cells[:_MOST_PAIRS]:
        pairs[cell] = pair_html(history, *cell, x100)
        if (size := size + len(pairs[cell])) > _MOST_CHARACTERS:
            break
    return pairs
