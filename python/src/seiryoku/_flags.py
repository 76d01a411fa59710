"""Keywords as the program's flags."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from seiryoku._lists import as_file

StrPath = str | os.PathLike[str]

SPANS = {"years", "handicap", "moves", "range"}
"""The flags that take A:B. A pair stands for that, with None for an open end."""

PATHS = {
    "out", "config", "games", "by", "ownership_from", "cpu_profile", "svg", "png", "sgf", "html",
    "katago_model", "katago_command", "gtp_command", "model_command",
}  # fmt: skip
"""The flags that may start with ~, which no shell is there to expand."""

REPEATED = {"player", "ownership_from", "model_command", "of"}
"""The flags that are given once for each item of a list, since an item may hold a comma."""

ALIASES = {"every": "sample_every"}


def given(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out the keywords that are None, which always means the default."""
    return {keyword: value for keyword, value in keywords.items() if value is not None}


def flags(keywords: Mapping[str, Any]) -> list[str]:
    """Spell the keywords as flags. The program refuses any that it does not know."""
    texts: dict[str, list[str]] = {}
    for keyword, value in given(keywords).items():
        name = ALIASES.get(keyword, keyword)
        if name in texts:
            raise TypeError(f"{keyword} is given twice, under both of its names")
        values = list(value) if name in REPEATED and _is_list(value) else [value]
        texts[name] = [_text(name, one) for one in values]
        if name in ("games", "player") and not any(texts[name]):
            raise ValueError(f"{name} is empty, so it chooses no game. Leave it out for every game")
    return [f"--{name.replace('_', '-')}={text}" for name in texts for text in texts[name]]


def _is_list(value: Any) -> bool:
    return np.iterable(value) and not isinstance(value, str | os.PathLike)


def _text(name: str, value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return str(os.path.expanduser(value) if name in PATHS else os.fspath(value))
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if not np.iterable(value):
        return str(value)
    if name in ("games", "by"):
        return as_file(name, value)
    items = ["" if item is None else str(item) for item in value]
    if name in SPANS and (len(items) != 2 or isinstance(value, range)):
        raise ValueError(f"{name} takes a pair (first, last) or a text 'A:B', not {value!r}")
    return {"board": "x"}.get(name, ":" if name in SPANS else ",").join(items)
