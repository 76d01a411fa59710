import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pyarrow.dataset as ds
import pytest
from distributed import Client

from seiryoku_dask import SeiryokuError, run_plan
from seiryoku_dask.cluster import local_cluster

FLAGS = ("--chunk-files", 20, "--classes")


@pytest.fixture(scope="module")
def inputs(games):
    return [games] * 10


@pytest.fixture(scope="module")
def single(seiryoku, inputs, tmp_path_factory):
    out = tmp_path_factory.mktemp("single")
    seiryoku("run", *inputs, "--out", out, *FLAGS)
    return out


@pytest.fixture
def plan(seiryoku, inputs, tmp_path):
    out = tmp_path / "a plan; $(with) 'odd' name"
    seiryoku("plan", *inputs, "--out", out, "--shards", 5, *FLAGS)
    return out


def assert_same_rows(run, single):
    tables = {part.parent for part in single.rglob("*.parquet")}
    assert len(tables) == 17
    for table in tables:
        rows = ds.dataset(run / table.relative_to(single)).to_table()
        assert rows.equals(ds.dataset(table).to_table()), table.name


def wrap(program, folder, script):
    path = folder / "wrapped"
    path.write_text(f'#!/bin/sh\n{script}\nexec "{program}" "$@"\n')
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize("shard_dies_too", [True, False])
def test_a_worker_is_lost_in_mid_shard(program, plan, single, shard_dies_too):
    with local_cluster(2) as cluster, Client(cluster) as client, ThreadPoolExecutor() as pool:
        before = client.run(os.getpid)
        victim = psutil.Process(next(iter(before.values())))
        result = pool.submit(run_plan, plan, client, program=program)
        while not ((shards := victim.children()) and any(plan.glob("scores/*"))):
            assert not result.done(), "the run ended before a worker could be killed"
            time.sleep(0.005)
        for process in [victim, *shards] if shard_dies_too else [victim]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        assert result.result()["counts"]["games"] == 600
        assert victim.pid not in client.run(os.getpid).values()
    assert_same_rows(plan, single)


def test_the_command_retries_a_failed_shard(program, plan, single, root, tmp_path):
    flaky = wrap(program, tmp_path, f'[ "$5" = 2 ] && mkdir "{tmp_path}/failed" && exit 1')
    done = subprocess.run(
        [sys.executable, "-m", "seiryoku_dask", plan, "--program", flaky],
        env=os.environ | {"PYTHONPATH": str(root / "python" / "src")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "failed").exists() and "5 of 5 shards done" in done.stderr
    assert_same_rows(plan, single)


def test_a_shard_that_keeps_failing_is_named_and_can_be_redone(program, plan, tmp_path):
    broken = wrap(program, tmp_path, '[ "$5" = 3 ] && echo "seiryoku: no disk" >&2 && exit 1')
    with pytest.raises(SeiryokuError, match="shard 3: no disk"):
        run_plan(plan, program=broken, retries=1)
    seen = []
    run_plan(plan, program=program, progress=lambda *state: seen.append(state))
    assert seen == [(4, 5), (5, 5)]


def test_the_local_cluster_listens_on_loopback_only():
    with local_cluster(1):
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [socket for process in processes for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_a_missing_program_or_plan_is_explained(program, tmp_path):
    with pytest.raises(SeiryokuError, match="install this package"):
        run_plan(tmp_path, program="no-such-program")
    with pytest.raises(SeiryokuError, match="not a run folder"):
        run_plan(tmp_path, program=program)


def test_retries_cover_the_death_of_a_worker(program, plan, tmp_path):
    tries = tmp_path / "tries"
    deadly = wrap(program, tmp_path, f'[ "$5" = 1 ] && echo >>"{tries}" && kill -9 $PPID && exit')
    with pytest.raises(SeiryokuError, match=r"shards \[1\] failed"):
        run_plan(plan, program=deadly, workers=1, retries=1)
    assert len(tries.read_text().splitlines()) == 2


def test_the_local_cluster_keeps_to_the_allowed_cpus(sk, program, plan):
    script = f"""
import os
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from seiryoku_dask import cluster
cluster.local_cluster = lambda workers: exit(40 + workers)
cluster.run_plan({str(plan)!r})
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 41


@pytest.mark.parametrize("own_cluster", [True, False])
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_no_shard_outlives_the_driver(sk, seiryoku, games, tmp_path, blow, own_cluster):
    plan = tmp_path / "slow"
    seiryoku("plan", *[games] * 200, "--out", plan, "--shards", 2, "--playouts", 10_000)

    def shards():
        lines = {p: p.info["cmdline"] or [] for p in psutil.process_iter(["cmdline"])}
        return [p for p, line in lines.items() if str(plan) in line and "--shard" in line]

    with ExitStack() as stack:
        flags = ["--workers", "1"]
        if not own_cluster:
            flags = ["--scheduler", stack.enter_context(local_cluster(1)).scheduler_address]
        driver = subprocess.Popen([sys.executable, "-m", "seiryoku_dask", plan, *flags])
        while not shards():
            assert driver.poll() is None
            time.sleep(0.05)
        started = shards()
        driver.send_signal(blow)
        driver.wait()
        psutil.wait_procs(started, timeout=30)
        assert not shards() and not any(plan.glob(".seiryoku/work/shards/*"))
