"""The positions of a comparison where a model is most wrong, or where two differ most."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seiryoku._pictures import Board, draw, grid, image

Row = Mapping[str, Any]
"""Has the columns of the table worst."""


@dataclass(frozen=True, eq=False)
class Disagreement:
    """A position with two models' maps. Iterating gives a Board for each, and for the ownership."""

    game_id: int
    source: str
    move: int
    to_move: int
    stones: NDArray[np.int8] = field(repr=False)
    maps: dict[str, NDArray[np.float32]] = field(repr=False)
    """By the models' names."""
    ownership: NDArray[np.int8] = field(repr=False)
    _rows: Mapping[str, Row] = field(repr=False)

    def __iter__(self) -> Iterator[Board]:
        return iter(boards_of(self._rows))

    def _repr_html_(self) -> str:
        return image(grid([self]).svg, f"game_id {self.game_id}, move {self.move}")


def shaped(row: Row, board: str) -> Row:
    """Turn a row's lists into boards of a size such as 19x19."""
    shape = [int(side) for side in reversed(board.split("x"))]
    kinds = {"stones": np.int8, "influence": np.float32, "ownership": np.int8}
    return {**row, **{key: np.array(row[key], kind).reshape(shape) for key, kind in kinds.items()}}


def disagreement_of(rows: Mapping[str, Row]) -> Disagreement:
    """Take one position's row of each model, by name."""
    first = next(iter(rows.values()))
    shared = ("game_id", "source", "move", "to_move", "stones", "ownership")
    maps = {name: row["influence"] for name, row in rows.items()}
    return Disagreement(**{key: first[key] for key in shared}, maps=maps, _rows=rows)


def boards_of(rows: Mapping[str, Row]) -> list[Board]:
    """Draw one position with each model's map, and then with its final ownership."""
    boards = []
    for name, row in rows.items():
        score = f"{row['accuracy']:.0%} of {row['judged']} scored points are right"
        title = f"{name}, move {row['move']}: {score}"
        boards.append(draw(row["stones"], row["influence"], title=title))
    title = f"Final territory of game_id {row['game_id']}, {row['source'].rpartition('/')[2]}"
    boards.append(draw(row["stones"], ownership=row["ownership"], title=title))
    where = {key: row[key] for key in ("game_id", "move", "to_move")}
    return [dataclasses.replace(board, **where) for board in boards]
