"""Writing DataFrames to one CSV or Parquet file, a piece at a time."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, Any

from ..support.files import Path, atomic_write

if TYPE_CHECKING:
    import pandas as pd

FORMULA = r"\s*[=+\-@]|[\t\r]"  # a spreadsheet would run a cell that starts like this


def save_frames(path: Path, frames: Iterable[pd.DataFrame]) -> None:
    """Write one or more frames with the same columns as one table, without their index.

    The file's name chooses the format. The file is replaced only once it is complete.
    """
    write = WRITERS.get(os.path.splitext(path)[1].lower())
    if write is None:
        raise ValueError(f"the name must end in .csv or .parquet, and {os.fspath(path)!r} does not")
    with atomic_write(path, binary=True) as file:
        write(file, frames)


def _write_csv(file: IO[bytes], frames: Iterable[pd.DataFrame]) -> None:
    """Write text in quotes, and with an apostrophe in front if it looks like a formula."""
    import pyarrow as pa
    from pyarrow.csv import CSVWriter

    def escaped(values: Iterable[object]) -> list[str]:
        return [f"'{text}" if re.match(FORMULA, text) else text for text in map(str, values)]

    def cells(column: pd.Series[Any]) -> Any:
        if column.dtype.kind in "biuf":
            return pa.array(column)
        if column.dtype != "category":
            column = column.astype("string[pyarrow]").astype("category")
        places = column.cat.codes.to_numpy()
        texts = pa.array(escaped(column.cat.categories), pa.large_string())
        return texts.take(pa.array(places, mask=places < 0))

    tables = (
        pa.table([cells(each) for _, each in frame.items()], escaped(frame)) for frame in frames
    )
    first = next(tables)
    _write_tables(CSVWriter(file, first.schema), first, tables)


def _write_parquet(file: IO[bytes], frames: Iterable[pd.DataFrame]) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    def common_type(kind: Any) -> Any:
        """Return a type that suits every piece, however many categories it has."""
        if pa.types.is_dictionary(kind):
            return pa.dictionary(pa.int32(), common_type(kind.value_type))
        return pa.string() if kind in (pa.large_string(), pa.null()) else kind

    tables = (pa.Table.from_pandas(frame, preserve_index=False) for frame in frames)
    first = next(tables)
    fields = [field.with_type(common_type(field.type)) for field in first.schema]
    schema = pa.schema(fields, first.schema.metadata)  # which has pandas's types, such as Int64
    # Integers are smaller and quicker as differences, and the range of a column of codes is no use.
    integers = [field.name for field in schema if pa.types.is_integer(field.type)]
    writer = ParquetWriter(
        file,
        schema,
        column_encoding=dict.fromkeys(integers, "DELTA_BINARY_PACKED"),
        use_dictionary=[name for name in schema.names if name not in integers],
        write_statistics=integers,
    )
    _write_tables(writer, first.cast(schema), (table.cast(schema) for table in tables))


def _write_tables(writer: Any, first: Any, others: Iterator[Any]) -> None:
    """Write each table on a second thread, while this thread makes the next."""
    from concurrent.futures import ThreadPoolExecutor

    with writer, ThreadPoolExecutor(1) as thread:
        writing = thread.submit(writer.write_table, first)
        for table in others:
            writing.result()
            writing = thread.submit(writer.write_table, table)
        writing.result()


WRITERS = {".csv": _write_csv, ".parquet": _write_parquet}
