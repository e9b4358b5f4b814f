"""A paper's table of results: the best in bold, daggers for significance, and a full caption."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.measurement import Measurement
from ...core.wording import counted, distinct_labels, listed
from ...evaluation.clusters import places
from ...evaluation.significance import SIGNIFICANT, Method
from .. import latex
from ..latex_text import latex_text, printed_length
from ..method_notes import least_p_note
from ..score_sheets import best_systems, reasons_and_notes, signatures
from ..sheet import NO_VALUE, Heading, Sheet, Value, format_score
from .results import Results

_MOST_METRICS = 7
_MOST_METRICS_WITH_INTERVALS = 3
_MOST_LINES = 30
_MOST_HEIGHT = r"0.62\textheight"  # the rest is for the caption
_ONE_COLUMN = 48  # characters; a wider table spans both columns of a page that has two
_LONGEST_NAME = 100
_LONGEST_HEADING = 40
_FLOATS_IN_A_ROW = 12  # LaTeX stops with an error when too many floats are still unplaced


class SystemRow(NamedTuple):
    system: int
    name: str
    rank_range: str = ""
    cluster: int = 0


class Cell(NamedTuple):
    score: str
    is_best: bool
    differs: bool  # from the baseline
    interval: str


def table_latex(results: Results, notes: Sequence[str] = ()) -> str:
    """Write the table as one float, or as several if it would not fit a page."""
    rows = _rows(results)
    heights = [latex.lines_of(row.name) for row in rows]
    floats: list[str] = []
    for metrics in _metrics_by_float(results):
        for part in latex.in_parts(heights, _MOST_LINES):
            label = f"tab:results-{len(floats) + 1}" if floats else "tab:results"
            table = _float(results, metrics, rows[part.start : part.stop], label)
            needs_new_page = floats and len(floats) % _FLOATS_IN_A_ROW == 0
            floats.append(f"\\clearpage\n{table}" if needs_new_page else table)
    comments = [*notes, *reasons_and_notes(results.measurements)]
    comments += signatures(results.scored, results.method.resample_by if results.method else "")
    return latex.with_definitions("\n\n".join(floats), comments)


def table_sheet(results: Results) -> Sheet:
    """Return the same table as a sheet, to show on a page."""
    rows, names = _rows(results), list(results.corpus.systems)
    headings = [Heading("System")]
    values: list[list[Value]] = [[names[row.system]] for row in rows]
    if results.ranking:
        headings.append(Heading("Rank"))
        for row, row_values in zip(rows, values, strict=True):
            row_values.append(row.rank_range)
    best = set()
    for measurement in results.scored:
        cells = _cells(results, measurement)
        for at, row in enumerate(rows):
            cell = cells[row.system]
            values[at].append(f"† {cell.score}" if cell.differs else cell.score)
            if cell.is_best:
                best.add((at, len(headings)))
            if results.has_intervals:
                values[at].append(cell.interval)
        headings.append(Heading(measurement.metric.title, "number"))
        if results.has_intervals:
            headings.append(Heading("95% interval"))
    return Sheet("The paper's table", headings, values, best=frozenset(best))


def _rows(results: Results) -> list[SystemRow]:
    """Return the systems in the table's order: by rank if they were ranked."""
    names = distinct_labels(list(results.corpus.systems), _LONGEST_NAME)
    if results.ranking is None:
        return [SystemRow(system, name) for system, name in enumerate(names)]
    return [
        SystemRow(place.system, names[place.system], place.rank_range, place.cluster)
        for place in places(results.ranking)
    ]


def _metrics_by_float(results: Results) -> Iterator[list[Measurement]]:
    """Share the metrics among as few floats as will hold them, in about equal numbers."""
    scored = results.scored
    most = _MOST_METRICS_WITH_INTERVALS if results.has_intervals else _MOST_METRICS
    floats = math.ceil(len(scored) / most)
    size = math.ceil(len(scored) / floats)
    return (scored[start : start + size] for start in range(0, len(scored), size))


def _cells(results: Results, measurement: Measurement) -> list[Cell]:
    """Return a metric's cell for each system."""
    card, best = measurement.metric.card, best_systems(measurement)
    tested = results.comparisons.get(card.id)

    def written(value: float) -> str:
        return format_score(value, card, results.x100).replace("-", "−")

    cells = []
    for system, score in enumerate(measurement.scores):
        differs, interval = False, NO_VALUE
        if tested:
            differs = results.has_daggers and bool(tested.p[system] < SIGNIFICANT)
            interval = f"[{written(tested.low[system])}, {written(tested.high[system])}]"
        cells.append(Cell(written(score), system in best, differs, interval))
    return cells


