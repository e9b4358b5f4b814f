"""Sheets and messages as HTML. Every text is escaped here, so callers pass plain strings."""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Literal

from . import palette
from .sheet import Sheet

Tone = Literal["error", "warning", "info", "answer"]

_ASSETS = Path(__file__).parent / "assets"


@cache
def asset(*names: str) -> str:
    return "\n".join((_ASSETS / name).read_text("utf-8") for name in names)


def all_assets(suffix: str) -> str:
    return asset(*sorted(path.name for path in _ASSETS.glob(f"*{suffix}")))


def system_html(name: str, number: int) -> str:
    look = f'style="color:{palette.colour(number)}" data-glyph="{palette.glyph(number)}"'
    return f'<span class="glyph" {look} aria-hidden="true"></span>{escape(name)}'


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
    """`systems` get their colours. With `picks`, a click on row i reports picks[i]."""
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
            classes += ["best"] * ((row, column) in sheet.best) + ["long"] * (
                len(text.encode()) > 40
            )
            sort_key = f' data-value="{value}"' if isinstance(value, int | float) else ""
            content = named(text, heading.name == "System")
            cells.append(
                f'<td class="{" ".join(classes)}"{sort_key}><span dir="auto">{content}</span></td>'
            )
        action = pick_attributes(picks[row], picks[row] == picked) if picks else ""
        body.append(f"<tr{action}>{''.join(cells)}</tr>")
    return framed_table(sheet.title, head, "".join(body))


def framed_table(title: str, head: str, body: str, look: str = "") -> str:
    """`head` holds the heading cells, `body` the rows, and `look` any further classes."""
    return (
        f'<div class="scroller"><table class="sheet {look}" aria-label="{escape(title)}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def pick_attributes(value: str, is_picked: bool) -> str:
    """Makes an element report `value` when it is clicked or gets the Enter key."""
    return f' data-pick="{escape(value)}" tabindex="0"' + ' aria-current="true"' * is_picked
