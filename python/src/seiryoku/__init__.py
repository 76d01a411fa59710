"""Measure how well influence functions predict territory in the game of Go.

Start with run() or open(), which give a Run. Black is +1 and White is -1, and a board is an array
shaped (height, width) from the top left. Every map, sample and interval comes from the program.
"""

from seiryoku._boards import Board, Game, show
from seiryoku._folder import Figure, Folder
from seiryoku._maps import influence
from seiryoku._program import SeiryokuError
from seiryoku._results import Comparison, Estimate, Tuning
from seiryoku._run import Batch, Run, demo, open, run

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
    "influence",
    "open",
    "run",
    "show",
]