def _float(results: Results, metrics: list[Measurement], rows: list[SystemRow], label: str) -> str:
    """Write one table environment, with these metrics and these rows."""
    name_width = max(printed_length(row.name) for row in rows)
    titles = distinct_labels([each.metric.title for each in metrics], _LONGEST_HEADING)
    types, head = latex.column_type(name_width, "l"), ["System"]
    if results.ranking:
        types, head = f"c{types}", ["Rank", *head]
    for title in map(latex_text, titles):
        types += "r@{\\hspace{.7em}}l" if results.has_intervals else "r"
        head.append(rf"\multicolumn{{2}}{{c}}{{{title}}}" if results.has_intervals else title)

    columns, body = [_cells(results, each) for each in metrics], []
    for at, row in enumerate(rows):
        if at and row.cluster != rows[at - 1].cluster:
            body.append(r"\midrule")
        texts = [row.rank_range.replace("–", "--")] if results.ranking else []
        texts.append(latex_text(row.name, may_wrap=name_width > latex.WIDEST_COLUMN))
        texts += (_cell_latex(each[row.system], results.has_intervals) for each in columns)
        body.append(latex.table_row(texts))

    figure_width = 22 if results.has_intervals else 8
    width = name_width + sum(max(len(title) + 2, figure_width) for title in titles)
    kind = "table*" if width > _ONE_COLUMN else "table"
    return "\n".join(
        [
            rf"\begin{{{kind}}}[tp]",
            r"\centering\small",
            latex.fitted_tabular(types, latex.table_row(head), body, _MOST_HEIGHT),
            r"\caption{" + "\n".join(_caption(results, metrics)) + "}",
            rf"\label{{{label}}}",
            rf"\end{{{kind}}}",
        ]
    )


def _cell_latex(cell: Cell, has_interval: bool) -> str:
    text = latex_text(cell.score)
    if cell.is_best:
        text = rf"\textbf{{{text}}}"
    if cell.differs:
        text += r"\rlap{$^\dagger$}"
    if has_interval:
        ends = cell.interval.replace("−", "$-$").replace(NO_VALUE, "--")
        text += rf" & {{\scriptsize {ends}}}"
    return text


def _caption(results: Results, metrics: list[Measurement]) -> Iterator[str]:
    """Yield the caption's sentences, as LaTeX."""
    corpus, method = results.corpus, results.method
    intervals = r", with 95\% bootstrap intervals" if results.has_intervals else ""
    yield f"Results on {counted(len(corpus), 'segment')}{intervals}."
    for each in metrics:
        if len(each.scored_segments) < len(corpus):
            yield f"{latex_text(each.metric.label)} covers {len(each.scored_segments):,} of them."
    fractions = [each.metric.label for each in metrics if each.metric.card.is_fraction]
    if results.x100 and fractions:
        which = f" of {latex_text(listed(fractions, 9))}" if len(fractions) < len(metrics) else ""
        yield rf"Scores{which} are $\times$100."
    if any(best_systems(each) for each in metrics):
        yield "The best score is in bold."
    if not all(each.metric.card.higher_is_better for each in metrics):
        yield r"$\downarrow$: lower is better."
    if method and (results.has_intervals or results.has_daggers or results.ranking):
        yield from _test_sentences(results, method)
        draws = f"{method.resamples:,} resamples"
        if method.resample_by:
            tag = latex_text(method.resample_by, may_wrap=True)
            draws += f" of {method.groups:,} groups by ``{tag}''"
        yield f"{draws}, seed {method.seed}."
    lines = signatures(metrics, method.resample_by if method else "")
    yield r"Signatures: {\scriptsize " + ";\n".join(map(_signature_latex, lines)) + ".}"


def _signature_latex(signature: str) -> str:
    fields = (latex_text(field, may_wrap=True) for field in signature.split("|"))
    return r"\texttt{" + r"|\maybreak{}".join(fields) + "}"


def _test_sentences(results: Results, method: Method) -> Iterator[str]:
    test, others = method.test_name.lower(), len(results.corpus.systems) - 1
    if results.has_daggers:
        name = next(row.name for row in _rows(results) if row.system == results.baseline)
        corrected = f", Holm's correction over {others} systems" if others > 1 else ""
        yield (
            rf"$\dagger$: differs from the baseline, {latex_text(name, may_wrap=True)}, at "
            f"$p<{SIGNIFICANT}$ ({test}, two-sided{corrected})."
        )
        yield from least_p_note(method, others)
    if results.ranking:
        yield (
            f"Rank ranges are by {latex_text(results.ranking.measurement.metric.label)}: a rule "
            f"divides clusters, where every system above beats every system below ({test}, "
            f"$p<{SIGNIFICANT}$, uncorrected)."
        )
