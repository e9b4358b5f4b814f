"""Tables as LaTeX that fits a page: long text wraps, and a large table is cut into several."""

import math
from collections.abc import Iterator, Sequence

from ..core.wording import shortened
from .latex_text import latex_comment, latex_text, macros_for, printed_length
from .sheet import Sheet

WIDEST_COLUMN = 34  # characters; longer text wraps
_WIDEST_TABLE = 120
_MOST_LINES = 42
_LONGEST_CELL = 1000
_COLUMN_GAP = 3
_NEEDS = r"% Needs \usepackage{booktabs,graphicx}."
_FIT = r"""\providecommand{\fittable}[2]{{\sbox0{#2}\ifdefined\resizebox
  \ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
  \ifdim\dimexpr\ht0+\dp0>#1\sbox0{\resizebox*{!}{#1}{\usebox0}}\fi
  \fi\noindent\usebox0\par}}"""


def to_latex(sheet: Sheet, x100: bool = False) -> str:
    """Write the sheet as tabulars that each fit a page, with its notes as comments."""
    whole = [[heading.name for heading in sheet.headings], *sheet.shown(x100)]
    texts = [[shortened(text, _LONGEST_CELL) for text in row] for row in whole]
    widths = [max(map(printed_length, column)) for column in zip(*texts, strict=True)]
    types = [
        column_type(width, "l" if heading.kind == "text" else "r")
        for width, heading in zip(widths, sheet.headings, strict=True)
    ]

    def line(row: int, columns: Sequence[int]) -> str:
        cells = []
        for column in columns:
            cell = latex_text(texts[row][column], may_wrap=widths[column] > WIDEST_COLUMN)
            is_best = (row - 1, column) in sheet.best  # row 0 of `texts` is the header
            cells.append(rf"\textbf{{{cell}}}" if is_best else cell)
        return table_row(cells)

    tables = []
    first_width, *other_widths = (min(width, WIDEST_COLUMN) + _COLUMN_GAP for width in widths)
    for others in in_parts(other_widths, _WIDEST_TABLE - first_width):
        columns = [0, *(column + 1 for column in others)]  # each part repeats the first column
        part_types = "".join(types[column] for column in columns)
        heights = [max(lines_of(row[column]) for column in columns) for row in texts[1:]]
        for rows in in_parts(heights, _MOST_LINES):
            body = [line(row + 1, columns) for row in rows]
            tables.append(fitted_tabular(part_types, line(0, columns), body, r"0.9\textheight"))
    notes = list(sheet.notes)
    if any(len(text) > _LONGEST_CELL for row in whole for text in row):
        notes.append(
            f"Texts are cut at {_LONGEST_CELL:,} characters. Other formats hold them whole."
        )
    return with_definitions("\n\\medskip\n".join(tables), notes)


def with_definitions(tables: str, notes: Sequence[str]) -> str:
    """Put the notes, as comments, and the macros that the tables need before the tables."""
    return "\n".join([_NEEDS, *map(latex_comment, notes), _FIT, *macros_for(tables), tables]) + "\n"


def fitted_tabular(types: str, head: str, body: Sequence[str], most_height: str) -> str:
    """Write a tabular that shrinks if it is wider than the line or taller than `most_height`."""
    opening = [rf"\fittable{{{most_height}}}{{%", rf"\begin{{tabular}}{{{types}}}", r"\toprule"]
    return "\n".join([*opening, head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}%", "}"])


def table_row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def column_type(width: int, alignment: str) -> str:
    """Return `alignment`, or a paragraph column if the text is wide enough to wrap."""
    return alignment if width <= WIDEST_COLUMN else f"p{{{WIDEST_COLUMN // 2}em}}"


def lines_of(text: str) -> int:
    """Count the lines that a text takes in a cell."""
    return max(1, math.ceil(printed_length(text) / WIDEST_COLUMN))


def in_parts(sizes: Sequence[int], most: int) -> Iterator[range]:
    """Cut items into ranges whose sizes add up to `most` at most. A larger item stands alone."""
    start, total = 0, 0
    for at, size in enumerate(sizes):
        if total and total + size > most:
            yield range(start, at)
            start, total = at, 0
        total += size
    yield range(start, len(sizes))
