"""A paper's methods paragraph, which cites what was used, and a document that holds it all."""

import re
from collections.abc import Iterator

from ...core.metric import Metric
from ...core.version import __version__
from ...core.wording import counted, listed
from ...evaluation.people import People
from ...evaluation.plan import Question
from ...evaluation.significance import SIGNIFICANT, Method
from ...evaluation.verdict import Verdict
from ..latex_text import latex_comment, latex_text, macros_for
from ..people_sheets import how_marked
from ..score_sheets import frozen_weights_note
from .bibliography import bibtex_of, keys_for
from .results import Results
from .table import table_latex

_TEST_KEYS = {"randomization": "riezler2005pitfalls", "bootstrap": "koehn2004significance"}
_MARKING_KEYS = {
    "prediction-powered inference": "angelopoulos2023ppi",
    "whenever the marking stops": "lindon2022anytime",
}
_BIBLIOGRAPHY = "scorelens-references"


def methods_latex(results: Results) -> str:
    """Write the methods paragraph, after comments on what its author should check."""
    paragraph = "\n".join(_sentences(results))
    comments = []
    for metric in (each.metric for each in results.scored):
        if metric.card.departures:
            comments.append(f"{metric.label}: {metric.card.departures}")
        if not keys_for(metric.card.id):
            comments.append(_no_entry_note(metric))
    macros = [r"\providecommand{\citep}{\cite}", *macros_for(paragraph)]
    return "\n".join([*map(latex_comment, comments), *macros, paragraph]) + "\n"


def bibtex(results: Results) -> str:
    """Write a BibTeX entry for each work that the paragraph cites."""
    cited = re.findall(r"\\citep\{(.*?)\}", " ".join(_sentences(results)))
    keys = dict.fromkeys(key for citation in cited for key in citation.split(","))
    uncited = [each.metric for each in results.scored if not keys_for(each.metric.card.id)]
    # BibTeX starts an entry at any @, and a document's copy ends at an \end, even in a comment.
    comments = [latex_comment(re.sub(r"[@\\]", " ", _no_entry_note(metric))) for metric in uncited]
    return "\n\n".join([*comments, *map(bibtex_of, keys)]) + "\n"


def document_latex(results: Results) -> str:
    """Write a whole document, which makes its own bibliography file when it is compiled."""
    return rf"""\begin{{filecontents*}}[overwrite]{{{_BIBLIOGRAPHY}.bib}}
{bibtex(results)}\end{{filecontents*}}
\documentclass{{article}}
\usepackage[margin=2.5cm]{{geometry}}
\usepackage{{booktabs,graphicx}}
\begin{{document}}
\section*{{Evaluation}}

{methods_latex(results)}
{table_latex(results)}
\bibliographystyle{{plain}}
\bibliography{{{_BIBLIOGRAPHY}}}
\end{{document}}
"""


def _no_entry_note(metric: Metric) -> str:
    source = f" Its source: {metric.card.citation}" if metric.card.citation else ""
    return f"There is no BibTeX entry for {metric.label}.{source}"


def _sentences(results: Results) -> Iterator[str]:
    """Yield the paragraph's sentences, as LaTeX."""
    corpus, method = results.corpus, results.method
    named = [_cited_name(each.metric) for each in results.scored]
    questions = corpus.questions_of(range(len(corpus)))
    yield (
        f"We evaluate {counted(len(corpus.systems), 'system')} on "
        f"{counted(len(questions), 'segment')}{_references_clause(results)}."
    )
    if corpus.sampling:
        yield (
            f"Each segment has {corpus.sampling.description} samples, which we average and "
            "resample together."
        )
    if corpus.leftovers and corpus.is_clean:
        yield f"We remove {listed(kind.title for kind in corpus.leftovers)} before scoring."
    if empty := sum(map(len, corpus.failed.values())):
        yield f"The results lack {counted(empty, 'output')}, which we score as empty."
    if corpus.reading and corpus.reading.left_out:
        segments = counted(corpus.reading.left_out, "segment")
        yield f"We leave out, for all systems, {segments} whose output some system lacks."
    yield f"We report {listed(named, len(named))}, using ScoreLens {__version__}."
    yield r"Table~\ref{tab:results} gives the results, and each metric's settings as a signature."
    if results.verdict and results.verdict.people:
        yield from _marking_sentences(results.verdict, results.verdict.people)
    if method is None:
        return
    if method.resample_by:
        yield (
            f"The segments come in {method.groups:,} groups by "
            f"``{latex_text(method.resample_by, may_wrap=True)}'', so we resample whole groups."
        )
    if results.has_intervals:
        yield _intervals_sentence(method)
    if results.has_daggers or results.ranking:
        yield from _test_sentences(results, method)
    yield from map(latex_text, frozen_weights_note(results.scored, "resample"))


def _marking_sentences(verdict: Verdict, people: People) -> Iterator[str]:
    """Say who marked how many outputs, how those were drawn, and what came of it."""
    for sentence in how_marked(people):
        written = latex_text(sentence, may_wrap=True)
        for words, key in _MARKING_KEYS.items():
            written = written.replace(words, rf"{words}~\citep{{{key}}}")
        yield written
    if verdict.question == Question.PEOPLE:
        yield latex_text(verdict.sentence.replace("By your ", "By these "), may_wrap=True)


def _references_clause(results: Results) -> str:
    fewest, most = results.corpus.reference_counts
    if not most:
        return ", without references"
    if results.corpus.pool:
        return f", against a pool of {counted(most, 'reference')}"
    count = counted(most, "reference")
    return f" with {count} each" if fewest == most else f" with {fewest} to {count} each"


def _cited_name(metric: Metric) -> str:
    label, keys = latex_text(metric.label, may_wrap=True), keys_for(metric.card.id)
    if not keys:
        return label
    if metric.card.citation.startswith("After"):
        label += " (adapted)"
    return rf"{label}~\citep{{{','.join(keys)}}}"


def _intervals_sentence(method: Method) -> str:
    sentence = (
        rf"Intervals are 95\% percentile bootstrap intervals~\citep{{{_TEST_KEYS['bootstrap']}}} "
        f"from {method.resamples:,} resamples"
    )
    if method.groups:
        return f"{sentence}, widened by Student's $t$ for the effective number of groups."
    return f"{sentence} of the segments."


def _test_sentences(results: Results, method: Method) -> Iterator[str]:
    if method.is_exact:
        test = f"a paired randomisation test over all {2**method.groups:,} exchanges"
    elif method.test == "randomization":
        test = f"paired approximate randomisation with {method.resamples:,} trials"
    else:
        test = f"a paired bootstrap with {method.resamples:,} resamples"
        if method.groups:
            test += " and a Student-$t$ correction for the number of groups"
    cited = rf"{test}~\citep{{{_TEST_KEYS[method.test]}}}"
    yield f"We test differences by {cited}, two-sided, at $p<{SIGNIFICANT}$."
    others = len(results.corpus.systems) - 1
    if results.has_daggers and others > 1:
        yield (
            f"For each metric, the {others} tests against the baseline have Holm's "
            r"correction~\citep{holm1979simple}."
        )
    if results.ranking:
        label = latex_text(results.ranking.measurement.metric.label)
        yield (
            f"Following WMT, we test all pairs on {label} without correction, give each system "
            "the range of ranks that its significant wins and losses leave open, and end a "
            "cluster where every system above is significantly better than every system below."
        )
