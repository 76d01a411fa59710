"""A complete folder that the program wrote: its tables and figures."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.dataset as ds

from seiryoku._flags import StrPath
from seiryoku._functions import execute
from seiryoku._notices import forget_shown, warn
from seiryoku._pictures import Figure, figure_of
from seiryoku_program import SeiryokuError


class Folder:
    """Every read has the program check that no part of a table is lost or damaged."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(os.path.abspath(os.path.expanduser(path)))
        described = self._describe()
        self.results: dict[str, Any] = described["results"]
        """What the command prints with --json."""
        self.config: dict[str, Any] = described["config"]
        self.figures: list[str] = described["figures"] or []
        self.finding: str = self.results["finding"]
        self.counts: dict[str, Any] = self.results["counts"]
        self._stored = {name.partition("/")[0] for name in described["tables"]}

    @property
    def tables(self) -> list[str]:
        """The names of its own tables. Maps have a table for each board, as in maps_19x19."""
        described = self._describe()
        for name in described["borrowed"] or []:
            del described["tables"][name]
        return sorted(_datasets(described))

    def table(self, name: str, columns: Sequence[str] | None = None) -> pd.DataFrame:
        """Read a table whole. For a large one, such as scores or maps, use sql()."""
        name = name.replace("/", "_")
        if columns is not None:
            columns = [columns] if isinstance(columns, str) else list(columns)
        described = self._verified([name])
        datasets = _datasets(described)
        dataset = datasets.get(name)
        if dataset is None:
            names = ", ".join(sorted(datasets))
            raise SeiryokuError(f"{self.path} has no table {name!r}. It has {names}")
        if unknown := [column for column in columns or [] if column not in dataset.schema.names]:
            names = ", ".join(dataset.schema.names)
            raise SeiryokuError(f"the table {name} has no column {unknown[0]!r}. It has {names}")
        self._warn_if_borrowed(described, [name])
        return dataset.to_table(columns=columns).to_pandas()

    def sql(
        self, query: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None
    ) -> pd.DataFrame:
        """Query every table where it lies, with DuckDB. parameters fill in ? or $name."""
        import duckdb

        words = re.findall(r"\w+", query.lower())
        described = self._verified(words)
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
            for name, dataset in _datasets(described).items():
                database.register(name, dataset)
            # A word such as games may be a column. DuckDB tells, if the query is a select.
            parsed = database.execute("select json_serialize_sql(?::varchar)", [query]).fetchall()
            tables = re.findall(r'"table_name":"(\w+)"', parsed[0][0].lower())
            self._warn_if_borrowed(described, tables or words)
            return database.execute(query, _plain(parameters)).df()

    def plot(self, name: str | None = None) -> Figure:
        """Return one of `figures`, by default the main one."""
        name = name or next(iter(self.figures), "")
        if name not in self.figures:
            names = ", ".join(self.figures) or "none"
            raise SeiryokuError(f"{self.path} has no figure {name!r}. It has {names}")
        return figure_of(self.path, name)

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.path}: {self.finding}>"

    def _repr_html_(self) -> str:
        page = str(self._describe(html=True)["html"])
        forget_shown(page)
        return page

    def _describe(self, **flags: Any) -> dict[str, Any]:
        return execute("describe", [self.path], flags)

    def _verified(self, names: Iterable[str]) -> dict[str, Any]:
        """Describe the folder, after checking the checksums of those names that are tables."""
        return self._describe(verify=sorted(self._stored & set(map(_without_board, names))))

    def _warn_if_borrowed(self, described: dict[str, Any], names: Iterable[str]) -> None:
        borrowed = {name.partition("/")[0] for name in described["borrowed"] or []}
        for name in sorted(borrowed & set(map(_without_board, names))):
            warn(
                f"the table {name} is that of the source run {self.results['source_run']}. "
                "It has that run's games and models, which are not those of this result"
            )


def _plain(value: Any) -> Any:
    """Turn NumPy's numbers and arrays into Python's, which are the ones that DuckDB takes."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray | pd.Series | pd.Index):
        return [_plain(item) for item in value]
    return value.item() if isinstance(value, np.number | np.bool_ | np.str_) else value


def _without_board(name: str) -> str:
    return re.sub(r"_\d+x\d+$", "", name)


def _datasets(described: dict[str, Any]) -> dict[str, ds.Dataset]:
    datasets = {
        name.replace("/", "_"): ds.dataset(parts, format=Path(parts[0]).suffix[1:])
        for name, parts in described["tables"].items()
    }
    maps = [name for name in datasets if name.startswith("maps_")]
    return datasets | ({"maps": datasets[maps[0]]} if len(maps) == 1 else {})
