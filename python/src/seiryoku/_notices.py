"""Warnings and a progress bar, for terminals and notebooks alike."""

import html
import multiprocessing
import sys
import threading
import time
import warnings
from typing import Any, TextIO

WIDTH = 20
QUIET_SECONDS = 0.5

_held: dict[str, warnings.WarningMessage] = {}
"""The warnings of a notebook's cell, by their text."""


def warn(text: str) -> None:
    """Give a warning that points at the user's own line.

    In a notebook it waits for the cell's end, since a result that is displayed may say the same.
    """
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    if notebook := _notebook():
        with warnings.catch_warnings(record=True) as unfiltered:
            warnings.warn(text, stacklevel=level)
        _held.update((text, warning) for warning in unfiltered)
        if _show_held not in notebook.events.callbacks["post_execute"]:
            notebook.events.register("post_execute", _show_held)
    else:
        warnings.warn(text, stacklevel=level)


def forget_shown(page: str) -> None:
    """Drop the waiting warnings that a piece of HTML has."""
    words = html.unescape(page)
    for text in [text for text in _held if text in words]:
        del _held[text]


def _show_held() -> None:
    for held in _held.values():
        warnings.showwarning(held.message, held.category, held.filename, held.lineno)
    _held.clear()


def _notebook() -> Any:
    """Return IPython's shell if this code runs in a notebook's cell, or else None."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    is_main = threading.current_thread() is threading.main_thread()
    in_cell = hasattr(shell, "kernel") and is_main and not multiprocessing.parent_process()
    return shell if in_cell else None


def stream() -> TextIO:
    """Choose where progress and notices go. A notebook would paint stderr red."""
    return sys.stdout if _notebook() else sys.stderr


class Bar:
    """Stays out of sight for a short call, and out of a log."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._shown = 0

    def show(self, share: float, words: str) -> None:
        is_watched = _notebook() or stream().isatty()
        if is_watched and time.monotonic() - self._began >= QUIET_SECONDS:
            self._draw(f"{share:4.0%} [{'#' * round(share * WIDTH):.<{WIDTH}}] {words}")

    def clear(self) -> None:
        if self._shown:
            self._draw("", end="\r")

    def _draw(self, line: str, end: str = "") -> None:
        print("\r" + line.ljust(self._shown), end=end, file=stream(), flush=True)
        self._shown = len(line)
