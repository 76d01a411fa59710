"""What results show and save, and how long they last."""

import errno
import inspect
import io
import math
import os
import re
import subprocess
import sys
import zlib

import numpy as np
import pandas as pd
import pytest
from helpers import power
from matplotlib.image import imread

pytestmark = pytest.mark.filterwarnings("ignore:(Too few games|The best|The score)")


@pytest.fixture
def league(run):
    return run.compare({"my_model 5%": power}, baseline="power-2-r13", every=50)


def test_pictures_are_saved_in_the_format_of_their_name(run, tmp_path):
    for picture in [run.plot(), run.board(0, 30, moyo=True, big_points=2)]:
        for ending, start in [("svg", b"<?xml"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")]:
            picture.save(tmp_path / f"picture.{ending}")
            assert (tmp_path / f"picture.{ending}").read_bytes().startswith(start)
        pixels = imread(tmp_path / "picture.PNG")
        assert pixels[-1, -1].min() == 1 and pixels[..., :3].min() < 0.2
        assert "<img" in picture._repr_html_()
        with pytest.raises(ValueError, match=".svg, .png or .pdf"):
            picture.save(tmp_path / "picture.jpg")


def test_a_pdf_has_the_colours_of_the_svg(run, tmp_path):
    figure = run.plot("exponent_curve")  # Its band is translucent.
    figure.save(tmp_path / "figure.pdf")
    page = zlib.decompressobj().decompress(
        (tmp_path / "figure.pdf").read_bytes().split(b"stream\n")[1]
    )
    in_svg = np.array([list(bytes.fromhex(code)) for code in re.findall(r"#(\w{6})\b", figure.svg)])
    fills = 255 * np.array(re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) rg", page), float)
    assert len(fills) and all(np.abs(in_svg - fill).max(axis=1).min() < 3 for fill in fills)


def test_letters_that_a_format_lacks_are_named(sk, tmp_path):
    board = sk.draw(np.zeros((9, 9)), title="Honinbé σ 秀策")
    for name, lost in [("b.png", '"秀策"'), ("b.pdf", '"σ秀策"')]:
        with pytest.warns(UserWarning, match=lost):
            board.save(tmp_path / name)


def test_a_figure_is_never_saved_with_other_data(sk, run, tmp_path):
    figure = run.compare(every=50, out=tmp_path / "out").figure()
    run.compare(every=40, out=tmp_path / "out", overwrite=True)
    with pytest.raises(sk.SeiryokuError, match="SVG only"):
        figure.save(tmp_path / "figure.pdf")


def test_the_data_of_a_figure_keeps_names_as_text(run):
    prints = run.table("games").query("cohort == 'counted'").fingerprint
    by = pd.Series(np.resize(["01", "NA", "=1+1"], len(prints)), prints)
    tuning = run.tune(by=by, every=50, sensitivity_games=0)
    data = tuning.plot("groups").data
    assert list(data.group) == ["01", "NA", "=1+1"]
    assert list(data["best exponent"]) == list(tuning.groups.optimum)
    assert "'=1+1" in (tuning.path / "figures" / "groups.csv").read_text()


def test_the_compact_table_is_ready_for_latex(league):
    row = league.query("phase == 'all' and family == 'python'").iloc[0]
    cells = [100 * value for value in (row.accuracy, row.gain, row.gain_low, row.gain_high)]
    latex = league.compact().to_latex()
    assert (
        "\nmy\\_model 5\\% & {:.2f} & {:.2f} & {:.2f} to {:.2f} & 48 \\\\".format(*cells) in latex
    )
    assert "baseline" in latex and not re.search(r"[^\\]%", latex)


def test_a_comparison_that_was_changed_shows_the_change(league):
    assert "<img" in league._repr_html_()
    league["remark"] = "a new column"
    assert "a new column" in league._repr_html_()


def test_the_worst_positions_name_their_game_and_accuracy(run, league):
    row, (mapped, owned, *_) = league.folder.table("worst").iloc[0], league.worst()
    assert f"{row.accuracy:.0%} of {row.judged}" in mapped.svg
    assert f"game_id {row.game_id}," in owned.svg and mapped.move == row.move
    assert np.array_equal(owned.ownership, run.game(row.game_id).ownership)


def test_a_few_games_give_no_interval(run):
    tuning = run.tune(max_games=12, every=40, sensitivity_games=0)
    assert tuning.results["train_games"] < 10
    for interval in [
        tuning.held_out.interval,
        tuning.gains[2].interval,
        *tuning.intervals.values(),
    ]:
        assert all(map(math.isnan, interval))
    assert "too few games" in repr(tuning.held_out)
    assert set(run.compare(max_games=5).compact()["95% interval"]) == {"", "baseline"}


def test_sql_takes_the_numbers_that_the_package_gives(run):
    ids = next(run.positions(max_games=2)).game_id
    assert len(run.sql("select * from games where game_id = ?", [ids[0]])) == 1
    assert len(run.sql("select * from games where game_id in $ids", {"ids": np.unique(ids)})) == 2


def test_the_version_is_the_programs(sk, program):
    assert f" {sk.__version__}" in subprocess.check_output([program, "--version"], text=True)


WORKER = """
import multiprocessing, sys
import seiryoku as sk

def compare(every):
    return sk.open(sys.argv[2]).compare(every=every)

if __name__ == "__main__":
    with multiprocessing.get_context(sys.argv[1]).Pool(1) as pool:
        league = pool.apply(compare, [50])
        pool.close()
        pool.join()
    print(len(league.per_game))
"""


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_workers_result_lasts_as_long_as_its_parent(sk, demo, tmp_path_factory, method):
    script, scratch = tmp_path_factory.mktemp("s") / "script.py", tmp_path_factory.mktemp("t")
    script.write_text(WORKER)
    command, env = [sys.executable, script, method, demo], os.environ | {"TMPDIR": str(scratch)}
    assert int(subprocess.check_output(command, env=env)) == 3 * 48
    assert not list(scratch.glob("seiryoku*"))


def test_a_dead_program_is_explained_as_on_windows(sk, monkeypatch):
    class WindowsPipe(io.RawIOBase):
        def writable(self):
            return True

        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    class Dead(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.stdin.close()
            self.stdin = WindowsPipe()

    monkeypatch.setattr(subprocess, "Popen", Dead)
    with pytest.raises(sk.SeiryokuError, match="exponnets"):
        sk.demo(exponnets=[2])


def members(cls):
    """The public methods, properties and fields that this project gave a class."""
    names = set()
    for owner in cls.__mro__:
        if owner.__module__.startswith("seiryoku"):
            names |= {*vars(owner), *inspect.get_annotations(owner)}
            names |= set(re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(owner)))
    return {name for name in names if not name.startswith("_")}


def test_the_manual_names_every_public_name(sk, root):
    def named_in(text):
        return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))

    manual = (root / "docs" / "python.md").read_text()
    assert {*sk.__all__, "__version__"} <= named_in(manual)
    sections = dict(re.findall(r"^## .*`(\w+)`\n((?:(?!## ).*\n)*)", manual, re.MULTILINE))
    for public in filter(inspect.isclass, (getattr(sk, name) for name in sk.__all__)):
        text = "".join(sections.get(cls.__name__, "") for cls in public.__mro__)
        assert members(public) <= named_in(text), f"the section of {public} lacks a member"
