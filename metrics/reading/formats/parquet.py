"""Parquet, as pandas and Hugging Face datasets save it."""

from collections.abc import Iterator
from typing import Any

from ...core import limits
from ...core.errors import InputError

_BATCH_ROWS = 2048


def parquet_records(name: str, data: bytes) -> list[dict[str, Any]]:
    import pyarrow  # late: slow to import

    try:
        return list(_records(name, data))
    except (pyarrow.ArrowException, OSError, UnicodeError, OverflowError):
        raise InputError(f"{name} is not a Parquet file, or it is damaged.") from None


def _records(name: str, data: bytes) -> Iterator[dict[str, Any]]:
    from pyarrow import BufferReader, parquet

    about = parquet.read_metadata(BufferReader(data))
    limits.refuse_beyond(limits.OUTPUTS, about.num_rows, name, "rows")
    limits.refuse_beyond(limits.COLUMNS, about.num_columns, name, "columns")
    groups = map(about.row_group, range(about.num_row_groups))
    chunks = [group.column(at) for group in groups for at in range(about.num_columns)]
    limits.refuse_beyond(limits.CELLS, sum(each.num_values for each in chunks), name, "values")
    limits.refuse_expansion(sum(each.total_uncompressed_size for each in chunks), name)
    # A text that is stored once for many rows stays so, until its size has been counted.
    shared = {each.path_in_schema for each in chunks if each.has_dictionary_page}
    file = parquet.ParquetFile(BufferReader(data), read_dictionary=list(shared))
    size = 0
    for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
        size += sum(map(_expanded_size, batch.columns))
        limits.refuse_expansion(size, name)
        for values in zip(*map(_values, batch.columns), strict=True):
            yield dict(zip(batch.schema.names, values, strict=True))


def _expanded_size(array: Any) -> int:
    from pyarrow import compute, types

    if types.is_dictionary(array.type):
        lengths = compute.binary_length(array.dictionary)
        return int(compute.sum(lengths.take(array.indices)).as_py() or 0)
    if types.is_struct(array.type):
        return sum(map(_expanded_size, array.flatten()))
    return _expanded_size(array.values) if hasattr(array, "values") else int(array.nbytes)


def _values(array: Any) -> list[Any]:
    from pyarrow import types

    if types.is_dictionary(array.type):
        array = array.dictionary_decode()
    values: list[Any] = array.to_pylist()
    if types.is_floating(array.type):
        return [None if value != value else value for value in values]
    if types.is_binary(array.type):  # old writers store text so
        return [value and value.decode(errors="replace") for value in values]
    return values
