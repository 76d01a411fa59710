"""A model of one's own, as a function and as a program."""

import shlex
import subprocess
import sys

import numpy as np
import pytest
from helpers import overall, power


def chance(stones):
    return 1 / (1 + np.exp(-3 * power(stones)))


def columns(batches, *names):
    return [np.concatenate([getattr(batch, name) for batch in batches]) for name in names]


def command(tmp_path, body):
    script = tmp_path / "m.py"
    script.write_text(f"import numpy as np\nimport seiryoku as sk\n{body}\n")
    return shlex.join([sys.executable, str(script)])


def test_a_model_gets_what_it_names_once_for_each_position(run):
    seen = []

    def spy(stones, to_move, last_move, komi, move=0):
        seen.extend(zip(map(bytes, stones), to_move, move, last_move, komi, strict=True))
        return power(stones)

    run.compare({"spy": spy}, every=20)
    names = "stones", "to_move", "move", "last_move", "komi"
    stones, *rest = columns(list(run.positions(every=20)), *names)
    assert sorted(seen) == sorted(zip(map(bytes, stones), *rest, strict=True))


def test_stated_chances_are_scored_as_stated(sk, run):
    models = {
        "probability": sk.Model(chance, output="probability"),
        "ownership": sk.Model(lambda stones: 2 * chance(stones) - 1, output="ownership"),
        "logit": sk.Model(lambda stones: 3 * power(stones), output="logit"),
    }
    rows = overall(run.compare(models, every=20))
    stones, owners = columns(list(run.positions(every=20)), "stones", "owners")
    right = np.where(owners == 1, chance(stones), 1 - chance(stones))[(stones == 0) & (owners != 0)]
    for name in models:
        assert rows.brier[name] == pytest.approx(np.mean((1 - right) ** 2), abs=1e-6)
        assert rows.logloss[name] == pytest.approx(-np.mean(np.log(right)), abs=1e-5)
        assert rows.accuracy[name] == pytest.approx(rows.accuracy["power-2.4-r13"], abs=1e-3)
    with pytest.raises(sk.SeiryokuError, match='output="probability"'):
        run.compare({"unsigned": chance}, every=20)


def test_training_games_are_left_out(sk, run):
    (everything,) = columns(list(run.positions(every=50)), "fingerprint")
    learnt = np.unique(everything)[:30]
    models = {"mine": sk.Model(power, trained_on=learnt)}
    scored = set(run.compare(models, every=50).per_game.fingerprint)
    assert scored == set(everything) - set(learnt)
    assert scored == set(*columns(list(run.positions(every=50, models=models)), "fingerprint"))


def test_a_tuned_function_keeps_its_split_and_reopens(sk, run, tmp_path):
    tuned = run.tune(power, {"exponent": (1, 3)}, every=60, seed=7, moves=(1, 90), out=tmp_path)
    again = sk.Tuning.of(sk.open(tmp_path), power)
    assert (again.best, again.intervals) == (tuned.best, tuned.intervals)
    games = tuned.table("curve_games")
    scored = run.compare({"other": sk.Model(power, trained_on=tuned)}, every=10).per_game
    assert not set(scored.fingerprint) & set(games.fingerprint[games.split == "train"])
    for model in tuned, tuned.model, again.model:
        league = run.compare({"tuned": model}, every=10)
        assert set(league.per_game.fingerprint) == set(games.fingerprint[games.split == "held_out"])
        assert "endgame" not in set(league.phase[league.judged > 0])


def test_a_run_stores_a_functions_maps_and_resumes(sk, run, tmp_path):
    mine, calls = sk.Model(chance, output="probability"), []

    def failing(stones):
        calls.append(len(stones))
        return chance(stones) if len(calls) < 3 else 1 / 0

    keys = {"out": tmp_path, "maps_every": 50, "chunk_files": 1, "exponents": [2.4]}
    with pytest.raises(ZeroDivisionError):
        sk.run(run, models={"mine": sk.Model(failing, output="probability")}, **keys)
    with pytest.raises(sk.SeiryokuError, match="not complete"):
        sk.open(tmp_path)
    stored = sk.run(run, models={"mine": mine}, **keys)
    row = stored.sql("from maps join models using (model_id) where name = 'mine'").iloc[0]
    expected = stored.game(row.game_id, "power-2.4-r13").maps(mine)[row.move]
    assert np.allclose(row.influence, expected.ravel(), atol=1e-6) and expected.min() < 0
    with pytest.raises(sk.SeiryokuError, match="overwrite"):
        sk.run(run, models={"mine": mine}, **keys)


def test_a_script_scores_as_its_function_does(run, tmp_path):
    body = "def f(stones):\n    print('noise')\n    return np.roll(stones, 1, 1)\n"
    served = command(tmp_path, body + "sk.serve(sk.Model(f, name='served'))")
    league = run.compare({"f": lambda s: np.roll(s, 1, 1)}, model_command=served, every=20)
    rows = overall(league)[["hits", "misses", "brier"]]
    assert rows.loc["served"].equals(rows.loc["f"])
    assert len(league.disagreements("served", "power-2-r13", n=2)) == 2


def test_a_scripts_exception_is_shown(sk, run, tmp_path):
    broken = command(tmp_path, "sk.serve(lambda stones: stones[0] + unknown)")
    with pytest.raises(sk.SeiryokuError, match="NameError.*unknown"):
        run.compare(model_command=broken, every=50)


def test_the_example_trains_and_is_scored_on_other_games(run, root, tmp_path):
    script = [sys.executable, str(root / "examples" / "network" / "linear.py")]
    subprocess.run([*script, "train", run.path, tmp_path], check=True)
    league = run.compare(model_command=shlex.join([*script, "serve", str(tmp_path)]), every=40)
    assert overall(league).accuracy["linear"] > 0.65
    assert not set(league.per_game.fingerprint) & set((tmp_path / "games.txt").read_text().split())
