"""Build a release, install the package as users do, and run the manual's example."""

import email
import functools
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
CLEAN = {key: v for key, v in os.environ.items() if key not in ("SEIRYOKU", "PYTHONPATH")}


def release(repository, out, *platforms):
    env = CLEAN | {"PATH": os.path.dirname(sys.executable) + os.pathsep + CLEAN["PATH"]}
    command = [repository / ".ci" / "release", out, *platforms]
    return subprocess.run(command, env=env, capture_output=True, text=True)


def install(folder, *arguments):
    """Install into a new environment in the folder."""
    venv.create(folder, system_site_packages=True)
    command = [folder / "bin" / "python", *PIP, "install", *OFFLINE, *arguments]
    return subprocess.run(command, env=CLEAN, capture_output=True, text=True)


def without_go(folder, *command):
    return subprocess.check_output(command, cwd=folder, env=CLEAN | {"PATH": ""}, text=True)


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


@pytest.fixture(scope="module")
def dist(repository, tmp_path_factory):
    """The release for this machine. Its wheel is built from its sdist."""
    out = tmp_path_factory.mktemp("release") / "dist"
    platform = subprocess.check_output(["go", "env", "GOOS", "GOARCH"], text=True).split()
    done = release(repository, out, "/".join(platform))
    assert done.returncode == 0, done.stderr
    return out


@pytest.fixture
def small(repository, tmp_path):
    """The repository with an empty program, which is quick to build for any platform."""
    copy = shutil.copytree(repository, tmp_path / "small", ignore=shutil.ignore_patterns("build"))
    (copy / "cmd/seiryoku/main.go").write_text("package main\n\nfunc main() {}\n")
    return copy


@pytest.mark.parametrize("source", ["wheel", "git", "folder"])
def test_the_example_runs(source, root, repository, dist, games, tmp_path):
    wanted = {
        "wheel": next(dist.glob("*.whl")),
        "git": f"git+{repository.as_uri()}#subdirectory=python",
        "folder": repository / "python",
    }
    done = install(tmp_path / "env", wanted[source])
    assert done.returncode == 0, done.stderr
    scripts = tmp_path / "env" / "bin"
    do = functools.partial(without_go, tmp_path)

    (program,) = (tmp_path / "env").rglob("seiryoku_program/seiryoku")
    assert "CGO_ENABLED=0" in subprocess.check_output(["go", "version", "-m", program], text=True)
    assert (program.parent / "NOTICES.txt").exists()
    assert (program.parents[1] / "seiryoku" / "py.typed").exists()
    assert "48 counted 19x19 games" in do(scripts / "seiryoku", "demo")
    with tarfile.open(tmp_path / "games.tgz", "w:gz") as archive:
        archive.add(games, "games")
    do(scripts / "seiryoku", "plan", "games.tgz", "--out", "big", "--shards", "2")
    assert "48 counted 19x19 games" in do(scripts / "seiryoku-dask", "big", "--workers", "1")
    example = re.search(r"```python\n(.*?)```", (root / "README.md").read_text(), re.DOTALL)[1]
    base = do(scripts / "python", "-c", example + "print(tuned.best['base'])")
    assert 0.4 < float(base.split()[-1]) < 0.7


def test_the_archive_has_a_stripped_program_and_every_licence(root, dist, tmp_path):
    (archive,) = dist.glob("seiryoku-*-*-*.tar.gz")
    subprocess.run(["tar", "-xf", archive], cwd=tmp_path, check=True)
    (folder,) = tmp_path.iterdir()
    program = folder / "seiryoku"
    version = (root / "internal/version/VERSION").read_text().strip()
    assert version in without_go(tmp_path, program, "--version")
    assert b".symtab\0" not in program.read_bytes()[-4096:]  # The names of sections come last.

    assert (folder / "LICENSE").read_text() == (root / "LICENSE").read_text()
    notices = (folder / "NOTICES.txt").read_text(errors="replace")
    build = subprocess.check_output(["go", "version", "-m", program], text=True)
    linked = set(re.findall(r"\tdep\t(\S+)\t(\S+)", build))
    assert linked and linked <= set(re.findall(r"^=+ (\S+) (\S+): ", notices, re.MULTILINE))
    for credit in ["ICU License", "SIL OPEN FONT", "Bigelow & Holmes", "FreeType Project LICENSE"]:
        assert credit in notices


def test_a_release_has_every_platform_with_its_tag_and_checksum(root, small, tmp_path):
    out = tmp_path / "dist"
    done = release(small, out)
    assert done.returncode == 0, done.stderr
    name = "seiryoku-" + (root / "internal/version/VERSION").read_text().strip()
    # macOS 12 is the oldest for Go 1.26. When it changes, so must docs/installing.md.
    tags = {
        "linux-amd64.tar.gz": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
        "linux-arm64.tar.gz": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
        "darwin-amd64.tar.gz": "macosx_12_0_x86_64",
        "darwin-arm64.tar.gz": "macosx_12_0_arm64",
        "windows-amd64.zip": "win_amd64",
    }
    files = {f"{name}.tar.gz"}
    for archive, tag in tags.items():
        files |= {f"{name}-{archive}", f"{name}-py3-none-{tag}.whl"}
        with zipfile.ZipFile(out / f"{name}-py3-none-{tag}.whl") as wheel:
            metadata = email.message_from_bytes(wheel.read(f"{name}.dist-info/WHEEL"))
            assert metadata.get_all("Tag") == [f"py3-none-{one}" for one in tag.split(".")]
            (member,) = filter(re.compile(r".*_program/seiryoku").match, wheel.namelist())
            program = wheel.extract(member, tmp_path / tag)
        build = subprocess.check_output(["go", "version", "-m", program], text=True)
        system, cpu = archive.split(".")[0].split("-")
        assert f"GOOS={system}" in build and f"GOARCH={cpu}" in build
    checked = subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=out, text=True)
    assert set(checked.splitlines()) == {f"{file}: OK" for file in files}
    assert "exists" in release(small, out).stderr


def test_an_editable_install_fails_when_go_build_does(small, tmp_path):
    assert install(tmp_path / "good", "-e", small / "python").returncode == 0
    assert (small / "python/src/seiryoku_program/seiryoku").exists()
    (small / "cmd/seiryoku/main.go").write_text("package main\n\nfunc main() { missing() }\n")
    done = install(tmp_path / "bad", "-e", small / "python")
    assert done.returncode != 0 and "undefined: missing" in done.stderr
