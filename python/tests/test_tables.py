"""The tables as other programs read them."""

import os

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow.dataset as ds
import pytest


def tables(run, extension="parquet"):
    return sorted({part.parent for part in run.rglob(f"*.{extension}")})


@pytest.fixture(scope="module")
def sparse(seiryoku, tmp_path_factory):
    """A run in which nearly every table is empty."""
    folder = tmp_path_factory.mktemp("sparse")
    (folder / "game.sgf").write_text("(;SZ[9])")
    seiryoku("run", folder / "game.sgf", "--out", folder / "out")
    return folder / "out"


@pytest.mark.parametrize(("name", "count"), [("demo", 17), ("tuned", 25), ("sparse", 17)])
def test_every_reader_loads_every_table(name, count, request):
    found = tables(request.getfixturevalue(name))
    assert len(found) == count
    for table in found:
        frame, files = pd.read_parquet(table), f"{table}/*.parquet"
        by_polars, by_duckdb = pl.read_parquet(files), duckdb.read_parquet(files).df()
        assert frame.shape == by_polars.shape == by_duckdb.shape, table
        for column in frame.select_dtypes("number"):
            assert frame[column].sum() == pytest.approx(by_polars[column].sum()), column
            assert frame[column].sum() == pytest.approx(by_duckdb[column].sum()), column


@pytest.fixture(scope="module")
def gappy(seiryoku, games, tmp_path_factory):
    """A run with wide gaps between its game_ids, and with `ownership_raw` as KataGo fills it."""
    folder = tmp_path_factory.mktemp("gappy")
    (folder / "in").mkdir()
    for number in range(5000):
        (folder / "in" / f"{number:04}.sgf").write_text("(;SZ[9])")
    for number, game in zip([0, 1, 300, 4999], sorted(games.glob("*.sgf")), strict=False):
        (folder / "in" / f"{number:04}.sgf").write_bytes(game.read_bytes())
    model = os.environ.get("SEIRYOKU_KATAGO_MODEL")
    engine = ["--ownership", "katago", "--katago-model", model] if model else []
    seiryoku("run", folder / "in", "--out", folder / "out", "--board", 19, "--classes", *engine)
    return folder / "out"


def plain(value):
    """A cell without the types in which two readers may differ."""
    if isinstance(value, list | np.ndarray):
        return list(value)
    return None if pd.isna(value) else value


@pytest.mark.parametrize("name", ["gappy", "tuned", "sparse"])
def test_fastparquet_reads_the_same_values(name, request):
    for table in tables(request.getfixturevalue(name)):
        want, got = pd.read_parquet(table), pd.read_parquet(table, engine="fastparquet")
        assert list(got.columns) == list(want.columns), table
        for column in want:
            assert list(map(plain, got[column])) == list(map(plain, want[column])), (table, column)


def test_maps_have_the_same_values_in_every_reader(demo):
    files = f"{demo}/maps/19x19/*.parquet"
    values = np.stack(pd.read_parquet(demo / "maps/19x19").influence)
    assert values.dtype == np.float32 and values.shape[1] == 361 and values.any()
    assert (pl.read_parquet(files)["influence"].to_numpy() == values).all()
    assert (np.stack(duckdb.read_parquet(files).df().influence) == values).all()


def test_statistics_do_not_hide_rows_from_a_filter(demo):
    moves = pd.read_parquet(demo / "moves")
    for condition in ["color < 0", "x > 17", "x != x", "move == 1", f"game_id == {59 << 20}"]:
        where = condition.replace("x != x", "x is null")
        found = duckdb.read_parquet(f"{demo}/moves/*.parquet").filter(where)
        assert len(found) == len(moves.query(condition)) > 0


def test_only_the_column_group_is_an_sql_keyword(tuned):
    keywords = duckdb.sql(
        "select keyword_name from duckdb_keywords() where keyword_category != 'unreserved'"
    )
    names = {name for table in tables(tuned) for name in ds.dataset(table).schema.names}
    names |= {table.name for table in tables(tuned)}
    assert names & set(keywords.df().keyword_name) == {"group"}


def test_arrow_files_hold_the_same_rows(demo, seiryoku, tmp_path):
    seiryoku("demo", "--out", tmp_path, "--format", "arrow")
    for table in tables(demo):
        twin = tmp_path / table.relative_to(demo)
        rows = ds.dataset(twin, format="arrow").to_table()
        assert rows.equals(ds.dataset(table).to_table()), table
        assert len(pl.read_ipc(f"{twin}/*.arrow")) == len(rows)
