"""An output's sentences as HTML, each marked and above its passage of the source."""

from html import escape
from math import floor

from ..core.evidence import CheckedSentence, SupportView


def support_html(view: SupportView, text: str, title: str) -> str:
    items, at = [], 0
    for sentence in view.sentences:
        start, end = sentence.span
        items += [_skipped(text[at:start]), _checked(sentence, text[start:end])]
        at = end
    items.append(_skipped(text[at:]))
    legend = f"✓ supported: {view.threshold:g} or more"
    return (
        f'<div class="heading">{title}<span class="legend">{legend}</span></div>'
        f'<ol class="checked" tabindex="0" aria-label="Sentences">{"".join(items)}</ol>'
    )


def _checked(sentence: CheckedSentence, text: str) -> str:
    kind, mark, meaning, lead = "lacking", "✗", "Not supported", "Best in the source"
    if sentence.is_supported:
        kind, mark, meaning, lead = "supported", "✓", "Supported", "Source"
    # Rounded down, so that a sentence just short of the threshold does not seem to reach it.
    support = floor(100 * sentence.support) / 100
    return (
        f'<li class="{kind}"><b><span role="img" aria-label="{meaning}">{mark}</span> {support:.2f}</b>'
        f'<p class="claim" dir="auto">{escape(text)}</p>'
        f'<p class="passage">{lead}: <bdi>“{escape(sentence.passage)}”</bdi></p></li>'
    )


def _skipped(text: str) -> str:
    if not text.strip():
        return ""
    return f'<li><small>no claim</small><p class="quiet" dir="auto">{escape(text.strip())}</p></li>'
