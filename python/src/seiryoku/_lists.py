"""What a notebook has at hand for games= and by=, as the files that the program reads."""

import os
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from seiryoku._scratch import new_folder


def as_file(keyword: str, value: Any) -> str:
    """Write the games or the groups to a CSV file. The result's folder keeps its own copy."""
    table = _groups(value) if keyword == "by" else _games(keyword, value)
    if table.empty:
        raise ValueError(f"{keyword} is empty, so it chooses no game. Leave it out for every game")
    fingerprints(keyword, table)
    path = os.path.join(new_folder(), "groups.csv" if keyword == "by" else "games.csv")
    table.to_csv(path, index=False)
    return path


def fingerprints(keyword: str, games: Any) -> list[str]:
    """Check what names some games, and list each once."""
    names = _games(keyword, games).fingerprint.drop_duplicates().tolist()
    for name in names:
        if not re.fullmatch("[0-9a-fA-F]{32}", str(name)):
            raise ValueError(
                f"{keyword} names games by the column fingerprint of the table games, "
                f"and {name!r} is no fingerprint"
            )
    return [str(name) for name in names]


def _games(keyword: str, games: Any) -> pd.DataFrame:
    if isinstance(games, pd.DataFrame):
        return _columns(keyword, games, ["fingerprint"])
    return pd.DataFrame({"fingerprint": list(games)})


def _groups(groups: Any) -> pd.DataFrame:
    if isinstance(groups, Mapping):
        groups = pd.Series(groups)
    if isinstance(groups, pd.Series):
        table = pd.DataFrame({"fingerprint": groups.index, "group": groups.array})
    elif isinstance(groups, pd.DataFrame):
        table = _columns("by", groups, ["fingerprint", "group"])
    else:
        pairs = list(groups)
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            raise ValueError("a list for by must hold pairs of a fingerprint and its group")
        table = pd.DataFrame(pairs, columns=["fingerprint", "group"])
    table = table.dropna(subset="group")
    if isinstance(table.group.dtype, pd.CategoricalDtype):  # The first group is the reference.
        table = table.sort_values("group", kind="stable")
    return table.convert_dtypes()  # A missing year has made the others floats.


def _columns(keyword: str, frame: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Take each from the columns, or else from the index."""
    if missing := [name for name in names if name not in [*frame.columns, *frame.index.names]]:
        raise ValueError(f"the DataFrame for {keyword} has no column {' or '.join(missing)}")
    return frame.reset_index([name for name in names if name not in frame.columns])[names]
