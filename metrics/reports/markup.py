"""The HTML that every page uses: messages, notes, systems' names, tables and styles."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from markupsafe import Markup

from ..core.wording import distinct_labels
from .brief import brief_value
from .sheet import Sheet
from .templating import render

Tone = Literal["error", "warning", "info", "answer"]

_ASSETS = Path(__file__).parent / "assets"
_LONG_CELL = 40  # bytes of UTF-8; a longer text may wrap


class _Cell(NamedTuple):
    text: str
    is_text: bool  # as against a figure, which is aligned to the right
    is_best: bool
    is_long: bool
    sort_value: float | None
    system: int | None  # the system that the cell names


@cache
def report_asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def base_styles() -> str:
    """Return the colours and basic styles, which every page and component needs."""
    return report_asset("base.css")


@cache
def all_assets(suffix: str) -> str:
    """Return all the styles (".css") or all the scripts (".js") as one text."""
    return "\n".join(path.read_text("utf-8") for path in sorted(_ASSETS.glob(f"*{suffix}")))


def system_html(name: str, number: int) -> Markup:
    """Draw a system's name after its coloured symbol."""
    return render("shared.html", "system", name, number)


def system_labels(names: Sequence[str]) -> list[Markup]:
    """Draw each system's symbol and name. A long name is shortened, with the whole as a tooltip."""
    labels = distinct_labels(names)
    return [
        render("shared.html", "short_system", name, labels[number], number)
        for number, name in enumerate(names)
    ]


def message_html(tone: Tone, *sentences: str) -> Markup:
    """Draw a coloured box with a paragraph for each sentence, or nothing if there are none."""
    return render("shared.html", "message", tone, sentences)


def notes_html(notes: Iterable[str]) -> Markup:
    """Draw notes in small print, or nothing if there are none."""
    return render("shared.html", "notes", list(notes))


def table_html(
    sheet: Sheet,
    x100: bool = False,
    systems: Sequence[str] = (),
    picks: Sequence[str] = (),
    picked: str | None = None,
    is_brief: bool = False,
) -> Markup:
    """Draw a sheet as a table.

    The names in `systems` get their symbols. With `picks`, a click on row i reports picks[i], and
    the row that reports `picked` is highlighted. Without them, the table can be sorted.
    With `is_brief`, scores are rounded as on a page.
    """
    system_numbers = {name: number for number, name in enumerate(systems)}

    def cell(row: int, column: int, text: str) -> _Cell:
        heading, value = sheet.headings[column], sheet.rows[row][column]
        kind = sheet.kind_at(row, column)
        is_rounded = is_brief and kind in ("fraction", "number")
        return _Cell(
            brief_value(value, kind, x100) if is_rounded and isinstance(value, float) else text,
            is_text=heading.kind == "text",
            is_best=(row, column) in sheet.best,
            is_long=len(text.encode()) > _LONG_CELL,
            sort_value=value if isinstance(value, int | float) else None,
            system=system_numbers.get(text) if heading.name == "System" else None,
        )

    rows = [
        [cell(row, column, text) for column, text in enumerate(texts)]
        for row, texts in enumerate(sheet.shown(x100))
    ]
    return render("sheet.html", "sheet_table", sheet, rows, system_numbers, picks, picked)
