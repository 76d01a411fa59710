"""A stored run, and the questions that can be asked of its games."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seiryoku._flags import StrPath, given
from seiryoku._folder import Folder
from seiryoku._functions import Function, Model, Range, execute, name_of, parameter
from seiryoku._games import Game, game, plain, show
from seiryoku._pictures import Board
from seiryoku._program import start
from seiryoku._results import Comparison, Tuning
from seiryoku._scratch import new_folder
from seiryoku_program import SeiryokuError

WHOLE_PARAMETERS = {"dilations", "erosions"}
"""The built-in parameters that take whole numbers only."""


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
    """The games that a tuning leaves out. Train on the others, and compare with held_out_only."""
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


class Run(Folder):
    """A complete run. Keywords are the flags of the command of the same name, with `every` for
    --sample-every. Without `out`, results go to a folder that lasts as long as Python does."""

    def positions(
        self,
        max_games: int | None = None,
        every: int | None = None,
        *,
        batch_size: int = 4096,
        **flags: Any,
    ) -> Iterator[Batch]:
        """Yield the positions that compare and tune score for the same arguments.

        They are of finished games, or with play_out=True of all, each counted once and in a seeded
        order, with both sides to move. flags are the filters, moves, target, holdout and seed.
        """
        keywords = {"max_games": max_games, "every": every, "batch_size": batch_size, **flags}
        with start("positions", [self.path], keywords, quiet=True) as call:
            while message := call.receive():
                arrays = {name: array.copy() for name, array in message.arrays.items()}
                for name in ("stones", "owners"):
                    arrays[name] = arrays[name].reshape(-1, *message.header["board"])
                arrays["held_out"] = arrays["held_out"].astype(bool)
                yield Batch(**arrays, fingerprint=np.array(message.header["fingerprint"]))

    def compare(
        self, models: Mapping[str, Model | Tuning] = {}, *, out: StrPath | None = None, **flags: Any
    ) -> Comparison:
        """Rank the config's models and the given ones on the same positions.

        A model is a function, a dict of a built-in model's keys, or a Tuning. With a Tuning,
        only the games that it held out are used, unless held_out_only=False.
        """
        if not isinstance(models, Mapping):
            raise TypeError('name each model, as in compare({"mine": f})')
        flags = given(flags)
        tunings = [model for model in models.values() if isinstance(model, Tuning)]
        if tunings and flags.get("held_out_only", True):
            flags = _held_out_by(tunings, flags)
        winners = {name: plain(model) for name, model in models.items()}
        folder = _folder_for(out, flags, any(map(callable, winners.values())))
        execute("compare", [self.path], {**flags, "out": folder, "json": True}, winners)
        return Comparison.of(Folder(folder))

    def tune(
        self,
        function: Function | None = None,
        ranges: Mapping[str, Range] = {},
        *,
        out: StrPath | None = None,
        **flags: Any,
    ) -> Tuning:
        """Search for the best parameters of function(stones, **parameters), or of a built-in model.

        ranges gives each parameter as (low, high), or as a range() of whole numbers.
        """
        models: dict[str, Model] = {}
        flags = given(flags)
        if function is None and ranges:
            flags, ranges = dict(range=_built_in_ranges(ranges), **flags), {}
        elif function is not None:
            _check_tuning(function, ranges, flags)
            models, flags = {name_of(function): function}, {"sensitivity_games": 0, **flags}
        folder = _folder_for(out, flags, function is not None)
        execute("tune", [self.path], {**flags, "out": folder, "json": True}, models, ranges)
        return Tuning(folder, function, ranges)

    def board(
        self,
        game_id: int,
        move: int | None = None,
        model: Model | Tuning | str | None = None,
        **flags: Any,
    ) -> Board:
        """Draw a game's position after a move, by default the last. See show()."""
        return show(self.path, move, model, game_id=game_id, **flags)

    def game(self, game_id: int, model: Model | Tuning | str | None = None, **flags: Any) -> Game:
        """Return one of the run's games. See game()."""
        return game(self.path, model=model, game_id=game_id, **flags)


def run(*paths: StrPath | Sequence[StrPath], out: StrPath | None = None, **flags: Any) -> Run:
    """Score models after every move of records, folders and archives, and of stored runs.

    If out holds the same run, it is resumed, or just opened if it is complete.
    """
    inputs: list[StrPath] = []
    for path in paths:
        inputs += [path] if isinstance(path, str | os.PathLike) else path
    folder = _folder_for(out, flags)
    execute("run", inputs, {**flags, "out": folder, "json": True})
    return Run(folder)


def demo(out: StrPath | None = None, **flags: Any) -> Run:
    """Run the main job on the 60 engine-played games that the program holds."""
    folder = _folder_for(out, flags)
    execute("demo", [], {**flags, "out": folder, "json": True})
    return Run(folder)


def open(path: StrPath) -> Run:
    """Open a complete folder of any command, and of any release."""
    return Run(path)


def _built_in_ranges(ranges: Mapping[str, Range]) -> str:
    spans = []
    for name, ends in ranges.items():
        declared = parameter(name, ends)
        low, high = declared["min"], declared["max"]
        if declared["whole"] and name not in WHOLE_PARAMETERS:
            raise ValueError(
                f"a built-in model's {name} cannot be kept to whole numbers. Give its range as "
                f"({low:g}, {high:g}), or compare() a model for each value"
            )
        spans.append(f"{name}={low}:{high}")
    return ",".join(spans)


def _check_tuning(function: Function, ranges: Mapping[str, Range], flags: dict[str, Any]) -> None:
    if not callable(function):
        raise TypeError(f"tune takes a function, not {function!r}. model= names a built-in one")
    if not ranges:
        raise TypeError('say what to search, as in ranges={"base": (0.2, 0.8)}')
    if clashes := sorted(flags.keys() & {"model", "parameter", "range", "exponents", "config"}):
        raise TypeError(f"{', '.join(clashes)} would choose a built-in model, not this function")


def _held_out_by(tunings: list[Tuning], flags: dict[str, Any]) -> dict[str, Any]:
    splits = {(tuning.config["seed"], tuning.config["tune"]["holdout"]) for tuning in tunings}
    seed, holdout = next(iter(splits))
    if splits != {(flags.get("seed", seed), flags.get("holdout", holdout))}:
        raise ValueError(
            "the tunings and this comparison must share their seed and holdout, or a model is "
            "scored on games that it learnt from. held_out_only=False allows that"
        )
    return {**flags, "seed": seed, "holdout": holdout, "held_out_only": True}


def _folder_for(out: StrPath | None, flags: dict[str, Any], has_function: bool = False) -> StrPath:
    if out is None:
        return new_folder()
    is_taken = Path(out, "manifest.json").expanduser().exists()
    if has_function and is_taken and not flags.get("overwrite"):
        raise SeiryokuError(
            f"{out} holds earlier results, and nothing tells whether the function has changed "
            "since. Choose another out, or pass overwrite=True"
        )
    return out
