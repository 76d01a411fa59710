"""Install the package as users do, outside the checkout, and run the manual's example."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile

import pytest

PIP = ["-m", "pip", "--disable-pip-version-check", "--no-cache-dir", "-q"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


@pytest.fixture(scope="module")
def repository(root, tmp_path_factory):
    """The checkout as it is now, committed."""
    copy = tmp_path_factory.mktemp("repository")
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=root)
    for name in listed.decode().split("\0"):
        if (root / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, copy / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ["init -q", "add .", "commit -qm copy"]:
        subprocess.run([*git, *command.split()], cwd=copy, check=True)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git", "folder"])
def test_the_example_runs(source, root, repository, games, tmp_path):
    clean = {key: v for key, v in os.environ.items() if key not in ("SEIRYOKU", "PYTHONPATH")}
    wanted = {
        "git": f"git+{repository.as_uri()}#subdirectory=python",
        "folder": repository / "python",
    }
    if source == "wheel":
        build = [sys.executable, *PIP, "wheel", *OFFLINE, "-w", tmp_path, wanted["folder"]]
        subprocess.run(build, check=True, env=clean)
        (wanted["wheel"],) = tmp_path.glob("seiryoku-*-py3-none-*.whl")
        assert "any" not in wanted["wheel"].name
        assert "seiryoku/py.typed" in zipfile.ZipFile(wanted["wheel"]).namelist()
    venv.create(tmp_path / "env", system_site_packages=True)
    scripts = tmp_path / "env" / "bin"
    subprocess.run(
        [scripts / "python", *PIP, "install", *OFFLINE, wanted[source]], check=True, env=clean
    )

    def do(*command):
        bare = clean | {"PATH": ""}
        return subprocess.check_output(command, cwd=tmp_path, env=bare, text=True)

    (program,) = (tmp_path / "env").rglob("seiryoku_program/seiryoku")
    assert "CGO_ENABLED=0" in subprocess.check_output(["go", "version", "-m", program], text=True)
    with tarfile.open(tmp_path / "games.tgz", "w:gz") as archive:
        archive.add(games, "games")
    do(scripts / "seiryoku", "plan", "games.tgz", "--out", "big", "--shards", "2")
    assert "48 counted games" in do(scripts / "seiryoku-dask", "big", "--workers", "1")
    page = {"wheel": "docs/python.md", "git": "docs/python.md", "folder": "README.md"}[source]
    example = re.search(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)[1]
    base = do(scripts / "python", "-c", example + "print(tuned.best['base'])")
    assert 0.4 < float(base.split()[-1]) < 0.7
