"""report.html in a real browser."""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pandas as pd
import pytest

HOSTILE = '<img src=x onerror="document.title=`hacked`"></script>&'
SLIDE = """<script>
const slider = document.getElementById("move");
slider.value = 3;
slider.dispatchEvent(new Event("input"));
</script>"""
STEP = """<script>
const seen = [];
const read = () => seen.push(document.getElementById("reading").textContent);
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
press("ArrowLeft"); read();
document.getElementById("first").click(); read();
seen.push(document.querySelectorAll("#influence circle").length + " stones");
press("ArrowRight"); read();
document.getElementById("last").click(); read();
document.title = seen.join("|");
</script>"""
MEASURE = """<script>
const boxes = [...document.querySelectorAll(".scroll")];
document.title = boxes.filter((box) => box.scrollWidth > box.clientWidth).length + " too wide";
</script>"""


def render(run, tmp_path, script=""):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        pytest.skip("Chromium is not installed")
    page = tmp_path / "alone.html"
    page.write_text((run / "report.html").read_text() + script)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync"
    flags += " --disable-background-networking --disable-component-update --dump-dom"
    flags += " --window-size=1024,768"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    command = [browser, *flags.split(), f"--user-data-dir={tmp_path}/profile", page.as_uri()]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout


def test_the_slider_agrees_with_the_tables(demo, tmp_path):
    page = render(demo, tmp_path, SLIDE)
    game = pd.read_parquet(demo / "games").dropna(subset="cohort").iloc[0]
    scores = pd.read_parquet(demo / "scores", filters=[("game_id", "=", game.game_id)])
    row = scores.query("move == 3 and model_id == 1").iloc[0]
    accuracy = 50 * (row.judged + row.hits - row.misses) / row.judged
    assert re.search(rf"Move 3 of {game.move_count}: Black \w+\. The map predicts", page)
    assert f"{accuracy:.1f}% of {row.judged} empty points" in page
    board = re.search(r'<svg id="influence".*?</svg>', page).group()
    assert board.count("<circle") == 4  # Three stones and the mark of the last move.


def test_keys_and_buttons_step_from_the_setup_to_a_named_pass(seiryoku, tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[9]HA[2]AB[cg][gc];W[ee];B[];W[ce])")
    seiryoku("show", tmp_path / "game.sgf", "--html", tmp_path / "report.html")
    page = render(tmp_path, tmp_path, STEP)
    assert re.search("<title>(.*)</title>", page)[1].split("|") == [
        "Move 2 of 3: Black passes.",
        "Move 0 of 3: the start.",
        "2 stones",
        "Move 1 of 3: White E5.",
        "Move 3 of 3: White C5.",
    ]
    board = re.search(r'<svg id="influence".*?</svg>', page).group()
    assert "".join(re.findall(r">(\w)</text>", board)) == "ABCDEFGHJ987654321"
    assert 'class="stars" d="M2 2h0M2 6h0M6 2h0M6 6h0"' in board


def test_no_table_is_wider_than_the_page(seiryoku, demo, tmp_path):
    seiryoku("compare", demo, "--out", tmp_path / "league", "--config", "classics")
    assert "<title>0 too wide</title>" in render(tmp_path / "league", tmp_path, MEASURE)


def test_a_tuning_has_every_figure_inline_and_on_disk(tuned, tmp_path):
    page = render(tuned, tmp_path)
    assert "<h1>With which exponent" in page and ">The best exponent is" in page
    assert page.index("The best exponent is") < page.index('id="influence"')
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    names = re.findall(r'<figure id="(\w+)">', page)
    assert len(names) == 7
    for name in names:
        assert ElementTree.parse(tuned / "figures" / f"{name}.svg").getroot().tag.endswith("svg")
        assert len(pd.read_csv(tuned / "figures" / f"{name}.csv")) > 0


def test_names_and_paths_stay_text(seiryoku, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / f"{HOSTILE.replace('/', '')}.sgf").write_text("junk")
    (folder / "game.sgf").write_text(f"(;SZ[9]PB[{HOSTILE}];B[cc];W[gg]TB[aa:ei]TW[fa:ii])")
    (tmp_path / "config.toml").write_text(
        f"exponents = [2.4]\n[[models]]\nexponent = 2\nname = '={HOSTILE}'"
    )
    seiryoku("run", folder, "--out", tmp_path / "out", "--config", tmp_path / "config.toml")
    page = render(tmp_path / "out", tmp_path)
    assert "<img" not in page and "<title>Seiryoku report</title>" in page
    assert page.count("&lt;img src=x") >= 3 and "Move 2 of 2" in page
    for figure in (tmp_path / "out" / "figures").glob("*.svg"):
        assert "img" not in {node.tag.split("}")[-1] for node in ElementTree.parse(figure).iter()}
    series = pd.read_csv(tmp_path / "out" / "figures" / "accuracy_by_line.csv").series
    assert not series.str.startswith("=").any()
