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
    """The sheet as bare tabulars, with its notes as comments."""
    whole = [[heading.name for heading in sheet.headings], *sheet.shown(x100)]
    texts = [[shortened(text, _LONGEST_CELL) for text in row] for row in whole]
    widths = [max(map(printed_length, column)) for column in zip(*texts, strict=True)]
    types = [
        column_type(width, "l" if heading.kind == "text" else "r")
        for width, heading in zip(widths, sheet.headings, strict=True)
    ]

    def line(row: int, columns: Sequence[int]) -> str:
        cells = []
        for at in columns:
            cell = latex_text(texts[row][at], may_wrap=widths[at] > WIDEST_COLUMN)
            cells.append(rf"\textbf{{{cell}}}" if (row - 1, at) in sheet.best else cell)
        return table_row(cells)

    tables = []
    spans = [min(width, WIDEST_COLUMN) + _COLUMN_GAP for width in widths]
    for others in in_parts(spans[1:], _WIDEST_TABLE - spans[0]):
        columns = [0, *(at + 1 for at in others)]  # each part repeats the first column
        its_types = "".join(types[at] for at in columns)
        heights = [max(lines_of(row[at]) for at in columns) for row in texts[1:]]
        for rows in in_parts(heights, _MOST_LINES):
            body = [line(row + 1, columns) for row in rows]
            tables.append(fitted_tabular(its_types, line(0, columns), body, r"0.9\textheight"))
    notes = list(sheet.notes)
    if any(len(text) > _LONGEST_CELL for row in whole for text in row):
        notes.append(
            f"Texts are cut at {_LONGEST_CELL:,} characters. Other formats hold them whole."
        )
    return with_definitions("\n\\medskip\n".join(tables), notes)


def with_definitions(tables: str, notes: Sequence[str]) -> str:
    """Puts the notes, as comments, and the macros that the tables use before them."""
    return "\n".join([_NEEDS, *map(latex_comment, notes), _FIT, *macros_for(tables), tables]) + "\n"


def fitted_tabular(types: str, head: str, body: Sequence[str], most_height: str) -> str:
    """A tabular that shrinks if it is wider than the line or taller than `most_height`."""
    opening = [rf"\fittable{{{most_height}}}{{%", rf"\begin{{tabular}}{{{types}}}", r"\toprule"]
    return "\n".join([*opening, head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}%", "}"])


def table_row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def column_type(width: int, alignment: str) -> str:
    return alignment if width <= WIDEST_COLUMN else f"p{{{WIDEST_COLUMN // 2}em}}"


def lines_of(text: str) -> int:
    return max(1, math.ceil(printed_length(text) / WIDEST_COLUMN))


def in_parts(sizes: Sequence[int], most: int) -> Iterator[range]:
    """Cuts items into runs whose sizes add up to `most` at most. A larger item stands alone."""
    start, total = 0, 0
    for at, size in enumerate(sizes):
        if total and total + size > most:
            yield range(start, at)
            start, total = at, 0
        total += size
    yield range(start, len(sizes))
