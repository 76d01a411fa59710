import html
import os
import shutil
import signal
import subprocess
import sys
import time
import xml.etree.ElementTree as ElementTree

import numpy as np
import pandas as pd
import psutil
import pytest
from helpers import overall, power

pytestmark = pytest.mark.filterwarnings("ignore:Too few games")


def children():
    return [p for p in psutil.Process().children(recursive=True) if p.name() == "seiryoku"]


@pytest.mark.parametrize("kind", ["parquet", "arrow"])
def test_keywords_are_flags_and_every_table_is_seen(sk, games, tmp_path, kind):
    out = tmp_path / "-it's [an] odd * name"
    made = sk.run(
        games, out=out, exponents=np.array([2, 2.5]), format=kind, sample=5, stagger=True,
        handicap=(None, 0), board=(19, 19), player="katago", seed=None,
    )  # fmt: skip
    assert list(made.table("models").exponent) == [2, 2.5] and made.config["stagger"]
    for name in made.tables:
        assert made.sql(f"select count(*) as n from {name}").n[0] == len(made.table(name))
    assert len(made.sql("select * from games where black_player = ?", ["KataGo"])) == 5
    assert list(sk.run(made, exponents=[3]).table("games").game_id) == list(
        made.table("games", ["game_id"]).game_id
    )


def test_errors_are_the_programs_own(sk, run, tmp_path):
    for call, message in [
        (lambda: sk.run(tmp_path / "none.sgf"), "none.sgf"),
        (lambda: sk.demo(exponents=[0]), "^exponents: exponent must be above 0[^\n]*$"),
        (lambda: sk.demo(exponnets=[2]), "unknown flag: --exponnets"),
        (lambda: sk.open(tmp_path), "not a run folder"),
        (lambda: run.table("gmaes"), "It has breakdown"),
        (lambda: run.board(12345), "no game_id 12345"),
        (lambda: list(run.positions(player="nobody")), "passes the filters"),
        (lambda: run.tune(power, {"exponent": (1, 3)}, edge="mirror"), "has no setting edge"),
        (lambda: run.compare({"power-2-r13": power}), "more than one model"),
        (lambda: sk.influence(np.zeros((9, 9)), exponent=0), "above 0"),
        (lambda: sk.influence(np.zeros((9, 9)), "bouzy", radius=3), "not a key"),
        (lambda: sk.influence(np.zeros((30, 30))), "25"),
    ]:
        with pytest.raises(sk.SeiryokuError, match=message):
            call()
    assert not children()


def test_a_lost_part_gives_no_quiet_answer(sk, games, tmp_path):
    made = sk.run(games, out=tmp_path, chunk_files=20, maps_every=0)
    next(tmp_path.glob("games/*")).unlink()
    for read in [lambda: made.table("games"), lambda: made.sql("select * from games")]:
        with pytest.raises(sk.SeiryokuError, match="is gone"):
            read()


def test_a_run_of_the_first_release_opens(sk, root, tmp_path):
    old = sk.open(shutil.copytree(root / "pipeline/testdata/v1/finished", tmp_path / "old"))
    assert len(old.table("games")) == 3 and "best exponent" in old._repr_html_()
    assert sum(map(len, old.positions())) and old.board(0, 1).stones.any()


@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
def test_every_folder_of_a_release_opens_whole(sk, root, tmp_path, version):
    stored = shutil.copytree(root / "pipeline/testdata" / version, tmp_path / version)
    complete = [path for path in stored.iterdir() if (path / "manifest.json").exists()]
    complete = [path for path in complete if not path.name.startswith("unfinished")]
    assert complete
    for path in complete:
        old = sk.open(path)
        own = {part.parent.name for part in path.glob("*/part-*")}
        assert own <= set(old.tables) and old.finding in html.unescape(old._repr_html_())
        assert any([len(old.table(name)) for name in own]) and "<svg" in old.plot().svg


def test_influence_keeps_any_shape(sk, run):
    stones = next(run.positions(every=50)).stones[:24].reshape(2, 12, 19, 19)
    values = sk.influence(stones, family="power", exponent=2.4)
    assert values.dtype == np.float32
    np.testing.assert_allclose(values, power(stones), atol=1e-5)
    wide = np.zeros((3, 5))
    wide[0, 3] = -1
    assert sk.influence(wide, "kernel", weights=[[1, 0, 0.5]]).tolist() == [
        [0, 0, -0.5, 0, -0.5], [0, 0, 0, -0.5, 0], [0] * 5,
    ]  # fmt: skip
    assert sk.influence(np.zeros((0, 9, 9))).shape == (0, 9, 9)
    many = np.broadcast_to(wide, (5000, 3, 5))
    assert (
        sk.influence(many, "bouzy", erosions=1) == sk.influence(wide, "bouzy", erosions=1)
    ).all()
    for wrong in [wide * 256, wide / 2, wide * np.nan, wide[0]]:
        with pytest.raises(ValueError, match="stones must"):
            sk.influence(wrong)


