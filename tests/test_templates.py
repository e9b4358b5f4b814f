"""All HTML comes from templates, which escape what they are given."""

import ast
import re
from pathlib import Path

import pytest
from jinja2 import UndefinedError

from metrics.dashboard.templating import load, render
from metrics.reports.markup import message_html
from metrics.reports.templating import TEMPLATE_FOLDERS

ROOT = Path(__file__).parent.parent
SOURCES = [
    ROOT / "app.py",
    *(path for folder in ("metrics", "pages") for path in (ROOT / folder).rglob("*.py")),
]
TEMPLATES = [path for folder in TEMPLATE_FOLDERS for path in folder.glob("*.html")]

# Models write <s> and <q>, and Plotly's labels and Markdown's cells take <br>, so those are not here.
ELEMENTS = (
    "a article b bdi body button code dd del details div dl dt em fieldset form h[1-6] head header "
    "html i iframe img input ins label li mark meta ol option output p pre progress script section "
    "select small span strong style sub summary sup svg table tbody td tfoot th thead tr u ul wbr"
).split()
TAG = re.compile(rf"</?({'|'.join(ELEMENTS)})(?:[\s/>]|$)")
IN_MARKDOWN = {("compare.py", "details"), ("compare.py", "summary")}  # a fold in a CI comment


def tags_in(code):
    tree = ast.parse(code)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    texts = (node.value for node in constants if node not in docstrings)
    return {tag for text in texts if isinstance(text, str) for tag in TAG.findall(text)}


def calls_of(name):
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name:
                yield path, node


@pytest.mark.parametrize(
    ("code", "tags"),
    [
        ('html = f"<b>{name}</b>"', {"b"}),
        ('html = f"<td{attributes}>" + text', {"td"}),
        ("html = '<div class=\"%s\">' % look", {"div"}),
        ('"""Has a <table>."""\nmark = "<pad>" if a < b else "(?P<part>x)"', set()),
    ],
)
def test_tags_in_strings_are_found(code, tags):
    assert tags_in(code) == tags


@pytest.mark.slow
def test_no_html_is_built_from_strings():
    found = {(path.name, tag) for path in SOURCES for tag in tags_in(path.read_text("utf-8"))}
    assert found - IN_MARKDOWN == set()


@pytest.mark.slow
def test_escaping_is_skipped_only_for_what_no_user_wrote():
    trusted = sorted(path.name for path, call in calls_of("Markup") if call.args)
    assert trusted == ["document.py", "screen.py"]  # Plotly's chart, and the room's QR code
    for path in TEMPLATES:
        text = re.sub(r"(?s)<(style|script)>.*?</\1>", "", path.read_text("utf-8"))
        assert not re.search(r"\|\s*safe\b|autoescape", text), path


@pytest.mark.slow
def test_every_macro_that_is_called_exists():
    assert len({path.name for path in TEMPLATES}) == len(TEMPLATES)
    called = {(call.args[0].value, call.args[1].value) for _, call in calls_of("render")}
    assert ("board.html", "board") in called
    assert [(file, macro) for file, macro in called if not hasattr(load(file), macro)] == []


def test_text_is_escaped_once_and_keeps_its_white_space():
    message = message_html("info", "<b>\n  & {{ x }}")
    assert render("page.html", "stale", message) == (
        '<div class="stale"><div class="message info" role="status">'
        "<p>&lt;b&gt;\n  &amp; {{ x }}</p></div></div>"
    )


def test_a_missing_value_is_an_error():
    with pytest.raises(UndefinedError):
        render("shared.html", "typed")
