"""A user's own function as a model: calling it, and checking what it returns."""

import functools
import inspect
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seiryoku import _messages
from seiryoku._lists import fingerprints

Function = Callable[..., ArrayLike]
"""Takes int8 stones shaped (positions, height, width), and returns values of that shape."""

OUTPUTS = ("influence", "probability", "ownership", "logit")

SITUATION = ("to_move", "move", "last_move", "komi")
"""What a function gets besides the stones, if it names them."""


@dataclass(frozen=True, eq=False)
class Model:
    """A function of stones, with what its values mean and which games it learnt from."""

    function: Function
    _: KW_ONLY
    output: str = "influence"
    """Any numbers that are positive for Black; the "probability" that Black owns a point;
    "ownership", which is twice that less 1; or "logit", its log odds."""
    trained_on: Any = field(default=None, repr=False)
    """The games that no comparison may score it on: anything that games= takes, or a Tuning."""
    name: str | None = None
    _tuned_on: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The split and the question of the tuning that chose its parameters."""

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"a Model is made of a function, not of {self.function!r}")
        if self.output not in OUTPUTS:
            raise ValueError(f"output is one of {', '.join(OUTPUTS)}, not {self.output!r}")
        if not isinstance(self.trained_on, str | os.PathLike | None):
            listed = fingerprints("trained_on", self.trained_on)  # An iterator serves only once.
            object.__setattr__(self, "trained_on", listed)

    def __call__(self, *arguments: Any, **keywords: Any) -> ArrayLike:
        return self.function(*arguments, **keywords)


def as_model(function: Function) -> Model:
    return function if isinstance(function, Model) else Model(function)


def label_of(model: Model) -> str:
    """Find a name for a model that may have none, and that no built-in one has."""
    function = getattr(model.function, "func", model.function)
    return model.name or f"{getattr(function, '__name__', 'function')}()"


def keys_of(model: Model) -> dict[str, Any]:
    """Describe a model as a config would."""
    training = dict(model._tuned_on)
    if isinstance(model.trained_on, list):
        training["fingerprints"] = model.trained_on
    elif model.trained_on is not None:
        path = os.path.expanduser(model.trained_on)
        training["tuning" if os.path.isdir(path) else "games"] = path
    return {"output": model.output} | ({"trained_on": training} if training else {})


def serve(model: Function) -> None:
    """Answer `seiryoku --model-command` until it is done. Anything printed goes to stderr."""
    own = as_model(model)
    if sys.stdin.isatty():
        sys.exit(f'This is a model for seiryoku. Give it --model-command "python {sys.argv[0]}"')
    sys.stdout.flush()
    # Left open, so that after an exception the program sees the end only when the cause is told.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", closefd=False)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    _messages.write(answers, keys_of(own) | ({"name": own.name} if own.name else {}), {})
    while request := _messages.read(sys.stdin.buffer):
        values = values_of(own, label_of(own), request.positions(), {})
        _messages.write(answers, {}, {"values": as_float32(values)})


def values_of(
    model: Model, label: str, positions: Mapping[str, NDArray[Any]], given: Mapping[str, Any]
) -> NDArray[Any]:
    """Call a model with what it asks for of some positions, and check what it returns."""
    wanted = {name: positions[name] for name in SITUATION if _asks_for(model.function, name)}
    shape = positions["stones"].shape
    returned = model.function(positions["stones"], **(wanted | dict(given)))
    values = of_shape(returned, shape, label)
    kinds = "buif" if model.output == "probability" else "if"
    if values.dtype.kind not in kinds or np.ma.is_masked(returned):
        raise ValueError(
            f"{label} returned {'masked values' if np.ma.is_masked(returned) else values.dtype}, "
            "but must return signed numbers: above 0 for Black, and below for White"
        )
    if not np.isfinite(values).all():
        position, y, x = np.argwhere(~np.isfinite(values))[0]
        what = "NaN" if np.isnan(values[position, y, x]) else "infinity"
        raise ValueError(
            f"{label} returned {what} at row {y}, column {x} of a position. "
            "Every value must be finite, also under a stone: return 0 for no opinion"
        )
    return values


def _asks_for(function: Function, name: str) -> bool:
    if isinstance(function, functools.partial) and name in function.keywords:
        return False
    try:  # A module of PyTorch has its arguments in forward.
        return name in inspect.signature(getattr(function, "forward", function)).parameters
    except ValueError:  # Some compiled functions have no signature.
        return False


def of_shape(returned: ArrayLike, shape: tuple[int, ...], label: str) -> NDArray[Any]:
    values = np.asarray(returned)
    if values.shape != shape:
        got = "None" if returned is None else f"the shape {values.shape}"
        raise ValueError(
            f"{label} returned {got}, but must return the shape of its stones, "
            f"(positions, height, width) = {shape}"
        )
    return values


def as_float32(values: NDArray[Any]) -> NDArray[np.float32]:
    """Keep every sign, also of a value that is too small or too large."""
    try:
        with np.errstate(over="raise", under="raise"):
            return values.astype(np.float32, copy=False)
    except FloatingPointError:
        return within_float32(values, np.sign(values))


def within_float32(values: NDArray[Any], signs: NDArray[Any]) -> NDArray[np.float32]:
    limits = np.finfo(np.float32)
    return np.asarray(signs * np.clip(np.abs(values), limits.tiny, limits.max), dtype=np.float32)
