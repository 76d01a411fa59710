"""Where a model goes wrong: slices, boards of numbers, and examples."""

import pickle

import numpy as np
import pytest
from helpers import overall, power

BASELINE = "power-2.4-r13"


def beside(mask):
    padded = np.pad(mask, ((0, 0), (1, 1), (1, 1)))
    return padded[:, :-2, 1:-1] | padded[:, 2:, 1:-1] | padded[:, 1:-1, :-2] | padded[:, 1:-1, 2:]


@pytest.fixture(scope="module")
def league(sk, run):
    slices = {
        "weak": lambda batch: beside(sk.liberties(batch.stones) == 2),
        "gap": lambda batch: 2 * (batch.owners == 1),
    }
    return run.compare({"mine": lambda s: power(s, 1)}, slice="line", slices=slices, every=5)


def test_liberties_are_those_of_chains(sk):
    stones = [[1, 1, 0], [1, 0, -1], [-1, 1, 0]]
    expected = [[2, 2, 0], [2, 0, 3], [0, 2, 0]]
    assert sk.liberties([stones, stones]).tolist() == [expected, expected]


def test_a_functions_slices_are_its_points_and_add_up(sk, run, league):
    rows = league.slices[league.slices.name == BASELINE].set_index(["slicing", "slice"])
    assert set(rows.groupby("slicing").judged.sum()) == {overall(league).judged[BASELINE]}
    assert np.allclose(rows.groupby("slicing").share_of_errors.sum(), 1)
    assert rows.judged["gap", "1"] == 0 and np.isnan(rows.accuracy["gap", "1"])
    hits = 0
    for batch in run.positions(every=5):
        weak = beside(sk.liberties(batch.stones) == 2) & (batch.stones == 0)
        hits += (sk.influence(batch.stones) * batch.owners > 0)[weak].sum()
    assert rows.hits["weak", "1"] == hits


@pytest.mark.parametrize(
    "slicing, words",
    [
        (lambda batch: batch.stones[0] == 0, "the slicing bad returned the shape"),
        (lambda batch: batch.stones, "from 0 to 31"),
        (lambda batch: batch.stones * 0.5, "a mask"),
    ],
)
def test_a_bad_mask_is_a_clear_error(run, slicing, words):
    with pytest.raises(ValueError, match=words):
        run.compare(slices={"bad": slicing}, every=50)


def test_a_tuning_takes_slices(run):
    tuned = run.tune(slice="phase", slices={"black": lambda b: b.owners == 1}, every=30)
    assert tuned.slices.slice.tolist() == ["opening", "middle", "endgame", "0", "1"]
    assert "games" not in tuned.tables and "slices" in tuned.tables


def test_boards_of_numbers_make_one_figure(sk, league, tmp_path):
    rows = league.points[league.points.name == BASELINE]
    errors = 100 * (1 - rows.pivot(index="y", columns="x", values="accuracy"))
    board = sk.heat(errors, label="errors, <%>")
    assert "errors, &lt;%&gt;" in board.svg and f"{errors.max(axis=None):.3g}" in board.svg
    figure = sk.grid(
        [board, sk.heat([[np.nan, -1, 2]]), *league.disagreements("mine", BASELINE, 1)]
    )
    for kind, start in {"svg": b"<", "png": b"\x89PNG", "pdf": b"%PDF"}.items():
        figure.save(tmp_path / f"grid.{kind}")
        assert (tmp_path / f"grid.{kind}").read_bytes().startswith(start)
    assert len(figure.data) == 5


def test_examples_are_confident_errors_from_different_games(sk, league):
    found = league.disagreements("mine", BASELINE, n=6, moves=(60, 200))
    assert len({item.game_id for item in found}) == 6
    for item in found:
        assert 60 <= item.move <= 200 and item.ownership.any()
        assert np.allclose(item.maps["mine"], power(item.stones, 1), atol=1e-5)
        assert np.array_equal(item.maps[BASELINE], sk.influence(item.stones))
    worst = league.worst(5)
    assert [board.svg for board in worst[:6]] == [board.svg for board in league.worst()]
    assert len({board.game_id for board in worst}) == 5 and min(b.move for b in worst) > 29
    with pytest.raises(sk.SeiryokuError, match="Give it again"):
        pickle.loads(pickle.dumps(league)).worst(model="mine")


def test_a_table_for_a_paper_has_no_negative_zero(sk, league):
    tiny = sk.Comparison.of(league.folder)
    tiny[["gain", "gain_low"]] = -1e-6
    table = tiny.compact(["gain", "brier"], phases=["opening", "all"])
    assert table.phase.tolist() == ["opening"] * 4 + ["all"] * 4 and table.games.min() > 40
    assert "-0.00" not in table.to_latex() + table.to_string()
    assert f"{table['Brier score'][0]:.4f}" in table.to_latex()
