"""One game, from SGF text, a file or a run: as arrays, and as pictures."""

import base64
import html
import os
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seiryoku._flags import StrPath, given
from seiryoku._functions import AnyModel, execute, name_of
from seiryoku._maps import influence
from seiryoku._model import as_float32, as_model, values_of
from seiryoku._pictures import Board, image
from seiryoku._tuning import Tuning, plain


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A game's positions. It shows itself with a slider, which works in a saved notebook too.

    Entry m of an array is for the position after move m, and entry 0 for the setup.
    """

    page: str
    """The slider as HTML. It is empty for a game with no moves, or with over 1,000."""
    stones: NDArray[np.int8]
    """Shaped (moves + 1, height, width)."""
    to_move: NDArray[np.int8]
    last_move: NDArray[np.int32]
    """The point y * width + x, or -1 for a pass and for the setup."""
    ownership: NDArray[np.int8] | None
    """The final owners, shaped (height, width). An unfinished game has none without play_out."""
    played_out: bool
    """Whether the ownership is a guess."""
    header: dict[str, Any]
    """The players, komi, result and so on, under the names of the table games."""
    _still: str
    _models: Mapping[str | None, AnyModel]
    """Those of the config or the run by name, and the slider's under None."""

    def maps(
        self, model: AnyModel | Tuning | str | None = None, **keys: Any
    ) -> NDArray[np.float32]:
        """Return a model's map of every position, in the shape of the stones.

        A model is a function, a dict of keys, a Tuning, or a name or family. It is the slider's
        by default. keys are a built-in model's keys, or a function's further arguments.
        """
        if isinstance(model, Tuning):
            model = model.model
        elif model is None and "family" in keys:
            model = {}
        elif model is None or isinstance(model, str):
            model = self._models.get(model, {"family": model})
        komi, moves = self.header["komi"], np.arange(len(self.stones), dtype=np.int32)
        at: dict[str, Any] = {
            "to_move": self.to_move.copy(),
            "move": moves,
            "last_move": self.last_move.copy(),
        }
        if not callable(model):
            return influence(self.stones, **{**at, "komi": komi, **model, **keys})
        own, komis = as_model(model), np.full(len(moves), komi, np.float32)
        values = values_of(
            own, name_of(own), {**at, "stones": self.stones.copy(), "komi": komis}, keys
        )
        return as_float32(2.0 * values - 1 if own.output == "probability" else values)

    def __repr__(self) -> str:
        return "<Game>" if self.header is None else f"<Game {self._caption()}>"

    def _caption(self) -> str:
        names = ((self.header[f"{side.lower()}_player"], side) for side in ("Black", "White"))
        players = " against ".join(f"{name} ({side})" if name else side for name, side in names)
        return f"{players}, {len(self.stones) - 1} moves"

    def _repr_html_(self) -> str:
        still = ""
        if self._still:
            caption = f"<p>{html.escape(self._caption())}</p>"
            still = f"<div>{caption}{image(self._still, 'the game', 'width: 26rem')}</div>"
        if not self.page:
            return still
        style = "width: 100%; max-width: 52rem; height: 38rem; border: 0"
        frame = f'class="seiryoku" title="a game" sandbox="allow-scripts" style="{style}"'
        # A notebook that is not trusted removes the frame, which uncovers the still picture.
        cover = "<style>iframe.seiryoku + div { display: none }</style>"
        return f'{cover}<iframe {frame} srcdoc="{html.escape(self.page)}"></iframe>{still}'


def game(
    source: StrPath | bytes,
    index: int = 0,
    model: AnyModel | Tuning | str | None = None,
    **flags: Any,
) -> Game:
    """Read a game from SGF text, its bytes or a file. index picks one of several, from 0.

    model is the slider's, and flags are those of `seiryoku show`, such as play_out=True.
    """
    if index < 0:
        raise ValueError(f"index counts a file's games from 0, and cannot be {index}")
    if drawn := sorted(given(flags).keys() & {"move", "ownership", "moyo", "big_points"}):
        raise TypeError(f"{drawn[0]} is for one position: pass it to show() or to a run's board()")
    told = _execute("game", source, model, dict(game=index or None, **flags))
    header = told["header"]
    shape = header["board_height"], header["board_width"]
    models: dict[str | None, AnyModel] = {keys["name"]: keys for keys in told["models"]}
    models[None] = told["model"]
    if callable(function := plain(model)):
        models[None] = function
    return Game(
        page=told["page"],
        stones=told["stones"],
        to_move=told["to_move"],
        last_move=told["last_move"],
        ownership=_array(told["ownership"], np.int8, shape),
        played_out=told["played_out"],
        header=header,
        _still=told["svg"],
        _models=models,
    )


def show(
    source: StrPath | bytes,
    move: int | None = None,
    model: AnyModel | Tuning | str | None = None,
    **flags: Any,
) -> Board:
    """Draw a position of SGF text or a file after a move, by default the last.

    model is a name or family, a dict of keys, a Tuning or a function. ownership=True draws final
    territory, moyo=True secure points and moyo, and big_points=N numbers the biggest moves.
    """
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(flags.pop("svg", None) or Path(scratch, "picture")).expanduser()
        shown = _execute("show", source, model, {**flags, "move": move, "json": True, "svg": path})
        svg = path.read_text(encoding="utf-8")
    shape = shown["board_height"], shown["board_width"]
    return Board(
        move=shown["move"],
        stones=_array(shown["stones"], np.int8, shape),
        influence=_array(shown["influence"], np.float32, shape),
        ownership=_array(shown["ownership"], np.int8, shape),
        svg=svg,
        to_move=shown["to_move"],
        secure=_array(shown.get("secure"), np.int8, shape),
        moyo=_array(shown.get("moyo"), np.int8, shape),
        big_points=shown.get("big_points"),
        title=shown["board"]["Title"],
        _drawn=shown["board"],
    )


def _array(values: list[float] | None, dtype: type, shape: tuple[int, int]) -> Any:
    return None if values is None else np.array(values, dtype).reshape(shape)


def _execute(command: str, source: StrPath | bytes, model: Any, flags: dict[str, Any]) -> Any:
    model, models, attached = plain(model), {}, {}
    if model is not None and not isinstance(model, str):
        name = name_of(model)
        models, model = {name: model}, name
    if isinstance(source, str) and _is_text(source):
        source = source.encode("utf-8-sig")  # The mark outranks whatever the record's CA says.
    if isinstance(source, bytes | bytearray):
        attached, source = {"record": base64.b64encode(source).decode()}, "the SGF text"
    flags = {**flags, "model": model}
    return execute(command, [source], flags, models, quiet=True, attached=attached)


def _is_text(source: str) -> bool:
    """Tell text from a path: it opens a game tree, or could be no file's name."""
    is_unlike_a_path = len(source) > 1000 or re.search(r"\(\s*;|[\n\0]|^$", source)
    return bool(is_unlike_a_path) and not os.path.exists(source)
