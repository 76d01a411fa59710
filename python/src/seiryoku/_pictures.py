"""Figures and boards, which show themselves in Jupyter and save themselves. The program draws."""

import base64
import html
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from seiryoku._flags import StrPath
from seiryoku._functions import as_float32, execute
from seiryoku._maps import checked_stones
from seiryoku._notices import forget_shown
from seiryoku_program import SeiryokuError


@dataclass(frozen=True)
class Figure:
    """One of the report's figures."""

    svg: str = field(repr=False)
    data: pd.DataFrame = field(repr=False)
    """What is drawn, for a plot of your own."""
    _origin: tuple[Path, str] | None = field(default=None, repr=False)

    def save(self, path: StrPath) -> None:
        """Write it as .svg, .png or .pdf, by the name."""
        kind, file = _format_of(path), self.svg.encode()
        if kind != "svg":
            if self._origin is None or figure_of(*self._origin).svg != self.svg:
                raise SeiryokuError("no folder has this figure now, so it can be saved as SVG only")
            folder, name = self._origin
            file = _file(execute("figure", [folder], {"name": name, "format": kind}))
        Path(path).expanduser().write_bytes(file)

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return image(self.svg, "a figure")


def figure_of(folder: Path, name: str) -> Figure:
    drawn = execute("figure", [folder], {"name": name})
    header, *rows = drawn["rows"]
    cells = [[np.nan if cell is None else cell for cell in row] for row in rows]
    return Figure(_file(drawn).decode(), pd.DataFrame(cells, columns=header), (folder, name))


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

    def save(self, path: StrPath) -> None:
        """Write it as .svg, .png or .pdf, by the name."""
        kind = _format_of(path)
        file = self.svg.encode() if kind == "svg" else _paint(self._drawn, kind)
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
    position = checked_stones(stones).copy()
    if position.ndim != 2:
        raise ValueError(f"draw takes one position, shaped (height, width), not {position.shape}")
    values = None if influence is None else np.array(influence, float)
    owners = None if ownership is None else checked_stones(ownership, "ownership").copy()
    for name, array in [("influence", values), ("ownership", owners)]:
        if array is not None and (array.shape != position.shape or not np.isfinite(array).all()):
            raise ValueError(f"{name} must be finite, in the shape of the stones, {position.shape}")
    shades = None if values is None else as_float32(values)
    drawn = {
        "Size": {"Height": position.shape[0], "Width": position.shape[1]},
        "Stones": position.ravel(),
        "Values": None if shades is None else shades.ravel(),
        "Owners": None if owners is None else owners.ravel(),
        "Dead": None if owners is None else np.flatnonzero(position * owners < 0),
        "Last": -1,
        "Threshold": threshold,
        "Title": title,
    }
    svg = _paint(drawn, "svg").decode()
    return Board(0, position, shades, owners, svg, 1, None, None, None, title, drawn)


def image(svg: str, label: str, style: str = "max-width: 100%") -> str:
    """A notebook that is not trusted hides an SVG, but shows an image."""
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return f'<img alt="{html.escape(label)}" style="{style}" src="{source}">'


def _paint(drawn: dict[str, Any], kind: str) -> bytes:
    return _file(execute("draw", [], {"format": kind}, attached={"board": drawn}))


def _file(printed: dict[str, Any]) -> bytes:
    return base64.b64decode(printed["file"])


def _format_of(path: StrPath) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("svg", "png", "pdf"):
        raise ValueError(f"a picture is saved as .svg, .png or .pdf, not as {path}")
    return kind
