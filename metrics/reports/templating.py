"""The Jinja2 environment that makes all HTML. It escapes every value that is not `Markup`.

A template is a file of macros. Python prepares the data and calls a macro with `render`.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..core.wording import counted, shortened
from . import palette

if TYPE_CHECKING:
    from jinja2 import Environment

# Where templates are looked for. The dashboard adds its own folder.
TEMPLATE_FOLDERS = [Path(__file__).parent / "templates"]

_BREAK_AFTER_TAG = re.compile(r"(?:^|(?<=>))\n\s*")
_ANY_BREAK = re.compile(r"\n\s*")


def render(template: str, macro: str, /, *args: object, **kwargs: object) -> Markup:
    """Call a macro of a template, and return its HTML."""
    html: Markup = getattr(load(template), macro)(*args, **kwargs)
    return html


@cache
def load(template: str) -> object:
    """Compile a template, and return an object that has its macros as attributes."""
    return _environment().get_template(template).module


@cache
def _environment() -> "Environment":
    # Late: most commands write no HTML, and Jinja2 is slow to import.
    from jinja2 import Environment, FunctionLoader, StrictUndefined
    from jinja2.ext import Extension
    from jinja2.lexer import Token, TokenStream

    class JoinLines(Extension):
        """Keeps a template's layout out of the page, which shows white space in users' text.

        A line break and its indent are dropped after an HTML tag, a {% tag %} or a {{ value }}.
        Anywhere else they become one space.
        """

        def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
            for token in stream:
                if token.type == "data":
                    text = _BREAK_AFTER_TAG.sub("", token.value)
                    token = token._replace(value=_ANY_BREAK.sub(" ", text))
                yield token

    environment = Environment(
        loader=FunctionLoader(_source_of),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=[JoinLines],
    )
    environment.globals.update(colour=palette.colour, glyph=palette.glyph)
    environment.filters.update(
        counted=counted,
        shortened=shortened,
        thousands=lambda number: f"{number:,}",
        percent=lambda share, decimals=0: f"{share:.{decimals}%}",
    )
    return environment


def _source_of(template: str) -> tuple[str, str, None] | None:
    """Return a template's text and path, as Jinja2's FunctionLoader takes them."""
    for folder in TEMPLATE_FOLDERS:
        if (path := folder / template).exists():
            return path.read_text("utf-8"), str(path), None
    return None
