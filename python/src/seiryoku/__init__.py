"""Measure how well influence functions predict territory in the game of Go.

Start with run() or open(), which give a Run, or with game(). Black is +1 and White is -1, and a
board is an array shaped (height, width) from the top left. Every map, sample and interval comes
from the program.
"""

import importlib.metadata
import pathlib

from seiryoku._folder import Folder
from seiryoku._games import Game, game, show
from seiryoku._maps import influence, ownership
from seiryoku._pictures import Board, Figure, draw
from seiryoku._results import Comparison, Estimate, Tuning
from seiryoku._run import Batch, Run, demo, open, run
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
    "Estimate",
    "Figure",
    "Folder",
    "Game",
    "Run",
    "SeiryokuError",
    "Tuning",
    "demo",
    "draw",
    "game",
    "influence",
    "open",
    "ownership",
    "run",
    "show",
]
