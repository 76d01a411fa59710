"""The manual's shell and Python examples, on a few of the demo's games in place of the archives."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = [page for page in PAGES if BLOCK.search(page.read_text())]


@pytest.fixture(scope="module")
def files(sk, games, tmp_path_factory):
    """All that the examples take for granted."""
    home = tmp_path_factory.mktemp("manual")
    for folder in ["games/Shusaku", "newgames"]:
        (home / folder).mkdir(parents=True)
    for i, game in enumerate(sorted(games.glob("*.sgf"))[:24]):
        name = f"games/Shusaku/{126 + i}.sgf" if i < 21 else f"newgames/{i}.sgf"
        (home / name).write_text(game.read_text().replace("SZ[", f"DT[{1850 + 8 * i}]SZ[", 1))
    with tarfile.open(home / "games.tgz", "w:gz") as archive:
        archive.add(home / "games", "games")
    shutil.make_archive(home / "servers", "zip", home / "newgames")
    shutil.copy(home / "games/Shusaku/126.sgf", home / "game.sgf")
    (home / "docs").symlink_to(ROOT / "docs")
    (home / "config.toml").write_text("radius = 10\n")
    sk.run(home / "newgames", out=home / "fox")
    table = sk.run(home / "games.tgz", out=home / "cwi").table("games", ["fingerprint"])
    table["group"] = ["amateurs" if i % 2 else "professionals" for i in table.index]
    table.to_csv(home / "groups.csv", index=False)
    return home


def commands(code):
    """Yield the program's own commands. The others install, download, schedule or take hours."""
    network = os.environ.get("SEIRYOKU_KATAGO_MODEL")
    for line in code.replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        has_engine = re.search("katago|gnugo", line)
        if words[:1] != ["seiryoku"] or has_engine and not network or "convnet" in line:
            continue
        if has_engine and words[1] in ("run", "compare"):
            words += ["--sample", "4"] + ["--sample-every", "99"] * (words[1] == "compare")
        yield [word.replace("NETWORK.bin.gz", network or "") for word in words]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, program, files, tmp_path):
    home = shutil.copytree(files, tmp_path / "home", symlinks=True)
    path = os.pathsep.join(
        [os.path.dirname(p) for p in [program, sys.executable]] + os.get_exec_path()
    )

    def run(*command):
        subprocess.run(command, cwd=home, env=os.environ | {"PATH": path}, check=True)

    text, script = page.read_text(), ""
    if re.search(r'^seiryoku run .*--out cwi\b|^run = sk.run.*out="cwi"', text, re.MULTILINE):
        shutil.rmtree(home / "cwi")
    for language, code in BLOCK.findall(text):
        if saved_as := re.match(r"# (\w+\.py)\n", code):
            (home / saved_as[1]).write_text(code)
        elif language == "python":
            script += code
        for words in commands(code * (language == "sh")):
            if "--plan" in words:  # The page says to repeat it for every shard.
                for shard in range(64):
                    run(*words[:-1], str(shard))
            else:
                run(*words)
    run(sys.executable, "-c", "client = None\n" + script)
    for saved in re.findall(r'save\("(\w+\.pdf)"', script):
        assert (home / saved).read_bytes().startswith(b"%PDF")
