"""The built-in models and the judge of ownership, on any positions."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seiryoku._flags import given
from seiryoku._notices import warn
from seiryoku._program import start

BATCH = 4096


def influence(
    stones: ArrayLike,
    family: str = "power",
    *,
    to_move: ArrayLike = 1,
    move: ArrayLike = 0,
    last_move: ArrayLike = -1,
    komi: float | None = None,
    **keys: Any,
) -> NDArray[np.float32]:
    """Return a model's map of each position, in the shape of the stones.

    stones is shaped (..., height, width), with 1 for Black, -1 for White and 0 for empty. keys are
    the family's, as in a config. The other arguments are for the models that use them. All
    but komi may be given for each position.
    """
    request = {"models": [{"family": family, **given(keys)}]}
    return _ask("maps", {}, request, stones, komi, to_move, move, last_move)


def ownership(stones: ArrayLike, *, to_move: ArrayLike = 1, **flags: Any) -> NDArray[np.int8]:
    """Return who owns each point of each finished position: 1, -1, or 0 for neither.

    stones is shaped (..., height, width), with any dead stones still there. flags choose the
    judge, as for run(). An unfinished position is refused, unless play_out=True guesses its ending.
    """
    komi = flags.pop("komi", None)
    return _ask("judge", flags, {}, stones, komi, to_move).astype(np.int8)


def _ask(
    command: str,
    flags: dict[str, Any],
    request: dict[str, Any],
    stones: ArrayLike,
    komi: float | None,
    to_move: ArrayLike,
    move: ArrayLike = 0,
    last_move: ArrayLike = -1,
) -> NDArray[np.float32]:
    boards = checked_stones(stones)
    if not np.isin(to_move, (-1, 1)).all():
        raise ValueError("to_move must be 1 for Black or -1 for White")
    *positions, height, width = boards.shape
    columns: dict[str, NDArray[Any]] = {
        "stones": boards.reshape(math.prod(positions), height * width),
        "to_move": np.broadcast_to(to_move, positions).astype(np.int8).ravel(),
        "move": np.broadcast_to(move, positions).astype(np.int32).ravel(),
        "last_move": np.broadcast_to(last_move, positions).astype(np.int32).ravel(),
    }
    values = np.empty(columns["stones"].shape, np.float32)
    with start(command, [], flags, request) as call:
        for first in range(0, len(values), BATCH):
            some = {name: column[first : first + BATCH] for name, column in columns.items()}
            call.send("stones", {"height": height, "width": width, "komi": komi}, **some)
            answer = call.receive()
            assert answer is not None
            values[first : first + BATCH] = answer.columns["values"].reshape(-1, height * width)
        call.send("end")
        call.receive()
    return values.reshape(boards.shape)


def checked_stones(stones: ArrayLike, name: str = "stones") -> NDArray[np.int8]:
    """Refuse boards in any other code than the package's."""
    boards = np.asarray(stones)
    if boards.ndim < 2:
        raise ValueError(f"{name} must be shaped (..., height, width), not {boards.shape}")
    if (wrong := boards[~np.isin(boards, (-1, 0, 1))]).size:
        raise ValueError(
            f"{name} must be 1 for Black, -1 for White or 0 for empty, not {wrong[0]}. "
            "For a board with 2 for White, pass np.where(board == 2, -1, board.astype(int))"
        )
    if boards.dtype.kind in "bu":
        warn(f"{name} of the type {boards.dtype} cannot hold -1 for White, so all are Black's")
    return boards.astype(np.int8, copy=False)
