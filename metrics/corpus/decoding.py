"""Bytes to text, and text to lines."""

import codecs
import re

from ..errors import InputError

# UTF-32's marks come first, because one of them begins with one of UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_BINARY_STARTS = (
    b"PK\x03\x04",
    b"%PDF-",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"\x1f\x8b",
    b"\xd0\xcf\x11",
)


def decode(name: str, data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text with plain line feeds, and a notice if the encoding was a guess."""
    binary = InputError(
        f"{name} is not a text file. Give plain text, CSV, TSV, JSON, JSONL or XLSX."
    )
    if data.startswith(_BINARY_STARTS):
        raise binary
    marked = next((codec for mark, codec in _MARKS.items() if data.startswith(mark)), None)
    known = marked or encoding or _unmarked_utf16(data)
    notices = []
    try:
        text = data.decode(known or "utf-8")
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    except UnicodeDecodeError as error:
        text = data.decode("cp1252", "replace")
        if _looks_binary(text) and not (marked or encoding):
            raise binary from None
        line = data.count(b"\n", 0, error.start) + 1
        if known or not _looks_western(data, text):
            raise InputError(
                f"{name}, line {line}: the text is not valid {(known or 'utf-8').upper()}. "
                "Save the file as UTF-8, or name its encoding.",
                flag="--encoding",
            ) from None
        notices.append(f"{name} is not UTF-8 (see line {line}), so it was read as Windows-1252.")
    if _looks_binary(text):
        raise binary
    text = (
        text.removeprefix("\ufeff")
        .removesuffix("\x1a")
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
    )
    # A lone carriage return ends lines only in files that have no line feeds to speak of.
    return (text.replace("\r", "\n") if text.count("\r") > text.count("\n") else text), notices


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, it does not split at U+2028, U+0085 or a form feed."""
    return text.removesuffix("\n").split("\n") if text else []


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:4000:2].count(0), data[1:4000:2].count(0)
    if len(data) % 2 or max(even, odd) <= max(10 * min(even, odd), min(len(data), 4000) / 40):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _looks_binary(text: str) -> bool:
    return "\x00" in text or len(_CONTROL.findall(text[:10_000])) > 2 + min(len(text), 10_000) / 100


def _looks_western(data: bytes, as_western: str) -> bool:
    """Accents stand alone in Western text. Long runs of them mean another script's encoding."""
    accented = len(re.findall(rb"[\x80-\xff]", data))
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", data)))
    is_partly_utf8 = re.search(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]", data)
    return in_runs < accented / 3 and not is_partly_utf8 and "\ufffd" not in as_western
