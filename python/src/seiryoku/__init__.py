"""Measure how well influence functions predict territory in the game of Go.

Start with run() or open(), which give a Run, or with game(). Black is +1 and White is -1, and a
board is an array shaped (height, width) from the top left. Every map, sample and interval comes
from the program.
"""

import importlib.metadata
import pathlib

from seiryoku._batch import Batch
from seiryoku._chains import liberties
from seiryoku._comparison import Comparison
from seiryoku._examples import Disagreement
from seiryoku._folder import Folder
from seiryoku._games import Game, game, show
from seiryoku._maps import influence, ownership
from seiryoku._model import Model, serve
from seiryoku._pictures import Board, Figure, draw, grid, heat
from seiryoku._run import Run, demo, open, run
from seiryoku._tuning import Estimate, Tuning
from seiryoku_program import SeiryokuError

try:
    __version__ = importlib.metadata.version("seiryoku")
except importlib.metadata.PackageNotFoundError:  # It is used where it lies in the repository.
    _repository = pathlib.Path(__file__).parents[3]
    __version__ = (_repository / "internal" / "version" / "VERSION").read_text().strip()

__all__ = [
    "Batch",
    "Board",
    "Comparison",
    "Disagreement",
    "Estimate",
    "Figure",
    "Folder",
    "Game",
    "Model",
    "Run",
    "SeiryokuError",
    "Tuning",
    "demo",
    "draw",
    "game",
    "grid",
    "heat",
    "influence",
    "liberties",
    "open",
    "ownership",
    "run",
    "serve",
    "show",
]
