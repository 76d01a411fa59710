"""Positions with all that is known of their games, for training and for slices."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seiryoku._messages import Message
from seiryoku._model import of_shape


@dataclass(frozen=True, eq=False)
class Batch:
    """Some positions. Boards are shaped (positions, height, width), and the rest (positions,)."""

    stones: NDArray[np.int8]
    owners: NDArray[np.int8]
    """Who owns each point when the game ends, or 0. A point is scored if it is empty and owned."""
    to_move: NDArray[np.int8]
    game_id: NDArray[np.int64]
    move: NDArray[np.int32]
    held_out: NDArray[np.bool_]
    """The games that a tuning leaves out. Train on the others."""
    next_move: NDArray[np.int32]
    """The point y * width + x, or -1 for a pass and at the game's end."""
    last_move: NDArray[np.int32]
    komi: NDArray[np.float32]
    """NaN if the record gives none."""
    winner: NDArray[np.int8]
    """As recorded: 1, -1, or 0 for a draw or no result."""
    fingerprint: NDArray[np.str_]

    def __len__(self) -> int:
        return len(self.move)


Slicing = Callable[[Batch], ArrayLike]
"""Gives a mask in the shape of the stones, or the number of each point's slice."""


def batch_of(message: Message) -> Batch:
    arrays: dict[str, Any] = message.positions()
    arrays["held_out"] = arrays["held_out"].astype(bool)
    return Batch(**arrays, fingerprint=np.array(message.header["fingerprint"]))


def slices_of(slicing: Slicing, message: Message) -> NDArray[np.int8]:
    """Call a slicing, and check what it returns."""
    batch, most = batch_of(message), message.header["slices"]
    label, shape = f"the slicing {message.header['name']}", batch.stones.shape
    numbers = of_shape(slicing(batch), shape, label)
    if numbers.dtype.kind not in "bui" or numbers.min() < 0 or numbers.max() >= most:
        raise ValueError(
            f"{label} returned {numbers.dtype} from {np.min(numbers)} to {np.max(numbers)}, "
            f"but must return a mask, or whole numbers from 0 to {most - 1}"
        )
    return numbers.astype(np.int8)
