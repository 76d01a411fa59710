"""Messages to and from the program, as internal/table/message.go writes and reads them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


@dataclass(frozen=True)
class Message:
    header: dict[str, Any]
    columns: dict[str, NDArray[Any]]
    """Flat and read-only."""

    @property
    def kind(self) -> str:
        return str(self.header["kind"])

    def positions(self) -> dict[str, NDArray[Any]]:
        """Copy the columns, with boards in the shape (positions, height, width)."""
        arrays = {name: column.copy() for name, column in self.columns.items()}
        for name in arrays.keys() & {"stones", "owners"}:
            arrays[name] = arrays[name].reshape(-1, self.header["height"], self.header["width"])
        return arrays


def write(pipe: IO[bytes], header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> None:
    """Send a row for each position, along the first axis of every array."""
    columns = {name: _column(values) for name, values in arrays.items()}
    text = json.dumps(header, allow_nan=False, default=_plain)
    table = pa.table(columns, metadata={"header": text})
    with pa.ipc.new_stream(pipe, table.schema) as stream:
        stream.write_table(table)
    pipe.flush()


def read(pipe: IO[bytes]) -> Message | None:
    """Return None if the pipe ends before a message does."""
    try:
        table = pa.ipc.open_stream(pipe).read_all()
    except (OSError, pa.ArrowInvalid):
        return None
    columns = {name: _numbers(table[name].chunk(0)) for name in table.column_names}
    return Message(json.loads(table.schema.metadata[b"header"]), columns)


def _column(values: NDArray[Any]) -> pa.Array:
    flat = pa.array(values.ravel())
    return flat if values.ndim == 1 else pa.FixedSizeListArray.from_arrays(flat, values[0].size)


def _numbers(column: pa.Array) -> NDArray[Any]:
    is_list = pa.types.is_fixed_size_list(column.type)
    return np.asarray(column.flatten() if is_list else column)


def _plain(value: object) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"{value!r} is neither a number, a text nor a list")
