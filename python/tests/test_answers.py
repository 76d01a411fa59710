"""An answer is about the games and the settings that were asked for."""

import warnings

import numpy as np
import pytest
from helpers import overall, power

pytestmark = pytest.mark.filterwarnings("ignore:Too few games")


def test_none_is_the_default_so_a_tuning_stays_held_out(run):
    tuning = run.tune(every=40, seed=4, sensitivity_games=0)
    league = run.compare({"it": tuning}, every=40, held_out_only=None, seed=None, holdout=None)
    assert overall(league).games["it"] == tuning.results["held_out_games"]


@pytest.mark.parametrize("filters", [{"games": []}, {"games": ""}, {"player": []}])
def test_an_empty_choice_does_not_take_every_game(run, filters):
    with pytest.raises(ValueError, match="is empty"):
        run.compare(every=50, **filters)


def test_a_range_gives_a_whole_number_or_is_refused(run):
    quick = {"max_games": 4, "every": 60, "sensitivity_games": 0}
    with pytest.raises(ValueError, match=r"whole numbers. Give its range as \(1, 3\)"):
        run.tune(ranges={"exponent": range(1, 4)}, **quick)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tuning = run.tune(ranges={"dilations": range(1, 4)}, model="bouzy", **quick)
    assert tuning.best["dilations"] in (1, 2, 3)


def test_a_tilde_is_the_home_folder(sk, run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "c.toml").write_text("exponents = [3]")
    run.table("games", ["fingerprint"])[:3].to_csv("~/games.csv")
    made = sk.run(run, out="~/t", config="~/c.toml", games="~/games.csv")
    assert made.path == sk.open("~/t").path == tmp_path / "t" and made.counts["games"] == 3
    sk.show("~/t", 5, game_id=0, svg="~/b.svg", png="~/b.png")
    made.plot().save("~/f.svg")
    with pytest.raises(sk.SeiryokuError, match="earlier results"):
        run.compare({"mine": power}, out="~/t")
    assert {"b.svg", "b.png", "f.svg"} < {path.name for path in tmp_path.iterdir()}
    assert not (tmp_path / "~").exists()


def test_other_codes_for_stones_are_not_taken_quietly(sk):
    board = np.array([[0, 1, 2]] * 3)
    for kind in (int, np.uint8, float):
        with pytest.raises(ValueError, match="2 for White"):
            sk.influence(board.astype(kind))
    for one_sided in (board.astype(bool), (board > 0).astype(np.uint8)):
        with pytest.warns(UserWarning, match="cannot hold -1"):
            sk.influence(one_sided)


@pytest.mark.parametrize("flag", [{"edge": "mirror"}, {"walls": "block"}, {"radius": 5}])
def test_a_board_refuses_flags_that_its_function_would_ignore(sk, run, flag):
    with pytest.raises(sk.SeiryokuError, match="no effect"):
        run.board(0, 30, power, **flag)


def test_every_item_of_a_list_is_used(sk, games, tmp_path):
    names = ["Cho, Chikun", "Go Seigen", "Kitani"]
    paths = [tmp_path / f"{i}.sgf" for i in range(3)]
    counted = [p for p in sorted(games.glob("*.sgf")) if "+R]" not in p.read_text()]
    for name, path, game in zip(names, paths, counted, strict=False):
        path.write_text(game.read_text().replace("PB[KataGo]", f"PB[{name}]"))
    earlier = [sk.run(path).path for path in paths[:2]]
    made = sk.run(paths, player=names[:2], ownership_from=earlier)
    assert list(made.table("games").black_player) == names[:2]
    assert made.counts["ownership_reused"] == 2


def test_a_game_is_kept_when_only_its_second_copy_passes(sk, games, tmp_path):
    text = next(t for p in sorted(games.glob("*.sgf")) if "+R]" not in (t := p.read_text()))
    for name in ["Ada", "Bo"]:
        (tmp_path / f"{name}.sgf").write_text(text.replace("PB[KataGo]", f"PB[{name}]"))
    made = sk.run(tmp_path)
    first, second = made.table("games").game_id
    for player, wanted in [(None, first), ("Bo", second), (["Ada", "Bo"], first)]:
        (batch,) = made.positions(every=50, player=player)
        assert set(batch.game_id) == {wanted}
        assert set(made.compare(every=50, player=player).per_game.game_id) == {wanted}


def test_a_table_of_the_source_run_says_so(run):
    folder = run.compare(every=50).folder
    for read in [
        lambda: folder.table("summary"),
        lambda: folder.table("models"),
        lambda: folder.sql('select * from comparison, "Summary" limit 1'),
    ]:
        with pytest.warns(UserWarning, match="is that of the source run"):
            read()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(folder.sql("select name, games from comparison")) and len(run.table("summary"))


@pytest.mark.parametrize("name", ["scores", "maps"])
def test_one_flipped_bit_is_found(sk, games, tmp_path, name):
    made = sk.run(games, out=tmp_path, format="arrow", sample=3)
    part = next((tmp_path / name).rglob("*.arrow"))
    data = bytearray(part.read_bytes())
    data[len(data) // 2] ^= 1
    part.write_bytes(data)
    table = next(table for table in made.tables[::-1] if table.startswith(name))
    for read in [lambda: made.table(table), lambda: made.sql(f"select * from {name.upper()}")]:
        with pytest.raises(sk.SeiryokuError, match=part.name):
            read()
    assert len(made.sql("select * from games")) == 3


def test_losses_do_not_depend_on_the_unit(run):
    def times(unit):
        return lambda stones: power(stones) * unit

    units = [1, 1e8, 1e-12, 1e-36, 1e38, 1e60, 1e-60, 1e300, 1e-280]
    rows = overall(run.compare({str(unit): times(unit) for unit in units}, every=20))
    columns = ["accuracy", "brier", "logloss", "precision_at_25"]
    for unit in units:
        np.testing.assert_allclose(*rows.loc[[str(unit), "1"], columns].values, atol=2e-4)


@pytest.mark.filterwarnings("ignore:The (best|score)")
def test_a_tuning_does_not_depend_on_the_unit(run):
    def tuned(unit):
        flags = {"objective": "logloss", "max_games": 10, "every": 40}
        return run.tune(lambda s, p: power(s, p) * unit, {"p": range(1, 5)}, **flags)

    plain, huge = tuned(1), tuned(1e90)
    assert huge.best == plain.best and huge.held_out == pytest.approx(plain.held_out, abs=1e-3)


def test_a_function_on_all_games_gets_a_note_and_the_report_has_no_path(run):
    league = run.compare({"mine": power}, every=50)
    page = (league.folder.path / "report.html").read_text()
    for shown in [str(league), league._repr_html_(), page]:
        assert "mine was scored on all games" in shown and "trained_on" in shown
    assert "call in Python: mine" in page and str(run.path.parent) not in page
    assert "scored on all" not in str(run.compare({"mine": power}, every=50, held_out_only=True))
