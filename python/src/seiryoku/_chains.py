"""Facts about chains of stones, for features and for slices."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seiryoku._maps import checked_stones


def liberties(stones: ArrayLike) -> NDArray[np.int16]:
    """Return the number of liberties of each stone's chain, and 0 at each empty point.

    stones is shaped (..., height, width), and so is the result.
    """
    from scipy import ndimage

    given = checked_stones(stones)
    boards = given.reshape(-1, *given.shape[-2:])
    within_a_board = np.zeros((3, 3, 3), bool)
    within_a_board[1] = ndimage.generate_binary_structure(2, 1)
    black, black_chains = ndimage.label(boards == 1, within_a_board)
    white, white_chains = ndimage.label(boards == -1, within_a_board)
    chains = black + np.where(white > 0, white + black_chains, 0)

    padded, empty = np.pad(chains, ((0, 0), (1, 1), (1, 1))), boards == 0
    sides = padded[:, :-2, 1:-1], padded[:, 2:, 1:-1], padded[:, 1:-1, :-2], padded[:, 1:-1, 2:]
    beside = [side[empty] for side in sides]
    counts = np.zeros(1 + black_chains + white_chains, np.int64)
    for i, chain in enumerate(beside):
        is_new = chain > 0  # A point counts once for a chain, on however many sides that lies.
        for earlier in beside[:i]:
            is_new &= chain != earlier
        counts += np.bincount(chain[is_new], minlength=len(counts))
    return np.asarray(counts[chains], np.int16).reshape(given.shape)
