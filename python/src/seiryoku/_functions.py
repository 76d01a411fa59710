"""A command with the user's own functions: telling the program of them, and answering for them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seiryoku._batch import Slicing, slices_of
from seiryoku._flags import StrPath
from seiryoku._messages import Message
from seiryoku._model import (
    Function,
    as_float32,
    as_model,
    keys_of,
    label_of,
    values_of,
    within_float32,
)
from seiryoku._notices import warn
from seiryoku._program import start

AnyModel = Function | Mapping[str, Any]
"""A function, a Model, or the keys of a built-in model as a config's [[models]] has them."""

Range = tuple[float, float] | range

FAMILY = "python"

UNIT_BITS = 100
"""Scored values are brought near 1 by a multiple of so many halvings, which for most is none."""


def execute(
    command: str,
    paths: Sequence[StrPath],
    keywords: Mapping[str, Any],
    models: Mapping[str, AnyModel] = {},
    ranges: Mapping[str, Range] = {},
    slicings: Mapping[str, Slicing] = {},
    quiet: bool = False,
    attached: Mapping[str, Any] = {},
) -> dict[str, Any]:
    """Run a command with more models, and return its JSON and any positions that it sends.

    With ranges, the only model is tuned. attached is the record or the boards to draw.
    """
    request = {
        **attached,
        "models": described(models),
        "parameters": [parameter(name, ends) for name, ends in ranges.items()],
        "slicings": list(slicings) or None,
    }
    functions = _Functions(models, ranges, any_unit=command in ("compare", "tune"))
    arrays: dict[str, NDArray[Any]] = {}
    with start(command, paths, keywords, request, quiet) as call:
        while message := call.receive():
            if message.kind == "model":
                call.send("values", values=functions.answer(message))
            elif message.kind == "slicing":
                call.send("values", values=slices_of(slicings[message.header["name"]], message))
            else:
                arrays |= message.positions()
        return call.result() | arrays


def name_of(model: AnyModel) -> str:
    """Find a name for a model that was given none, and that no built-in one has."""
    if callable(model):
        return label_of(as_model(model))
    if not isinstance(model, Mapping):
        raise TypeError(f"a model is a function, a dict of keys or a name, not {model!r}")
    shown = (f"{key}={v}" for key, v in model.items() if key not in ("weights", "trained_on"))
    return ", ".join(shown) or "{}"


def described(models: Mapping[str, AnyModel]) -> list[dict[str, Any]]:
    """Give each model's keys, as a config would."""
    return [_keys(name, model) for name, model in models.items()]


def _keys(name: str, model: AnyModel) -> dict[str, Any]:
    if not isinstance(name, str) or not name:
        raise TypeError(f"a model's name must be a text, not {name!r}")
    if callable(model):
        return {**keys_of(as_model(model)), "name": name, "family": FAMILY}
    if not isinstance(model, Mapping):
        raise TypeError(f"model {name!r} must be a function or a dict of keys, not {model!r}")
    return {**model, "name": name}


def parameter(name: str, ends: Range) -> dict[str, Any]:
    """Check a range, and give it as the program declares a parameter."""
    whole = isinstance(ends, range)
    pair = (ends.start, ends.stop - 1) if isinstance(ends, range) and ends.step == 1 else ends
    try:
        low, high = map(float, pair)
    except (TypeError, ValueError):
        low = high = math.nan
    if not -math.inf < low < high < math.inf or isinstance(pair, range | str):
        raise ValueError(
            f"the range of {name} must be (low, high) with low below high, "
            f"or range(low, high + 1) for whole numbers, not {ends!r}"
        )
    return {"name": name, "min": low, "max": high, "whole": whole}


def arguments(ranges: Mapping[str, Range], values: Sequence[float]) -> dict[str, float]:
    """Name the values of the tuned parameters, which the program gives in their order."""
    return {
        name: int(value) if isinstance(ranges[name], range) else float(value)
        for name, value in zip(ranges, values, strict=True)
    }


class _Functions:
    """Computes the maps that the program asks for."""

    def __init__(
        self, models: Mapping[str, AnyModel], ranges: Mapping[str, Range], any_unit: bool
    ) -> None:
        self._ranges, self._any_unit = ranges, any_unit
        self._halvings: dict[str, int] = {}
        self._models = {name: as_model(model) for name, model in models.items() if callable(model)}

    def answer(self, message: Message) -> NDArray[np.float32]:
        name = next(iter(self._models)) if self._ranges else message.header["name"]
        model, positions = self._models[name], message.positions()
        given = arguments(self._ranges, message.header["parameters"])
        label = f"{name}({', '.join(['stones', *(f'{k}={v}' for k, v in given.items())])})"
        values = values_of(model, label, positions, given)
        if self._any_unit and model.output == "influence" and values.itemsize > 4:
            stones = message.columns["stones"]  # The function may have changed its own copy.
            values = self._in_unit(values, stones.reshape(values.shape) == 0, label)
        return as_float32(values)

    def _in_unit(self, values: NDArray[Any], empty: NDArray[np.bool_], label: str) -> NDArray[Any]:
        """Fit values of any size into float32, by one factor for all of a model's batches."""
        largest = np.abs(values * empty).max()
        if largest == 0:
            return values
        bits = int(np.frexp(largest + 0.0)[1])
        halvings = self._halvings.setdefault(label, UNIT_BITS * round(bits / UNIT_BITS))
        if not np.finfo(np.float32).minexp < bits - halvings <= np.finfo(np.float32).maxexp:
            warn(f"the values of {label} span more than float32 does, so its losses are unsure")
        if halvings == 0:
            return values
        with np.errstate(over="ignore", under="ignore"):
            scaled = np.ldexp(values.astype(np.result_type(values, float)), -halvings)
        return within_float32(scaled, np.sign(values))
