"""A stored run, and the questions that can be asked of its games."""

import dataclasses
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from seiryoku._batch import Batch, Slicing, batch_of
from seiryoku._comparison import PROGRAM_FLAGS, Comparison
from seiryoku._flags import StrPath, given
from seiryoku._folder import Folder
from seiryoku._functions import AnyModel, Range, described, execute, name_of, parameter
from seiryoku._games import Game, game, show
from seiryoku._model import Function, Model
from seiryoku._notices import warn
from seiryoku._pictures import Board
from seiryoku._program import start
from seiryoku._scratch import new_folder
from seiryoku._tuning import Tuning, plain
from seiryoku_program import SeiryokuError

Models = Mapping[str, AnyModel | Tuning]

WHOLE_PARAMETERS = {"dilations", "erosions"}
"""The built-in parameters that take whole numbers only."""


class Run(Folder):
    """A complete run. Keywords are the flags of the command of the same name, with `every` for
    --sample-every. Without `out`, results go to a folder that lasts as long as Python does."""

    def positions(
        self,
        max_games: int | None = None,
        every: int | None = None,
        *,
        batch_size: int = 4096,
        models: Models | None = None,
        **flags: Any,
    ) -> Iterator[Batch]:
        """Yield the positions that compare scores for the same arguments.

        They are of finished games, or with play_out=True of all, each counted once and in a seeded
        order, with both sides to move.
        """
        request = {"models": described(_plain_models(models, flags))}
        sample = {"max_games": max_games, "every": every, "batch_size": batch_size}
        keywords = sample | _with_seed(models, flags)
        with start("positions", [self.path], keywords, request, quiet=True) as call:
            while message := call.receive():
                yield batch_of(message)

    def compare(
        self,
        models: Models | None = None,
        *,
        slices: Mapping[str, Slicing] = {},
        out: StrPath | None = None,
        **flags: Any,
    ) -> Comparison:
        """Rank the config's models and the given ones on the same positions.

        A model is a function, a Model, a dict of a built-in model's keys, or a Tuning. The games
        that any of them learnt from are left out. slices has functions that divide the points.
        """
        own, flags = _plain_models(models, flags), _with_seed(models, flags)
        folder = _folder_for(out, flags, *own.values(), *_values(slices))
        keywords = {**flags, "out": folder, "json": True}
        execute("compare", [self.path], keywords, own, slicings=slices or {})
        programs = {name: flags[name] for name in flags.keys() & PROGRAM_FLAGS}
        return Comparison.of(Folder(folder), own, **programs)

    def tune(
        self,
        function: Function | None = None,
        ranges: Mapping[str, Range] = {},
        *,
        slices: Mapping[str, Slicing] = {},
        out: StrPath | None = None,
        **flags: Any,
    ) -> Tuning:
        """Search for the best parameters of function(stones, **parameters), or of a built-in model.

        ranges gives each parameter as (low, high), or as a range() of whole numbers.
        """
        models: dict[str, AnyModel] = {}
        flags = given(flags)
        if function is None and ranges:
            flags, ranges = dict(range=_built_in_ranges(ranges), **flags), {}
        elif function is not None:
            _check_tuning(function, ranges, flags)
            models = {name_of(function): function}
        folder = _folder_for(out, flags, function, *_values(slices))
        keywords = {**flags, "out": folder, "json": True}
        execute("tune", [self.path], keywords, models, ranges, slices or {})
        return Tuning(folder, function, ranges)

    def board(
        self,
        game_id: int,
        move: int | None = None,
        model: AnyModel | Tuning | str | None = None,
        **flags: Any,
    ) -> Board:
        """Draw a game's position after a move, by default the last. See show()."""
        return show(self.path, move, model, game_id=game_id, **flags)

    def game(
        self, game_id: int, model: AnyModel | Tuning | str | None = None, **flags: Any
    ) -> Game:
        """Return one of the run's games. See game()."""
        return game(self.path, model=model, game_id=game_id, **flags)


def run(
    *paths: StrPath | Sequence[StrPath],
    models: Models | None = None,
    out: StrPath | None = None,
    **flags: Any,
) -> Run:
    """Score models after every move of records, folders and archives, and of stored runs.

    models are added to the config's. If out holds the same run, it is resumed, or just opened
    if it is complete.
    """
    inputs: list[StrPath] = []
    for path in paths:
        inputs += [path] if isinstance(path, str | os.PathLike) else path
    own = _plain_models(models, flags)
    folder = _folder_for(out, flags, *own.values())
    execute("run", inputs, {**flags, "out": folder, "json": True}, own)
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


def _plain_models(models: Models | None, flags: dict[str, Any]) -> dict[str, AnyModel]:
    if not isinstance(models, Mapping | None):
        raise TypeError('name each model, as in {"mine": f}')
    own = {}
    for name, model in (models or {}).items():
        own[name] = plain(model)
        if isinstance(model, Tuning) and flags.get("held_out_only") is False:
            warn(f"{name} is scored on the games that it was tuned on, so its results are too good")
            own[name] = _without_split(model.model)
    return own


def _with_seed(models: Models | None, flags: dict[str, Any]) -> dict[str, Any]:
    """Default to the first tuning's seed and holdout, as its best.toml would."""
    for model in (models or {}).values():
        if isinstance(model, Tuning):
            holdout = model.config["tune"]["holdout"] if flags.get("held_out_only") else None
            return {"seed": model.config["seed"], "holdout": holdout, **given(flags)}
    return flags


def _values(slices: Mapping[str, Slicing] | None) -> list[Slicing]:
    if not isinstance(slices, Mapping | None) or not all(map(callable, (slices or {}).values())):
        raise TypeError('slices takes functions by name, as in {"mine": f}. slice= takes names')
    return list((slices or {}).values())


def _without_split(winner: AnyModel) -> AnyModel:
    if isinstance(winner, Model):
        return dataclasses.replace(winner, _tuned_on={})
    assert isinstance(winner, Mapping)
    return {key: value for key, value in winner.items() if key != "trained_on"}


def _folder_for(out: StrPath | None, flags: dict[str, Any], *maybe_functions: Any) -> StrPath:
    if out is None:
        return new_folder()
    manifest = Path(out, "manifest.json").expanduser()
    at_risk = (
        any(map(callable, maybe_functions)) and manifest.exists() and not flags.get("overwrite")
    )
    if at_risk and json.loads(manifest.read_bytes())["complete"]:
        raise SeiryokuError(
            f"{out} holds earlier results, and nothing tells whether the function has changed "
            "since. Choose another out, or pass overwrite=True"
        )
    return out
