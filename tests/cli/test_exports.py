"""Users' text stays text in every format."""

import csv
import io
import json

from markdown_it import MarkdownIt
from openpyxl import load_workbook

from metrics.reports import workbook
from metrics.reports.formats import FORMATS, to_text
from metrics.reports.markup import table_html
from metrics.reports.sheet import Heading, Sheet

TEXTS = ["=1+1", "@sum", "<b>x</b> &amp;", "*a* | $x$ `c` [l](u)", "50% a_b \\input{x}", "007"]
SHEET = Sheet(
    "T", [Heading("=Name"), Heading("Score", "fraction")], [[text, -0.25] for text in TEXTS]
)


def written(name):
    return FORMATS[name].write(SHEET, True)


def test_csv_guards_formulas_and_leaves_numbers():
    rows = list(csv.reader(io.StringIO(written("csv").decode("utf-8-sig"))))
    assert rows[:3] == [["'=Name", "Score"], ["'=1+1", "-0.25"], ["'@sum", "-0.25"]]
    assert [row[0] for row in rows[3:]] == TEXTS[2:]


def test_xlsx_holds_strings_and_numbers():
    rows = list(load_workbook(io.BytesIO(written("xlsx"))).active.iter_rows(min_row=2))
    assert [(text.value, text.data_type, score.value) for text, score in rows] == [
        (t, "s", -0.25) for t in TEXTS
    ]


def test_xlsx_continues_a_long_text_in_further_columns():
    long = "a" * 32_766 + "😀" * 20_000
    sheet = Sheet("T", [Heading("Text"), Heading("Id")], [[long, "1"], ["short", "2"]])
    book = load_workbook(io.BytesIO(FORMATS["xlsx"].write(sheet, False)))
    header, first, second = book.active.values
    assert header == ("Text", "Id", "Text (continued 1)", "Text (continued 2)")
    assert first[0] + first[2] + first[3] == long
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in first) <= 32_767
    assert second == ("short", "2", None, None)
    assert "continue" in book["Notes"]["A2"].value


def test_xlsx_continues_a_long_table_in_further_worksheets(monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 4)
    book = load_workbook(io.BytesIO(written("xlsx")))
    assert [row[0] for row in book["Results 2"].values] == ["=Name", *TEXTS[4:]]


def test_json_keeps_fractions():
    assert json.loads(written("json"))["rows"][0] == {"=Name": "=1+1", "Score": -0.25}


def test_markdown_renders_as_the_text_itself():
    tokens = MarkdownIt().enable("table").parse(written("markdown").decode())
    cells = [
        [(child.type, child.content) for child in token.children]
        for token in tokens
        if token.type == "inline"
    ]
    assert cells[2::2] == [[("text", text)] for text in TEXTS]
    assert cells[3] == [("text", "-25.00")]


def test_latex_has_no_command_of_the_users():
    assert r"50\% a\_b \textbackslash{}input\{x\} & -25.00 \\" in written("latex").decode()


def test_html_and_terminal():
    assert "<b>" not in table_html(SHEET)
    assert "\x1b" not in to_text(Sheet("T", [Heading("a")], [["\x1b[2J"]]))
