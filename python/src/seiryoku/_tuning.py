"""What tune returns."""

import dataclasses
import functools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from seiryoku._flags import StrPath
from seiryoku._folder import Folder
from seiryoku._functions import AnyModel, Range, arguments
from seiryoku._model import Function, as_model
from seiryoku_program import SeiryokuError


class Estimate(float):
    """A number that knows its 95% interval."""

    interval: tuple[float, float]

    @classmethod
    def of(cls, printed: Mapping[str, Any]) -> "Estimate":
        estimate = cls(printed["value"])
        estimate.interval = _interval(printed["interval"])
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
        if "winner" not in answer:
            raise SeiryokuError(f"{self.path} holds no tuning")
        self.best: dict[str, float] = answer["best"]
        """By parameter. A shape has none: see the table kernel."""
        self.intervals = {name: _interval(ends) for name, ends in answer["intervals"].items()}
        self.model: AnyModel = {key: v for key, v in answer["winner"].items() if key != "name"}
        """The winner, which knows the games that it learnt from: a built-in model's keys,
        or a Model of the function with its best parameters."""
        if function is not None:
            self._take(function, ranges)
        self.held_out = Estimate.of(answer["held_out"]) if answer["held_out"] else None
        """The winner's score on the games that the search did not see, if there were any."""
        self.gains = {gain["exponent"]: Estimate.of(gain) for gain in answer["gains"]}
        """Its paired gains there, by exponent of the power law."""

    @classmethod
    def of(cls, folder: StrPath, function: Function | None = None) -> "Tuning":
        """Read a tuning's folder. No folder holds a function, so give again the one that won."""
        return cls(folder, function)

    @property
    def groups(self) -> pd.DataFrame:
        """With by=: each group's optimum, and its difference from the reference group's."""
        return asked_for(self, "groups", 'by="era"')

    @property
    def slices(self) -> pd.DataFrame:
        """With slice= or slices=: each slice's optimum, and its difference from the first's."""
        return asked_for(self, "slices", 'slice="phase"')

    def _take(self, function: Function, ranges: Mapping[str, Range]) -> None:
        """The program adds a _ to the name of a parameter that is also a key of configs."""
        keys = self.results["parameter"].split(",")
        values = [self.best[key] for key in keys]
        names = [key.removesuffix("_") for key in keys]
        self.best = arguments(ranges, values) if ranges else dict(zip(names, values, strict=True))
        self.intervals = dict(zip(self.best, map(self.intervals.__getitem__, keys), strict=True))
        model = as_model(function)
        self.model = dataclasses.replace(
            model,
            function=functools.partial(model.function, **self.best),
            _tuned_on=self.results["winner"]["trained_on"],
        )


def plain(model: Any) -> Any:
    return model.model if isinstance(model, Tuning) else model


def asked_for(folder: Folder, table: str, how: str) -> pd.DataFrame:
    """Read a table that has rows only on request."""
    if not folder.results.get(table):
        what = table.removeprefix("comparison_")
        raise SeiryokuError(f"this result has no {what}. Ask for some, as with {how}")
    return folder.table(table)


def _interval(ends: Sequence[float] | None) -> tuple[float, float]:
    return (ends[0], ends[1]) if ends else (math.nan, math.nan)
