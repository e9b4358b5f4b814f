"""pandas DataFrames and Hugging Face Datasets, as files that the usual reader takes."""

from typing import Any

from ...core.errors import InputError
from ...core.file import File


def is_frame(value: object) -> bool:
    """By what it can do, so that neither library has to be imported."""
    return hasattr(value, "to_pandas") or (hasattr(value, "to_json") and hasattr(value, "columns"))


def frame_as_file(frame: Any, default_name: str) -> File:
    """The frame's rows as JSON records. `frame.attrs["name"]` names it, as a file's stem would."""
    if hasattr(frame, "to_pandas"):
        frame = frame.to_pandas()
    name = frame.attrs.get("name", default_name)
    try:
        if any(frame.index.names):
            frame = frame.reset_index()
        text = frame.to_json(
            orient="records", date_format="iso", double_precision=15, default_handler=str
        )
    except (ValueError, OverflowError) as error:
        raise InputError(f"{name} cannot be read as a table: {error}") from None
    return File(f"{name}.json", text.encode())
