"""One game as arrays, and the pictures of any arrays."""

import numpy as np
import pytest
from helpers import power

SMALL = "(;SZ[5:3]PB[Ada]KM[0.5]AB[ba];W[aa];B[ab];W[];B[ec])"


@pytest.fixture(scope="module")
def row(run):
    return run.table("games").query("cohort == 'counted'").iloc[1]


@pytest.fixture(scope="module")
def path(games, row):
    return games / row.source.rpartition("/")[2]


def test_a_game_is_its_positions(sk):
    game = sk.game(SMALL)
    assert game.stones.dtype == np.int8 and game.stones.shape == (5, 3, 5)
    assert game.stones[:, 0, 0].tolist() == [0, -1, 0, 0, 0]
    assert game.stones[4].tolist() == [[0, 1, 0, 0, 0], [1, 0, 0, 0, 0], [0, 0, 0, 0, 1]]
    assert game.last_move.tolist() == [-1, 0, 5, -1, 14]
    assert game.to_move.tolist() == [-1, 1, -1, 1, -1]
    assert (game.header["black_player"], game.header["komi"]) == ("Ada", 0.5)
    assert game.ownership is None and game.header["white_player"] is None
    guessed = sk.game(SMALL, play_out=True)
    assert guessed.played_out and guessed.ownership.shape == (3, 5)


def test_text_bytes_a_file_and_a_run_give_one_game(sk, run, row, path):
    stored = run.game(row.game_id)
    assert np.array_equal(stored.ownership.ravel(), row.ownership)
    for name, value in stored.header.items():
        assert value == row[name] or value is None and row.isna()[name]
    both = SMALL + path.read_text()
    for game in [*map(sk.game, [path, str(path), path.read_bytes()]), sk.game(both, index=1)]:
        assert np.array_equal(game.stones, stored.stones) and 'type="range"' in game.page
        assert np.array_equal(game.ownership, stored.ownership)
    assert np.array_equal(sk.show(path.read_text(), 30).stones, stored.stones[30])


def test_every_game_of_a_run_is_found_among_its_parts(sk, games):
    made = sk.run(games, sample=12, chunk_files=3, maps_every=0)  # Some are empty.
    table = made.table("games")
    assert [made.game(id).header["fingerprint"] for id in table.game_id] == list(table.fingerprint)
    for missing in [-1, table.game_id[5] + 1, 1 << 40]:
        with pytest.raises(sk.SeiryokuError, match=f"no game_id {missing}"):
            made.game(missing)


def test_text_is_not_decoded_twice(sk):
    text = "(;CA[gb2312]SZ[9]PB[吴清源];B[cc])"
    assert sk.game(text.encode("gb2312")).header["black_player"] == "吴清源"
    with pytest.warns(UserWarning, match="read the text as utf-8"):
        assert sk.game(text).header["black_player"] == "吴清源"


def test_a_position_without_moves_is_a_game(sk):
    game = sk.game("(;SZ[9]AB[cc]AW[gg])")
    assert game.maps().shape == (1, 9, 9) and "<img" in game._repr_html_()


def test_errors_speak_python(sk, run):
    for call, message in [
        (lambda: sk.game("no game\nat all"), "^the SGF text: "),
        (lambda: sk.show("x" * 5000), "^the SGF text: "),
        (lambda: sk.game(b""), "^the SGF text: "),
        (lambda: sk.game("(;SZ[9];B[aa];W[aa])"), r"move 2, W\[aa\]"),
        (lambda: sk.game(SMALL, index=1), "there is no game 1"),
        (lambda: sk.game("gone.sgf"), "no such file"),
        (lambda: sk.game(SMALL).maps("nothing"), "nothing"),
        (lambda: run.table("games", ["yaer"]), "no column 'yaer'"),
        (lambda: run.tune(max_gmaes=3), "unexpected keyword argument 'max_gmaes'"),
    ]:
        with pytest.raises(sk.SeiryokuError, match=message) as caught:
            call()
        assert caught.value.__context__ is None
    assert isinstance(caught.value, TypeError)
    with pytest.raises(TypeError, match=r"move is for one position: pass it to show\(\)"):
        sk.game(SMALL, move=2)
    with pytest.raises(ValueError, match="index counts"):
        sk.game(SMALL, index=-1)


