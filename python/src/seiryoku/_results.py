"""What tune and compare return."""

import dataclasses
import functools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from seiryoku._flags import StrPath
from seiryoku._folder import Folder
from seiryoku._functions import Function, Model, Range, arguments
from seiryoku._pictures import Boards, Figure, draw
from seiryoku_program import SeiryokuError

FEWEST_FOR_INTERVAL = 10
"""With fewer games the program shows no interval, and the package gives NaN."""


class Estimate(float):
    """A number that knows its 95% interval."""

    interval: tuple[float, float]

    @classmethod
    def of(cls, printed: Mapping[str, Any]) -> "Estimate":
        estimate = cls(printed["value"])
        estimate.interval = (printed["interval"][0], printed["interval"][1])
        return estimate

    def __repr__(self) -> str:
        if math.isnan(self.interval[0]):
            return f"{self:.5f} (too few games for an interval)"
        return f"{self:.5f} ({self.interval[0]:.5f} to {self.interval[1]:.5f})"


class Tuning(Folder):
    """A search's answer. It shows itself in Jupyter, and can be compared as a model."""

    def __init__(
        self, path: StrPath, function: Function | None = None, ranges: Mapping[str, Range] = {}
    ) -> None:
        super().__init__(path)
        answer = self.results
        self.best: dict[str, float] = answer["best"]
        """By parameter. A shape has none: see the table kernel."""
        self.intervals = {
            name: _interval(ends, answer["train_games"])
            for name, ends in answer["intervals"].items()
        }
        self.model: Model = {key: v for key, v in answer["winner"].items() if key != "name"}
        """The winner: a built-in model's keys, or the function with its best parameters."""
        if function is not None:
            keys = answer["parameter"].split(",")
            self.best = arguments(ranges, [self.best[key] for key in keys])
            self.intervals = dict(zip(ranges, (self.intervals[key] for key in keys), strict=True))
            self.model = functools.partial(function, **self.best)
        self.held_out = self._estimate(answer["held_out"]) if answer["held_out"] else None
        """The winner's score on the games that the search did not see, if there were any."""
        self.gains = {gain["exponent"]: self._estimate(gain) for gain in answer["gains"]}
        """Its paired gains there, by exponent of the power law."""

    @property
    def groups(self) -> pd.DataFrame:
        """With by=: each group's optimum, and its difference from the reference group's."""
        return _groups(self, "groups")

    def _estimate(self, printed: Mapping[str, Any]) -> Estimate:
        interval = _interval(printed["interval"], self.results["held_out_games"])
        return Estimate.of({**printed, "interval": interval})


class Comparison(pd.DataFrame):  # type: ignore[misc]
    """The table comparison, shown as a league. Anything made from it is a plain DataFrame."""

    _metadata = ["folder"]
    folder: Folder
    """Its other tables, and its figures."""

    @classmethod
    def of(cls, folder: Folder) -> "Comparison":
        """Read a comparison's folder."""
        comparison = cls(folder.table("comparison"))
        comparison.folder = folder
        return comparison

    @property
    def groups(self) -> pd.DataFrame:
        """With by=: each model's gain in each group, and its difference from the reference's."""
        return _groups(self.folder, "comparison_groups")

    @property
    def per_game(self) -> pd.DataFrame:
        """A row for each game and model."""
        return self.folder.table("comparison_games")

    def figure(self, name: str | None = None) -> Figure:
        """Return one of the report's figures, by default the ranking."""
        return self.folder.plot(name)

    def compact(self) -> pd.DataFrame:
        """Return each model's accuracy and its gain with the interval, ready for to_latex()."""
        rows = self[self["phase"] == "all"]
        spans = [
            f"{100 * row.gain_low:.2f} to {100 * row.gain_high:.2f}"
            if row.games >= FEWEST_FOR_INTERVAL
            else ""
            for row in rows.itertuples()
        ]
        is_baseline = rows["name"] == self.folder.results["baseline"]
        columns = {
            "model": rows["name"],
            "accuracy (%)": (100 * rows["accuracy"]).round(2),
            "gain (percentage points)": (100 * rows["gain"]).round(2),
            "95% interval": np.where(is_baseline, "baseline", spans),
        }
        return _PaperTable(columns).reset_index(drop=True)

    def worst(self) -> Boards:
        """Draw the positions where the baseline is most wrong, each beside its final territory."""
        answer = self.folder.results
        boards = Boards(warnings=answer["warnings"])
        shape = [int(side) for side in reversed(answer["board"].split("x"))]
        for row in self.folder.table("worst").itertuples():
            stones = np.frombuffer(row.stones, np.int8).reshape(shape)
            values, owners = np.reshape(row.influence, shape), np.reshape(row.ownership, shape)
            score = f"{row.accuracy:.0%} of {row.judged} scored points are right"
            named = f"game_id {row.game_id}, {row.source.rpartition('/')[2]}"
            for board in (
                draw(stones, values, title=f"{answer['baseline']}, move {row.move}: {score}"),
                draw(stones, ownership=owners, title=f"Final territory of {named}"),
            ):
                boards.append(dataclasses.replace(board, move=row.move, to_move=row.to_move))
        return boards

    def __repr__(self) -> str:
        """Print the table with what a reader must know about it, such as whether it is fair."""
        notes = self.folder.results["notes"] if hasattr(self, "folder") else []
        return "\n".join([super().__repr__(), *notes])

    def _repr_html_(self) -> Any:
        """Show the league, unless the table has been changed in place."""
        if hasattr(self, "folder") and self.equals(self.folder.table("comparison")):
            return self.folder._repr_html_()
        return super()._repr_html_()


class _PaperTable(pd.DataFrame):  # type: ignore[misc]
    """Its to_latex() escapes names, which pandas would leave for LaTeX to fail on."""

    @property
    def _constructor(self) -> type["_PaperTable"]:
        return _PaperTable

    def to_latex(self, *arguments: Any, **options: Any) -> Any:
        defaults = {"escape": True, "float_format": "%.2f", "index": self.index.name is not None}
        return super().to_latex(*arguments, **(defaults | options))


def _interval(ends: Sequence[float], games: int) -> tuple[float, float]:
    return (ends[0], ends[1]) if games >= FEWEST_FOR_INTERVAL else (math.nan, math.nan)


def _groups(folder: Folder, table: str) -> pd.DataFrame:
    if not folder.results[table]:
        raise SeiryokuError('this result has no groups. Ask for some, as with by="era"')
    return folder.table(table)
