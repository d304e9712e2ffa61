"""Writing DataFrames to one CSV or Parquet file, a piece at a time."""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, TYPE_CHECKING, Any

from ..support.files import Path, atomic_write

if TYPE_CHECKING:
    import pandas as pd

FORMULA = r"\s*[=+\-@]|[\t\r]"  # a spreadsheet would run a cell that starts like this


def save_frames(path: Path, frames: Iterable[pd.DataFrame]) -> None:
    """Write one or more frames with the same columns as one table, without their index.

    The file's name chooses the format. The file is replaced only once it is complete.
    """
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (".csv", ".parquet"):
        raise ValueError(f"the name must end in .csv or .parquet, and {os.fspath(path)!r} does not")
    write = write_csv if suffix == ".csv" else write_parquet
    with atomic_write(path, binary=write is write_parquet) as file:
        write(file, frames)


def write_csv(file: IO[str], frames: Iterable[pd.DataFrame]) -> None:
    """Write text in quotes, and with an apostrophe in front if it looks like a formula."""
    for number, frame in enumerate(frames):
        header = not number and [re.sub(f"^(?={FORMULA})", "'", str(name)) for name in frame]
        frame.apply(_without_formulas).to_csv(
            file, header=header, index=False, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC
        )


def _without_formulas(column: pd.Series[Any]) -> pd.Series[Any]:
    if column.dtype.kind != "O":
        return column
    cells = column.cat.categories if column.dtype == "category" else column
    if not cells.astype(str).str.match(FORMULA, na=False).any():
        return column
    is_formula = column.astype(str).str.match(FORMULA, na=False)
    return column.astype(object).mask(is_formula, "'" + column[is_formula].astype(str))


def write_parquet(file: IO[bytes], frames: Iterable[pd.DataFrame]) -> None:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        message = "a Parquet file needs pyarrow: install mastermind-engine[parquet], or pyarrow"
        raise ImportError(message) from None

    def common_type(kind: Any) -> Any:
        """Return a type that suits every piece, however many categories it has."""
        if pa.types.is_dictionary(kind):
            return pa.dictionary(pa.int32(), common_type(kind.value_type))
        return pa.string() if kind in (pa.large_string(), pa.null()) else kind

    tables: Iterator[Any] = (pa.Table.from_pandas(frame, preserve_index=False) for frame in frames)
    first = next(tables)
    fields = [field.with_type(common_type(field.type)) for field in first.schema]
    schema = pa.schema(fields, first.schema.metadata)  # which has pandas's types, such as Int64
    # Integers are smaller and quicker as differences, and the range of a column of codes is no use.
    integers = [field.name for field in schema if pa.types.is_integer(field.type)]
    options = {
        "column_encoding": dict.fromkeys(integers, "DELTA_BINARY_PACKED"),
        "use_dictionary": [name for name in schema.names if name not in integers],
        "write_statistics": integers,
    }
    with pq.ParquetWriter(file, schema, **options) as writer, ThreadPoolExecutor(1) as thread:
        writing = thread.submit(writer.write_table, first.cast(schema))
        for table in tables:  # the next piece is made while the last one is written
            writing.result()
            writing = thread.submit(writer.write_table, table.cast(schema))
        writing.result()
