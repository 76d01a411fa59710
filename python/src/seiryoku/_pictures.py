"""Figures and boards, which show themselves in Jupyter and save themselves. The program draws."""

import base64
import html
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from seiryoku._flags import StrPath
from seiryoku._functions import execute
from seiryoku._maps import checked_stones
from seiryoku._model import as_float32
from seiryoku._notices import forget_shown
from seiryoku_program import SeiryokuError


@dataclass(frozen=True)
class Figure:
    """One of a report's figures, or a grid of boards."""

    svg: str = field(repr=False)
    data: pd.DataFrame = field(repr=False)
    """What is drawn, for a plot of your own."""
    _encode: Callable[[str], bytes] = field(repr=False, compare=False)

    def save(self, path: StrPath) -> None:
        """Write it as .svg, .png or .pdf, by the name."""
        kind = _format_of(path)
        file = self.svg.encode() if kind == "svg" else self._encode(kind)
        Path(path).expanduser().write_bytes(file)

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return image(self.svg, "a figure")


def figure_of(folder: Path, name: str) -> Figure:
    drawn = execute("figure", [folder], {"name": name})
    header, *rows = drawn["rows"]
    cells = [[np.nan if cell is None else cell for cell in row] for row in rows]
    svg = _file(drawn).decode()
    return Figure(svg, pd.DataFrame(cells, columns=header), partial(_redraw, folder, name, svg))


def _redraw(folder: Path, name: str, svg: str, kind: str) -> bytes:
    if figure_of(folder, name).svg != svg:
        raise SeiryokuError("no folder has this figure now, so it can be saved as SVG only")
    return _file(execute("figure", [folder], {"name": name, "format": kind}))


@dataclass(frozen=True, eq=False)
class Board:
    """One position. Its arrays are shaped (height, width)."""

    move: int
    stones: NDArray[np.int8] = field(repr=False)
    influence: NDArray[np.float32] | None = field(repr=False)
    """None if ownership is drawn."""
    ownership: NDArray[np.int8] | None = field(repr=False)
    svg: str = field(repr=False)
    to_move: int
    secure: NDArray[np.int8] | None = field(repr=False)
    """With moyo=True: 1 where an empty point is secure for Black, and -1 for White."""
    moyo: NDArray[np.int8] | None = field(repr=False)
    big_points: list[dict[str, float]] | None = field(repr=False)
    """With big_points=N: the x, y and size of each, the biggest first."""
    title: str = ""
    _drawn: dict[str, Any] = field(default_factory=dict, repr=False)
    """The fields of draw.Board in Go."""
    game_id: int | None = None
    """Set in the examples of a comparison."""

    def save(self, path: StrPath) -> None:
        """Write it as .svg, .png or .pdf, by the name."""
        kind = _format_of(path)
        file = self.svg.encode() if kind == "svg" else _paint([self._drawn], 1, kind)
        Path(path).expanduser().write_bytes(file)

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return image(self.svg, self.title or "a board")


class Boards(list[Board]):
    """Boards that show themselves two to a row, under their result's warnings."""

    def __init__(self, boards: Iterable[Board] = (), warnings: Iterable[str] = ()) -> None:
        super().__init__(boards)
        self._warnings = list(warnings)

    def _repr_html_(self) -> str:
        caveats = "".join(f"<p><em>{html.escape(text)}</em></p>" for text in self._warnings)
        forget_shown(caveats)
        pictures = (image(board.svg, board.title, "width: 49%") for board in self)
        return f'<div style="max-width: 52rem">{caveats}{" ".join(pictures)}</div>'


def draw(
    stones: ArrayLike,
    influence: ArrayLike | None = None,
    *,
    ownership: ArrayLike | None = None,
    title: str = "",
    threshold: float | None = None,
) -> Board:
    """Draw stones shaped (height, width), alone or with a map or with the owner of each point.

    A map's tint deepens with each doubling from threshold, which is 0.031 by default.
    """
    position = _one_position(stones)
    values = None if influence is None else np.array(influence, float)
    owners = None if ownership is None else checked_stones(ownership, "ownership").copy()
    for name, array in [("influence", values), ("ownership", owners)]:
        if array is not None and (array.shape != position.shape or not np.isfinite(array).all()):
            raise ValueError(f"{name} must be finite, in the shape of the stones, {position.shape}")
    shades = None if values is None else as_float32(values)
    layers = {
        "Values": None if shades is None else shades.ravel(),
        "Owners": None if owners is None else owners.ravel(),
        "Dead": None if owners is None else np.flatnonzero(position * owners < 0),
        "Threshold": threshold,
    }
    return _board(position, shades, owners, title, layers)


