"""Logistic regression on the planes of each point: convnet.py's commands in seconds, with NumPy."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from training import PLANES, Planes, Positions, main


def train(positions: Positions, folder: Path) -> None:
    weights = np.zeros(PLANES)
    for planes, black, scored in positions.examples(steps=200, size=32):
        points = np.moveaxis(planes, 1, -1)[scored]
        chance = 1 / (1 + np.exp(-points @ weights))
        weights -= points.T @ (chance - black[scored]) / len(points)
    np.save(folder / "weights.npy", weights)


def load(folder: Path) -> Callable[[Planes], np.ndarray]:
    weights = np.load(folder / "weights.npy")
    return lambda planes: np.moveaxis(planes, 1, -1) @ weights


main(train, load)
