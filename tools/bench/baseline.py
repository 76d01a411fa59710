"""What a researcher might write in place of Seiryoku: the table scores, with NumPy.

Usage: baseline.py FOLDER_OF_SGF OUT.parquet. It prints moves per CPU second.
It judges nothing, and takes the signs of a game's last map for its ownership.
"""

import os
import re
import sys
import time
from functools import cache
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np  # noqa: E402
import pyarrow as pa  # noqa: E402
import pyarrow.parquet as pq  # noqa: E402

EXPONENTS, RADIUS, SIDE = (2.0, 2.4, 3.0), 13, 19
PROPERTY = re.compile(r"([A-Z]+)((?:\s*\[(?:\\.|[^\]])*\])+)|(\))", re.DOTALL)
COLOURS = {"B": 1, "W": -1}


@cache
def neighbours(point: int) -> list[int]:
    y, x = divmod(point, SIDE)
    steps = (y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)
    return [SIDE * row + column for row, column in steps if 0 <= row < SIDE and 0 <= column < SIDE]


def remove_if_captured(board: np.ndarray, point: int) -> None:
    chain, colour = [point], board[point]
    for stone in chain:
        for other in neighbours(stone):
            if board[other] == 0:
                return
            if board[other] == colour and other not in chain:
                chain.append(other)
    board[chain] = 0


def replay(text: str) -> list[np.ndarray]:
    """Give the position after each move of the main line, or none for another size of board."""
    board, positions = np.zeros(SIDE * SIDE, np.int8), []
    for name, values, closing in PROPERTY.findall(text):
        if closing or name == "SZ" and str(SIDE) not in values:
            break
        if name not in ("B", "W", "AB", "AW"):
            continue
        for x, y in re.findall("([a-s])([a-s])", values):
            point, colour = SIDE * (ord(y) - ord("a")) + ord(x) - ord("a"), COLOURS[name[-1]]
            board[point] = colour
            for other in neighbours(point):
                if board[other] == -colour:
                    remove_if_captured(board, other)
        if name in COLOURS:
            positions.append(board.copy())
    return positions


def weights() -> np.ndarray:
    """The influence of a stone at each point on every point, for each exponent side by side."""
    y, x = np.divmod(np.arange(SIDE * SIDE), SIDE)
    distance = np.hypot(x[:, None] - x, y[:, None] - y)
    distance[(distance == 0) | (distance > RADIUS)] = np.inf
    return np.hstack([distance**-exponent for exponent in EXPONENTS]).astype(np.float32)


def scores(game_id: int, stones: np.ndarray, by_exponent: np.ndarray) -> pa.Table:
    signs = np.sign(stones.astype(np.float32) @ by_exponent).astype(np.int8)
    signs = signs.reshape(len(stones), len(EXPONENTS), -1)
    owners, empty = signs[-1, 1], (stones == 0)[:, None]
    signs = signs * empty
    outcomes = signs * owners
    masks = {
        "judged": np.broadcast_to(empty & (owners != 0), signs.shape),
        "hits": outcomes > 0,
        "misses": outcomes < 0,
        "black_points": signs > 0,
        "white_points": signs < 0,
    }
    move, model = np.indices(signs.shape[:2], np.int32).reshape(2, -1)
    columns = {name: mask.sum(axis=2, dtype=np.int32).ravel() for name, mask in masks.items()}
    return pa.table(
        dict(game_id=np.full(len(move), game_id), move=move + 1, model_id=model, **columns)
    )


def main(folder: str, out: str) -> None:
    began, by_exponent, tables = time.process_time(), weights(), []
    for game_id, path in enumerate(sorted(Path(folder).rglob("*.sgf"))):
        if positions := replay(path.read_text("latin-1")):
            tables.append(scores(game_id, np.stack(positions), by_exponent))
    table = pa.concat_tables(tables)
    pq.write_table(table, out, compression="zstd")
    print(len(table) // len(EXPONENTS) / (time.process_time() - began))


if __name__ == "__main__":
    main(*sys.argv[1:])
