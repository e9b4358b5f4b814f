"""Escapes any text so that pdflatex prints it with its default fonts."""

import re
import unicodedata
from itertools import groupby

_SPECIAL = (
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}", '"': r"{\ttfamily\char34}"}
    | {"–": "{--}", "—": "{---}", "…": r"\dots{}", "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}"}
    | {"ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}"}
    | {"æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "£": r"\pounds{}"}
    | {"€": r"\texteuro{}", "¿": "{?`}", "¡": "{!`}", "§": r"\S{}", "†": r"\dag{}"}
)
_MATH = (
    {"↓": r"\downarrow", "↑": r"\uparrow", "→": r"\rightarrow", "←": r"\leftarrow", "−": "-"}
    | {"▲": r"\uparrow", "▼": r"\downarrow", "×": r"\times", "±": r"\pm", "·": r"\cdot"}
    | {"≈": r"\approx", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "✓": r"\surd", "✗": r"\times"}
    | {"°": r"^\circ", "²": "^2", "³": "^3", "µ": r"\mu", "Δ": r"\Delta", "λ": r"\lambda"}
    | {letter: "\\" + unicodedata.name(letter).split()[-1].lower() for letter in "αβγδεηθκμπρστφχω"}
)
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENTS = dict(zip(_COMBINING, "`'^~=u.\"rHvc", strict=True))
_LONGEST_UNBROKEN = 12  # characters
_GOOD_BREAKS = "/|_-:,+=."
_MACROS = {
    r"\maybreak": r"\providecommand{\maybreak}{\nobreak\hfil\penalty0\hfilneg}",
    r"\unicodetext": (
        "% pdflatex has no font for some characters here, and prints their code points.\n"
        r"\providecommand{\unicodetext}[2]{\ifdefined\Umathcode#1\else#2\fi}"
    ),
}


def latex_text(text: str, may_wrap: bool = False) -> str:
    """Escape a text onto one line. With `may_wrap`, LaTeX can break inside long words."""
    words = _without_controls(text).split()
    if not may_wrap:
        return " ".join(map(_escaped, words))
    return " ".join(r"\maybreak{}".join(map(_escaped, _breakable_parts(word))) for word in words)


def printed_length(text: str) -> int:
    """Estimate how many characters wide pdflatex sets the text."""
    if text.isascii():
        return len(text)
    return sum(1 if _command(character) else len("[U+0000]") for character in text)


def latex_comment(text: str) -> str:
    return "% " + " ".join(_without_controls(text).replace("▲", "↑").replace("▼", "↓").split())


def macros_for(latex: str) -> list[str]:
    """Return the definitions of the macros that this escaped text uses."""
    return [definition for name, definition in _MACROS.items() if name + "{" in latex]


def _without_controls(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", unicodedata.normalize("NFC", text))


def _breakable_parts(word: str) -> list[str]:
    """Cut a long word after its punctuation, and anywhere in a long run without any."""
    if printed_length(word) <= 2 * _LONGEST_UNBROKEN:
        return [word]
    pieces = [""]
    for character in word:
        last = pieces[-1]
        if last and (last[-1] in _GOOD_BREAKS or printed_length(last) >= _LONGEST_UNBROKEN):
            pieces.append("")
        pieces[-1] += character
    return pieces


def _escaped(word: str) -> str:
    """Escape a word. Characters that the default fonts lack get their code points as a fallback."""
    parts = []
    for is_known, characters in groupby(word, lambda each: bool(_command(each))):
        run = "".join(characters)
        if is_known:
            # Two dashes, quotes or commas in a row would be set as one mark.
            singles = re.split(r"(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)", run)
            parts.append("{}".join("".join(map(_command, each)) for each in singles))
        else:
            code_points = "".join(f"[U+{ord(character):04X}]" for character in run)
            parts.append(rf"\unicodetext{{{run}}}{{{code_points}}}")
    return "".join(parts)


def _command(character: str) -> str:
    """Return the LaTeX that prints a character, or "" if the default fonts lack it."""
    if character in _MATH:
        return f"${_MATH[character]}$"
    if character.isascii() or character in _SPECIAL:
        return _SPECIAL.get(character, character)
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        dotless = r"\i" if letter == "i" else letter
        return f"\\{_ACCENTS[marks[0]]}{{{dotless}}}"
    return ""
