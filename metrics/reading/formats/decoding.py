"""Bytes to text, and text to lines."""

from ...core.errors import InputError


def guess_encoding(name: str, data: bytes) -> str:
    import chardet  # late: pages that open no file start sooner

    encoding = chardet.detect(
        data,
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # The first accent may come late. With none, the start says all there is to know.
        max_bytes=chardet.DEFAULT_MAX_BYTES if data.isascii() else len(data) + 1,
    )["encoding"]
    if encoding is None:
        raise InputError(
            f"{name} is not a text file. Give plain text, CSV, TSV, JSON, JSONL, XML, XLSX or Parquet."
        )
    # The spec of a plain ASCII file must also read the next one, which may have an accent.
    return "utf-8" if encoding == "Windows-1252" and data.isascii() else encoding


def decode(name: str, data: bytes, encoding: str) -> str:
    """The text, with plain line feeds."""
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name}, line {line}: the text is not valid {encoding.upper()}. "
            "Save the file as UTF-8, or name its encoding.",
            flag="--encoding",
        ) from None
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    if "\r" not in text:
        return text
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    # A lone carriage return ends lines only in files that have no line feeds to speak of.
    return text.replace("\r", "\n") if text.count("\r") > text.count("\n") else text


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, it does not split at U+2028, U+0085 or a form feed."""
    return text.removesuffix("\n").split("\n") if text else []


def without_fence(text: str, may_have_prose: bool) -> str:
    """The inside of a file that is one Markdown code block, as it is copied from a chat."""
    if text.count("```") != 2:
        return text
    before, inside, after = f"\n{text}".split("```")
    is_block = before.endswith("\n") and inside.endswith("\n") and inside.count("\n") > 1
    prose = (before + after).strip()
    # A quote outside the block may open the table's cell that holds it.
    is_alone = not prose or (may_have_prose and len(prose) < 300 and '"' not in prose)
    return inside.partition("\n")[2] if is_block and is_alone else text
