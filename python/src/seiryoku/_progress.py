"""A progress bar on stderr, for terminals and notebooks alike."""

import sys
import time

WIDTH = 20
QUIET_SECONDS = 0.5


class Bar:
    """Stays out of sight for a short call."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._shown = 0

    def show(self, share: float, words: str) -> None:
        if time.monotonic() - self._began >= QUIET_SECONDS:
            self._draw(f"{share:4.0%} [{'#' * round(share * WIDTH):.<{WIDTH}}] {words}")

    def clear(self) -> None:
        if self._shown:
            self._draw("", end="\r")

    def _draw(self, line: str, end: str = "") -> None:
        print("\r" + line.ljust(self._shown), end=end, file=sys.stderr, flush=True)
        self._shown = len(line)
