"""A pyramid's picture, and its scores as a sheet."""

from collections.abc import Sequence

from markupsafe import Markup

from ...core.corpus import Corpus, Unit
from ...reports.sheet import Heading, Sheet, Value
from ...reports.templating import render
from ...scorers.pyramid.method import Pyramids, Ticks, ticked_scores


def pyramid_scores_sheet(corpus: Corpus, pyramids: Pyramids) -> Sheet:
    headings = [Heading("Id"), Heading("System"), Heading("Ticks")]
    headings += [Heading("Original", "fraction"), Heading("Modified", "fraction")]
    rows: list[list[Value]] = [
        [
            corpus.ids[at],
            system,
            "automatic" if ticks.automatic else "by hand",
            score.original,
            score.modified,
        ]
        for at, system, ticks, score in ticked_scores(corpus, pyramids)
    ]
    return Sheet("Pyramid scores", headings, rows)


def pyramid_html(units: Sequence[Unit], ticks: Ticks) -> Markup:
    """Draw a tier for each weight, heaviest on top, with a numbered block for each unit."""
    weights = sorted({unit.weight for unit in units}, reverse=True)
    tiers: dict[int, list[tuple[int, str]]] = {weight: [] for weight in weights}
    for number, (text, weight) in enumerate(units):
        tiers[weight].append((number, text))
    return render("pyramid.html", "pyramid", tiers, ticks.expressed)
