import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "python" / "src"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("bin") / "seiryoku"
    subprocess.run(["go", "build", "-o", path, "./cmd/seiryoku"], cwd=ROOT, check=True)
    return str(path)


@pytest.fixture(scope="session")
def sk(program):
    import seiryoku

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEIRYOKU", program)
        patch.setenv("PYTHONPATH", str(ROOT / "python" / "src"))
        yield seiryoku


@pytest.fixture(scope="session")
def seiryoku(program):
    return lambda *arguments: subprocess.run([program, *map(str, arguments)], check=True)


@pytest.fixture(scope="session")
def games():
    return ROOT / "internal" / "demo" / "games"


@pytest.fixture(scope="session")
def demo(seiryoku, tmp_path_factory):
    out = tmp_path_factory.mktemp("demo")
    seiryoku("demo", "--out", out)
    return out


@pytest.fixture(scope="session")
def run(sk, demo):
    return sk.open(demo)


@pytest.fixture(scope="session")
def tuned(seiryoku, games, tmp_path_factory):
    out = tmp_path_factory.mktemp("tuned")
    seiryoku("tune", games, "--out", out, "--sensitivity-games", 10, "--sample-every", 20)
    return out


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """A wheel of the checkout as it is now. It is built in a copy, since building leaves files."""
    copy, out = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("wheel")
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=ROOT)
    for name in listed.decode().split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    build = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
    ]
    subprocess.run([*build, "-w", out, copy / "python"], check=True)
    return next(out.glob("*.whl"))
