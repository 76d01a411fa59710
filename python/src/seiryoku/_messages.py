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
    arrays: dict[str, NDArray[Any]]
    """Flat and read-only."""

    @property
    def kind(self) -> str:
        return str(self.header["kind"])

    def boards(self, name: str) -> NDArray[Any]:
        """Copy an array into the shape (positions, height, width)."""
        return self.arrays[name].reshape(-1, *self.header["board"]).copy()


def write(pipe: IO[bytes], header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> None:
    lists = {
        name: pa.ListArray.from_arrays([0, values.size], pa.array(values.ravel()))
        for name, values in arrays.items()
    }
    text = json.dumps(header, allow_nan=False, default=_plain)
    table = pa.table(lists, metadata={"header": text})
    with pa.ipc.new_stream(pipe, table.schema) as stream:
        stream.write_table(table)
    pipe.flush()


def read(pipe: IO[bytes]) -> Message | None:
    """Return None if the pipe ends before a message does."""
    try:
        table = pa.ipc.open_stream(pipe).read_all()
    except (OSError, pa.ArrowInvalid):
        return None
    arrays = {name: table[name].chunk(0).values.to_numpy() for name in table.column_names}
    return Message(json.loads(table.schema.metadata[b"header"]), arrays)


def _plain(value: object) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"{value!r} is neither a number, a text nor a list")