def test_positions_are_those_that_are_judged(sk, run):
    batches = list(run.positions(max_games=30, every=10, batch_size=100))
    assert {len(batch) for batch in batches[:-1]} == {100}
    stones, owners, to_move, ids, moves, held_out = (
        np.concatenate([getattr(batch, name) for batch in batches])
        for name in ["stones", "owners", "to_move", "game_id", "move", "held_out"]
    )
    assert stones.dtype == np.int8 and len(set(ids)) == 30 and 0 < held_out.mean() < 1
    assert (to_move == np.where(moves % 2, -1, 1)).all() and abs(to_move.mean()) < 0.5
    assert (run.board(ids[7], moves[7]).stones == stones[7]).all()
    judged = (stones == 0) & (owners != 0)
    accuracy = (1 + (np.sign(power(stones)) * owners)[judged].mean()) / 2
    row = overall(run.compare({"mine": power}, max_games=30, every=10)).loc["mine"]
    assert row.positions == len(stones) and row.accuracy == pytest.approx(accuracy, abs=1e-12)


def test_the_power_law_in_numpy_ties_with_the_built_in_one(run):
    sizes = []

    def tiny(stones, to_move):
        assert to_move.shape == stones.shape[:1] and set(to_move) == {-1, 1}
        sizes.append(len(stones))
        return power(stones) * 1e-60

    models = {"mine": power, "tiny": tiny, "keys": {"exponent": 2.4}}
    rows = overall(run.compare(models, baseline="power-2.4-r13", every=2))
    columns = ["accuracy", "brier", "logloss", "coverage", "precision_at_25", "gain_high"]
    for name in ["mine", "keys"]:
        assert np.allclose(*rows.loc[[name, "power-2.4-r13"], columns].values, rtol=0, atol=2e-5)
    assert rows.accuracy["tiny"] == rows.accuracy["mine"]
    assert sum(sizes) == rows.positions["tiny"] and 1000 < max(sizes) < 2500


def test_workers_change_nothing(run):
    one, two = (run.compare({"mine": power}, workers=n, every=3) for n in (1, 2))
    pd.testing.assert_frame_equal(one, two)


@pytest.mark.parametrize("objective", ["accuracy", "logloss"])
def test_tuning_it_finds_the_commands_exponent(run, objective):
    flags = {"every": 12, "objective": objective, "sensitivity_games": 0}
    mine = run.tune(power, ranges={"exponent": (0.5, 8)}, **flags)
    built_in = run.tune(**flags)
    assert mine.best["exponent"] == pytest.approx(built_in.best["exponent"], abs=0.02)
    assert mine.held_out == pytest.approx(built_in.held_out, abs=3e-4)
    assert mine.held_out.interval[0] < mine.held_out < mine.held_out.interval[1]
    assert mine.gains[2.4] > 0 and not (mine.path / "best.toml").exists()


def test_any_parameters_are_tuned_jointly(run):
    truth = {}
    for batch in run.positions(max_games=12, moves=(60, 60)):
        truth |= {s.tobytes(): o for s, o in zip(batch.stones, batch.owners, strict=True)}

    def planted(stones, edge, σ):
        assert type(σ) is int
        miss = min(
            abs(edge + 0.3) + abs(σ - 3) / 10, 0.2 + abs(edge - 0.8)
        )  # A second, lower hill.
        owners = np.array([truth.get(board.tobytes(), board) for board in stones])
        return owners * np.where(np.arange(361) < 361 * miss, -1, 1).reshape(19, 19)

    ranges = {"edge": (-1, 1), "σ": range(9)}
    tuning = run.tune(planted, ranges, max_games=12, moves=(60, 60))
    assert tuning.best == {"edge": -0.3, "σ": 3} and tuning.held_out == 1
    league = overall(run.compare({"it": tuning}, max_games=4, moves=(60, 60), every=1))
    assert league.games["it"] == 4
    with pytest.warns(UserWarning, match="too good"):
        everything = run.compare({"it": tuning}, moves=(60, 60), held_out_only=False)
    assert overall(everything).games["it"] == run.counts["judged"]


