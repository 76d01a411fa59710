"""What convnet.py and linear.py share: a model's inputs, training data and commands."""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import seiryoku as sk

PLANES = 12
Planes = NDArray[np.float32]
"""Shaped (positions, PLANES, height, width)."""

Example = tuple[Planes, NDArray[np.float32], NDArray[np.bool_]]
"""Planes, 1 where Black owns a point in the end, and which points are scored."""


@cache
def halving(height: int, width: int) -> NDArray[np.float32]:
    """The influence 0.5^d of a stone at each point on every other point."""
    y, x = np.indices((height, width)).reshape(2, -1)
    return np.asarray(0.5 ** np.hypot(x[:, None] - x, y[:, None] - y), np.float32)


def planes(stones: NDArray[np.int8], to_move: NDArray[np.int8], last: NDArray[np.int32]) -> Planes:
    """Describe each point to a model."""
    count, height, width = stones.shape
    liberties = sk.liberties(stones)
    layers = [stones == 1, stones == -1, np.ones_like(stones)]
    layers += [(stones == colour) & (liberties == n) for colour in (1, -1) for n in (1, 2, 3)]
    layers += [
        np.broadcast_to(to_move[:, None, None], stones.shape),
        (np.arange(height * width) == last[:, None]).reshape(stones.shape),
        (stones.reshape(count, -1) @ halving(height, width)).reshape(stones.shape),
    ]
    return np.stack(layers, axis=1, dtype=np.float32)


class Positions:
    """Every eighth position of a run's games that are not held out."""

    def __init__(self, run: str) -> None:
        batches = list(sk.open(run).positions(every=8))

        def column(name: str) -> np.ndarray:
            return np.concatenate([getattr(batch, name)[~batch.held_out] for batch in batches])

        self.stones, self.owners = column("stones"), column("owners")
        self.to_move, self.last_move = column("to_move"), column("last_move")
        self.games = np.unique(column("fingerprint"))

    def examples(self, steps: int, size: int) -> Iterator[Example]:
        """Yield random batches, each with its own colours and its own turn of the board."""
        random = np.random.default_rng(1)
        order = np.resize(random.permutation(len(self.stones)), (steps, size))
        for rows in order:
            colour, symmetry = int(random.choice([1, -1])), int(random.integers(8))
            stones, owners = colour * self.stones[rows], colour * self.owners[rows]
            inputs = planes(stones, colour * self.to_move[rows], self.last_move[rows])
            black, scored = (owners == 1).astype(np.float32), (stones == 0) & (owners != 0)
            yield turn(inputs, symmetry), turn(black, symmetry), turn(scored, symmetry)


def turn(boards: np.ndarray, symmetry: int, back: bool = False) -> np.ndarray:
    """Apply one of the board's eight symmetries, or undo it."""
    if symmetry >= 4:  # A reflection undoes itself.
        return np.ascontiguousarray(np.rot90(boards, symmetry, (-2, -1))[..., ::-1])
    return np.ascontiguousarray(np.rot90(boards, -symmetry if back else symmetry, (-2, -1)))


def main(
    train: Callable[[Positions, Path], None], load: Callable[[Path], Callable[[Planes], np.ndarray]]
) -> None:
    """Do the command `train RUN FOLDER` or `serve FOLDER`. What load returns gives log odds."""
    match sys.argv[1:]:
        case ["train", run, folder]:
            positions = Positions(run)
            Path(folder).mkdir(exist_ok=True)
            np.savetxt(Path(folder, "games.txt"), positions.games, "%s")
            train(positions, Path(folder))
        case ["serve", folder]:
            predict = load(Path(folder))

            def model(stones: np.ndarray, to_move: np.ndarray, last_move: np.ndarray) -> np.ndarray:
                inputs = planes(stones, to_move, last_move)
                views = [turn(predict(turn(inputs, s)), s, back=True) for s in range(8)]
                return np.asarray(np.mean(views, axis=0))

            games, name = Path(folder, "games.txt"), Path(sys.argv[0]).stem
            sk.serve(sk.Model(model, output="logit", trained_on=games, name=name))
        case _:
            sys.exit(f"usage: {sys.argv[0]} train RUN FOLDER | serve FOLDER")
