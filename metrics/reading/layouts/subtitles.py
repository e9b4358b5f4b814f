"""Subtitles in SRT or WebVTT: a segment for each cue, or all the cues as one text."""

import re
from typing import Any

from ...core.errors import InputError
from ...core.read_spec import FileSpec
from ..opened import Opened
from ..table import Column, Table
from .layout import Layout

_SRT_START = re.compile(r"\d+ *\n\d+:\d\d:\d\d[,.]\d+ *-->")


def _fits(file: Opened) -> bool:
    start = "\n".join(file.head[:2])
    return start.startswith("WEBVTT") or bool(_SRT_START.match(start))


def _cues(file: Opened) -> list[Any]:
    import webvtt  # late: few inputs need it

    text = file.text.lstrip()
    try:
        kind = "vtt" if text.startswith("WEBVTT") else "srt"
        return list(webvtt.WebVTT.from_buffer(text.split("\n"), format=kind).captions)
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise InputError(f"{file.name} is not valid SRT or WebVTT: {error}.") from None


def have_same_cues(files: list[Opened]) -> bool:
    """Whether the nth cue of each file is shown at the same time."""
    cues = list(map(_cues, files))
    return len(set(map(len, cues))) == 1 and all(
        max(cue.start for cue in row) <= min(cue.end for cue in row)
        for row in zip(*cues, strict=True)
    )


def _texts(file: Opened) -> list[str]:
    return [" ".join(cue.text.split()) for cue in _cues(file)]


def _read_cues(file: Opened, spec: FileSpec) -> Table:
    return Table(file.name, [Column(file.path.stem, _texts(file), file=file.name)])


def _read_whole(file: Opened, spec: FileSpec) -> Table:
    column = Column(file.path.stem, [" ".join(_texts(file))], file=file.name)
    return Table(file.name, [column], notices=[f"The cues of {file.name} are scored as one text."])


SUBTITLES = Layout("subtitles", "Subtitles, a segment a cue", _fits, _read_cues)
# Only another file's cues can show that this one is needed.
TRANSCRIPT = Layout("transcript", "Subtitles, as one text", lambda file: False, _read_whole)
