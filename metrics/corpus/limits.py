"""How much input is accepted. Past a limit, the refusal comes before the work."""

from ..errors import InputError

FILE_BYTES = 200_000_000  # for XLSX, once unpacked
SEGMENTS = 200_000
SYSTEMS = 100
OUTPUTS = 2_000_000  # segments x systems
LINES = 2 * OUTPUTS  # of a table, where a row may span lines
REFERENCES = 200  # for one segment; a pool may hold as many as SEGMENTS
CHARACTERS = 100_000  # in one text
COLUMNS = 500
JSON_DEPTH = 20


def refuse_beyond(limit: int, amount: int, subject: str, things: str) -> None:
    if amount > limit:
        raise InputError(f"{subject} has {amount:,} {things}, and the limit is {limit:,}.")
