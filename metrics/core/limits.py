"""How much input is accepted. Past a limit, the refusal comes before the work."""

from .errors import InputError

FILE_BYTES = 200_000_000  # also of what a compressed file expands to
SEGMENTS = 200_000
SYSTEMS = 100
RUNS = 1_000  # of a history
FILES = RUNS + 200  # a run or a reference each
OUTPUTS = 2_000_000  # segments x systems
SPARE_ROWS = 50  # for a title and a header
ROWS = OUTPUTS + SPARE_ROWS  # of a table
LINES = 2 * OUTPUTS  # of a text file, where a row may span lines
CELLS = 20_000_000  # of a table, or values in a JSON file
REFERENCES = 200  # for one segment; a pool may hold as many as SEGMENTS
CHARACTERS = 100_000  # in one text
COLUMNS = 500
JSON_DEPTH = 20


def refuse_beyond(limit: int, amount: int, subject: str, things: str) -> None:
    if amount > limit:
        raise InputError(f"{subject} has {amount:,} {things}, and the limit is {limit:,}.")


def refuse_expansion(size: int, name: str) -> None:
    """Refuses a compressed file as soon as what has been unpacked of it passes the limit."""
    if size > FILE_BYTES:
        raise InputError(f"{name} expands to more text than the limit of {FILE_BYTES:,} bytes.")