def heat(
    values: ArrayLike,
    label: str = "",
    *,
    stones: ArrayLike | None = None,
    title: str = "",
    limits: tuple[float, float] | None = None,
) -> Board:
    """Draw a number at each point of a board shaped (height, width), on a linear scale.

    NaN leaves a point blank. The scale spans the values, or else limits=(low, high).
    """
    numbers = np.ma.filled(np.ma.array(values, float), np.nan)
    known = numbers[~np.isnan(numbers)]
    if numbers.ndim != 2 or known.size == 0 or np.isinf(known).any():
        raise ValueError("heat takes finite numbers shaped (height, width), with NaN for no value")
    position = _one_position(np.zeros(numbers.shape) if stones is None else stones)
    if position.shape != numbers.shape:
        raise ValueError(f"the stones must be in the shape of the values, {numbers.shape}")
    low, high = (known.min(), known.max()) if limits is None else limits
    if limits is not None and not -np.inf < low < high < np.inf:
        raise ValueError(f"limits must be (low, high) with low below high, not {limits!r}")
    cells = [None if np.isnan(number) else number for number in numbers.ravel()]
    scale = {"Values": cells, "Low": low, "High": high, "Label": label}
    return _board(position, numbers.astype(np.float32), None, title, {"Heat": scale})


def grid(boards: Iterable[Board | Iterable[Board]], columns: int | None = None) -> Figure:
    """Set boards side by side as one figure. An item that has several boards is a row of them."""
    rows = [[item] if isinstance(item, Board) else list(item) for item in boards]
    flat = [board for row in rows for board in row]
    if not flat or not all(isinstance(board, Board) for board in flat):
        raise TypeError("grid takes a list of one or more boards")
    if columns is None:
        usual = 2 if isinstance(boards, Boards) else min(len(flat), 3)
        columns = len(rows[0]) if len(rows[0]) > 1 else usual
    encode = partial(_paint, [board._drawn for board in flat], columns)
    data = pd.DataFrame([{"title": b.title, "game_id": b.game_id, "move": b.move} for b in flat])
    return Figure(encode("svg").decode(), data, encode)


def _one_position(stones: ArrayLike) -> NDArray[np.int8]:
    position = checked_stones(stones).copy()
    if position.ndim != 2:
        raise ValueError(f"draw takes one position, shaped (height, width), not {position.shape}")
    return position


def _board(
    stones: NDArray[np.int8],
    values: NDArray[np.float32] | None,
    owners: NDArray[np.int8] | None,
    title: str,
    layers: dict[str, Any],
) -> Board:
    size = {"Height": stones.shape[0], "Width": stones.shape[1]}
    drawn = {"Size": size, "Stones": stones.ravel(), "Last": -1, "Title": title, **layers}
    svg = _paint([drawn], 1, "svg").decode()
    return Board(0, stones, values, owners, svg, 1, None, None, None, title, drawn)


def image(svg: str, label: str, style: str = "max-width: 100%") -> str:
    """A notebook that is not trusted hides an SVG, but shows an image."""
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return f'<img alt="{html.escape(label)}" style="{style}" src="{source}">'


def _paint(drawn: list[dict[str, Any]], columns: int, kind: str) -> bytes:
    flags = {"format": kind, "columns": columns}
    return _file(execute("draw", [], flags, attached={"boards": drawn}))


def _file(printed: dict[str, Any]) -> bytes:
    return base64.b64decode(printed["file"])


def _format_of(path: StrPath) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("svg", "png", "pdf"):
        raise ValueError(f"a picture is saved as .svg, .png or .pdf, not as {path}")
    return kind
