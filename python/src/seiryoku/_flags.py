"""Keywords as the program's flags."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

StrPath = str | os.PathLike[str]

SPANS = {"years", "handicap", "moves", "range"}
"""The flags that take A:B. A pair stands for that, with None for an open end."""

ALIASES = {"every": "sample_every"}


def flags(keywords: Mapping[str, Any]) -> list[str]:
    """Leave out those that are None. The program refuses any that it does not know."""
    given = {}
    for keyword, value in keywords.items():
        name = ALIASES.get(keyword, keyword)
        if value is not None and name in given:
            raise TypeError(f"{keyword} is given twice, under both of its names")
        if value is not None:
            given[name] = _text(name, value)
    return [f"--{name.replace('_', '-')}={text}" for name, text in given.items()]


def _text(name: str, value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if not np.iterable(value):
        return str(value)
    items = ["" if item is None else str(item) for item in value]
    if name in SPANS and (len(items) != 2 or isinstance(value, range)):
        raise ValueError(f"{name} takes a pair (first, last) or a text 'A:B', not {value!r}")
    return {"board": "x"}.get(name, ":" if name in SPANS else ",").join(items)