def test_a_tuning_is_compared_on_its_held_out_games(run):
    tuning = run.tune(ranges={"base": (0.3, 0.7)}, every=10, seed=4, sensitivity_games=0)
    row = overall(run.compare({"tuned": tuning}, every=10)).loc["tuned"]
    assert row.accuracy == pytest.approx(tuning.held_out, abs=1e-12)
    assert row.games == tuning.results["held_out_games"]


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda s, **_: s.reshape(len(s), -1), ValueError, r"the shape \(\d+, 361\), but must"),
        (lambda s, **_: None, ValueError, "returned None"),
        (lambda s, **_: s > 0, ValueError, "returned bool"),
        (lambda s, **_: np.where(s == 0, 1, np.nan), ValueError, "NaN at row"),
        (lambda s, **_: np.full(s.shape, np.inf), ValueError, "infinity"),
        (lambda s, **_: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_faulty_function_is_explained(run, function, error, message):
    with pytest.raises(error, match=message):
        run.compare({"mine": function}, every=20)
    with pytest.raises(error, match=message):
        run.tune(function, ranges={"a": (0, 1)}, every=20)
    assert not children()


def test_results_of_a_function_are_never_taken_for_done(sk, run, tmp_path):
    run.compare({"mine": power}, every=50, out=tmp_path)
    with pytest.raises(sk.SeiryokuError, match="overwrite=True"):
        run.compare({"mine": np.negative}, every=50, out=tmp_path)
    again = run.compare({"mine": np.negative}, every=50, out=tmp_path, overwrite=True)
    assert overall(again).accuracy["mine"] == 0.5


def test_everything_shows_itself_and_text_stays_text(sk, games, tmp_path):
    evil = "<script>alert(1)</script>"
    for path in sorted(games.glob("*.sgf"))[:6]:
        (tmp_path / path.name).write_text(path.read_text().replace("PB[KataGo]", f"PB[{evil}]"))
    made = sk.run(tmp_path, player=evil)
    tuning = made.tune(power, {"exponent": (1, 2)}, every=40)
    league = made.compare({evil: power}, baseline=evil, every=40)
    for shown in [made, tuning, league, league.worst()]:
        assert "<img" in shown._repr_html_() and "<script" not in shown._repr_html_()
    assert "<script" not in made.game(0, tuning)._repr_html_()
    for picture in [made.plot(), tuning.plot(), league.figure(), made.board(0, 30)]:
        assert ElementTree.fromstring(picture._repr_svg_()).tag.endswith("svg")
    assert type(league.head()) is pd.DataFrame
    worst, row = league.worst()[0], league.folder.table("worst").iloc[0]
    np.testing.assert_allclose(worst.influence.ravel(), row.influence, atol=1e-6)


def test_leaving_a_loop_stops_the_program(run):
    for _ in run.positions(batch_size=1):
        assert children()
        break
    assert not children()


@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_a_long_call_shows_progress_and_leaves_no_process(sk, games, tmp_path, blow):
    script = f"import seiryoku; seiryoku.run([{str(games)!r}] * 500, out='out', playouts=2000)"
    command = [sys.executable, "-c", script]
    screen, terminal = os.openpty()  # A log gets no progress bar.
    with subprocess.Popen(command, cwd=tmp_path, stderr=terminal) as caller:
        printed = b""
        while b"games/s" not in printed:
            printed += os.read(screen, 1000)
            assert caller.poll() is None, printed
        (program,) = psutil.Process(caller.pid).children()
        caller.send_signal(getattr(signal, blow))
        assert caller.wait() == -getattr(signal, blow)
    deadline = time.monotonic() + 30
    while program.is_running() and program.status() != psutil.STATUS_ZOMBIE:
        assert blow == "SIGKILL" and time.monotonic() < deadline
        time.sleep(0.05)
    with pytest.raises(sk.SeiryokuError, match="not complete"):
        sk.open(tmp_path / "out")


def test_a_board_has_its_moyo_and_big_points(sk, demo):
    board = sk.open(demo).board(0, move=30, moyo=True, big_points=3)
    black = (1 + board.influence.astype(float)) / 2
    empty = board.stones == 0
    assert np.array_equal(board.secure == 1, empty & (black >= 0.85))
    assert np.array_equal(board.moyo == -1, empty & (black <= 0.4) & (black > 0.15))
    sizes = [point["size"] for point in board.big_points]
    assert len(sizes) == 3 and sizes == sorted(sizes, reverse=True)
    assert all(empty[point["y"], point["x"]] for point in board.big_points)


def test_an_earlier_folder_of_few_games_shows_no_interval(sk, root):
    stored = root / "pipeline" / "testdata" / "v3"
    tuning = sk.Tuning.of(sk.open(stored / "joint"))
    assert np.isnan([*tuning.intervals["radius"], *tuning.held_out.interval]).all()
    table = sk.Comparison.of(sk.open(stored / "comparison")).compact()
    assert set(table["95% interval"]) == {"", "baseline"}
