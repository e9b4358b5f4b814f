"""Sheets and messages as HTML. Every text is escaped here, so callers pass plain strings."""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Literal

from ..core.wording import distinct_labels
from . import palette
from .sheet import Sheet

Tone = Literal["error", "warning", "info", "answer"]

_ASSETS = Path(__file__).parent / "assets"


@cache
def base_styles() -> str:
    return (_ASSETS / "base.css").read_text("utf-8")


@cache
def all_assets(suffix: str) -> str:
    """Return all the styles (".css") or all the scripts (".js") as one text."""
    paths = sorted(_ASSETS.glob(f"*{suffix}"))
    return "\n".join(path.read_text("utf-8") for path in paths)


def system_html(name: str, number: int) -> str:
    look = f'style="color:{palette.colour(number)}" data-glyph="{palette.glyph(number)}"'
    return f'<span class="glyph" {look} aria-hidden="true"></span>{escape(name)}'


def system_labels(names: Sequence[str]) -> list[str]:
    """Each system's mark and name, shortened where it is long, with the whole as a hint."""
    return [
        f'<span title="{escape(name)}">{system_html(label, number)}</span>'
        for number, (name, label) in enumerate(zip(names, distinct_labels(names), strict=True))
    ]


def message_html(tone: Tone, *sentences: str) -> str:
    role = "alert" if tone == "error" else "status"
    paragraphs = "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)
    return f'<div class="message {tone}" role="{role}">{paragraphs}</div>' if sentences else ""


def notes_html(notes: Iterable[str]) -> str:
    items = "".join(f"<p>{escape(note)}</p>" for note in notes)
    return f'<div class="notes">{items}</div>' if items else ""


def table_html(
    sheet: Sheet,
    x100: bool = False,
    systems: Sequence[str] = (),
    picks: Sequence[str] = (),
    picked: str | None = None,
) -> str:
    """A sheet as an HTML table.

    `systems` get their colours. With `picks`, a click on row i reports picks[i].
    """
    number_of = {name: number for number, name in enumerate(systems)}

    def named(text: str, is_system: bool) -> str:
        return (
            system_html(text, number_of[text]) if is_system and text in number_of else escape(text)
        )

    head = "".join(
        f'<th scope="col" class="{"text" if heading.kind == "text" else "figure"}" '
        f'title="{escape(heading.help)}"{"" if picks else " data-sort tabindex=0"}>'
        f"{named(heading.name, True)}</th>"
        for heading in sheet.headings
    )
    body = []
    for row, texts in enumerate(sheet.shown(x100)):
        cells = []
        for column, (text, heading) in enumerate(zip(texts, sheet.headings, strict=True)):
            value = sheet.rows[row][column]
            classes = ["text" if heading.kind == "text" else "figure"]
            if (row, column) in sheet.best:
                classes.append("best")
            if len(text.encode()) > 40:
                classes.append("long")
            sort_key = f' data-value="{value}"' if isinstance(value, int | float) else ""
            content = named(text, heading.name == "System")
            cells.append(
                f'<td class="{" ".join(classes)}"{sort_key}><span dir="auto">{content}</span></td>'
            )
        action = pick_attributes(picks[row], picks[row] == picked) if picks else ""
        body.append(f"<tr{action}>{''.join(cells)}</tr>")
    return framed_table(sheet.title, head, "".join(body))


def framed_table(title: str, head: str, body: str | Sequence[str], look: str = "") -> str:
    """Wraps HTML cells in a table that scrolls.

    `head` holds the heading cells, `body` the rows, and `look` any further classes. For rows in
    groups, `body` is a list of whole <tbody> elements.
    """
    groups = f"<tbody>{body}</tbody>" if isinstance(body, str) else "".join(body)
    return (
        f'<div class="scroller"><table class="sheet {look}" aria-label="{escape(title)}">'
        f"<thead><tr>{head}</tr></thead>{groups}</table></div>"
    )


def pick_attributes(value: str, is_picked: bool) -> str:
    """Makes an element report `value` when it is clicked or gets the Enter key."""
    current = ' aria-current="true"' if is_picked else ""
    return f' data-pick="{escape(value)}" tabindex="0"{current}'