@pytest.mark.filterwarnings("ignore:Too few games")
def test_maps_are_those_of_any_model(run, row):
    game, keys = run.game(row.game_id), {"family": "exponential", "base": 0.5}
    tuning = run.tune(every=50, sensitivity_games=0)
    for model in [None, keys, "power-2-r13", "best", "bouzy", tuning, power]:
        maps = game.maps(model)
        assert maps.dtype == np.float32 and maps.shape == game.stones.shape
        np.testing.assert_allclose(maps[41], run.board(row.game_id, 41, model).influence, atol=1e-7)
    assert np.array_equal(game.maps(**keys), game.maps(keys))
    np.testing.assert_allclose(game.maps(exponent=3), game.maps(power, exponent=3), atol=1e-5)
    for model in [keys, power, "best"]:
        assert np.array_equal(run.game(row.game_id, model).maps(), game.maps(model))


@pytest.mark.parametrize("text", [SMALL, "(;SZ[5];B[aa];B[bb];AW[cc]AE[aa];W[];B[];W[dd])"])
def test_the_slider_asks_a_function_once_for_all_moves(sk, text, tmp_path):
    sizes = []

    def shifted(stones, to_move):
        sizes.append(len(stones))
        return np.roll(stones, 1, axis=2) + to_move[:, None, None] / 4

    game = sk.game(text, model=shifted)
    # The first is for the still picture. An empty board needs no map.
    assert sizes == [1, len(game.stones) - (not game.stones[0].any())]
    sk.show(text, model=shifted, html=tmp_path / "page.html")
    assert game.page == (tmp_path / "page.html").read_text()


def test_a_finished_position_is_judged(sk, run):
    stones = np.zeros((9, 9), int)
    stones[:, 3], stones[:, 4], stones[4, 1] = 1, -1, -1
    assert sk.ownership(stones).tolist() == [[1] * 4 + [-1] * 5] * 9
    counted = run.table("games").query("cohort == 'counted'")[:10]
    final = np.array([run.game(game_id).stones[-1] for game_id in counted.game_id])
    owners = sk.ownership(final)
    assert owners.dtype == np.int8
    assert (owners.reshape(10, -1) == np.stack(counted.ownership)).mean() > 0.99
    opening = run.game(0).stones[30]
    with pytest.raises(sk.SeiryokuError, match="play_out=True"):
        sk.ownership(opening)
    assert (sk.ownership(opening, play_out=True) != 0).mean() > 0.9


def test_any_arrays_are_drawn(sk):
    shown = sk.show(SMALL, 0)
    assert sk.draw(shown.stones, shown.influence, title=shown.title).svg == shown.svg
    assert "dead" in sk.draw(shown.stones, ownership=-np.ones((3, 5))).svg
    for wrong in [shown.influence.T, shown.influence * np.nan]:
        with pytest.raises(ValueError, match="in the shape of the stones"):
            sk.draw(shown.stones, wrong)


def test_positions_have_what_training_needs(run):
    games = run.table("games").set_index("game_id")
    (batch,) = run.positions(max_games=4, every=1, play_out=True)
    assert len(set(batch.game_id)) == 4
    for game_id in set(batch.game_id):
        its, game, row = batch.game_id == game_id, run.game(game_id), games.loc[game_id]
        assert np.array_equal(batch.stones[its], game.stones[1:])
        assert np.array_equal(batch.last_move[its], game.last_move[1:])
        assert batch.next_move[its].tolist() == [*game.last_move[2:], -1]
        assert set(batch.fingerprint[its]) == {row.fingerprint}
        assert set(batch.komi[its]) == {row.komi}
        assert set(batch.winner[its]) == {{"B": 1, "W": -1}.get(row.winner, 0)}
