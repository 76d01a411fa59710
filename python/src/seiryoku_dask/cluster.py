"""Submit a plan's missing shards to Dask."""

import os
import shutil
import sys
import time
import uuid
from collections import Counter, deque
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from typing import Any

import cloudpickle
from dask.system import CPU_COUNT
from distributed import Client, Future, LocalCluster, as_completed

import seiryoku_program
from seiryoku_dask import program as seiryoku
from seiryoku_program import SeiryokuError, bundled, locate

LOOPBACK = "127.0.0.1"

# The workers then need Dask and the program, but not this package.
cloudpickle.register_pickle_by_value(seiryoku)
cloudpickle.register_pickle_by_value(seiryoku_program)


def run_plan(
    plan: str | os.PathLike[str],
    scheduler: Client | str | None = None,
    *,
    program: str | None = None,
    workers: int | None = None,
    cpus_per_shard: int = 1,
    retries: int = 3,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """Do the missing shards of the folder that `seiryoku plan` wrote, then merge it here.

    scheduler is a Client or an address. Without one, a local cluster of `workers` processes
    runs on loopback. Every worker must see the program, the plan and its inputs at the same
    paths. A shard that fails, or whose worker dies, is tried `retries` more times. progress is
    called with the number of shards done and the total; by default that goes to stderr.

    Returns what `seiryoku merge --json` prints. If shards still fail, the others are finished
    before SeiryokuError names them, and calling again does only what is missing.
    """
    if cpus_per_shard < 1 or retries < 0 or (workers is not None and workers < 1):
        raise ValueError("workers and cpus_per_shard must be at least 1, and retries at least 0")
    program = locate(program, os.environ.get("SEIRYOKU"), shutil.which("seiryoku"), bundled())
    plan = os.path.abspath(os.path.expanduser(plan))
    status = seiryoku.call(program, "status", plan)
    missing, total = status["missing"], status["shards"]
    progress = progress or _printer()
    progress(total - len(missing), total)
    failures: dict[int, str] = {}
    with ExitStack() as stack:
        if missing:
            workers = workers or max(1, min(len(missing), CPU_COUNT // cpus_per_shard))
            client = _connect(stack, scheduler, workers)

            def submit(shard: int) -> "Future[None]":
                arguments = program, plan, shard, cpus_per_shard
                key = f"shard-{uuid.uuid4().hex}-{shard}"
                future: Future[None] = client.submit(seiryoku.run_shard, *arguments, key=key)
                return future

            # Dask blames a worker's death on the shards in its queue too, so queue none here.
            at_once = len(missing) if scheduler else workers
            outcomes = stack.enter_context(closing(_do(client, submit, missing, at_once, retries)))
            done = total - len(missing)
            for shard, failure in outcomes:
                if failure:
                    failures[shard] = failure
                else:
                    done += 1
                    progress(done, total)
    if failures:
        causes = "\n".join(f"shard {shard}: {failures[shard]}" for shard in sorted(failures)[:5])
        raise SeiryokuError(f"shards {sorted(failures)} failed, so nothing was merged.\n{causes}")
    return seiryoku.call(program, "merge", plan)


def _do(
    client: Client,
    submit: Callable[[int], "Future[None]"],
    shards: list[int],
    at_once: int,
    retries: int,
) -> Generator[tuple[int, str], None, None]:
    """Yield each shard with its last failure, or with no text. Closing cancels those under way.

    Dask's own retries would not cover a worker's death.
    """
    waiting, tries = deque(shards), Counter[int]()
    running: dict[Future[None], int] = {}
    ending = as_completed(loop=client.loop)
    try:
        while waiting or running:
            while waiting and len(running) < at_once:
                shard = waiting.popleft()
                future = submit(shard)
                running[future], tries[shard] = shard, tries[shard] + 1
                ending.add(future)
            future = next(ending)
            shard, failure = running.pop(future), ""
            try:
                future.result()
            except Exception as error:
                failure = str(error) or type(error).__name__
            if failure and tries[shard] <= retries:
                waiting.append(shard)
            else:
                yield shard, failure
    finally:
        client.cancel(list(running))


def local_cluster(workers: int) -> LocalCluster:
    """Start worker processes that take one shard each, with every port on loopback."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=LOOPBACK,
        # With None, the scheduler's HTTP server may listen on every interface.
        dashboard_address=f"{LOOPBACK}:0",
        worker_dashboard_address=f"{LOOPBACK}:0",
        # With any allowed, Dask would try a shard again more often than `retries` says.
        scheduler_kwargs={"dashboard": False, "allowed_failures": 0},
    )


def _connect(stack: ExitStack, scheduler: Client | str | None, workers: int) -> Client:
    if isinstance(scheduler, Client):
        return scheduler
    address = scheduler or stack.enter_context(local_cluster(workers))
    client: Client = stack.enter_context(Client(address, set_as_default=False))
    return client


def _printer() -> Callable[[int, int], None]:
    start = time.monotonic()

    def show(done: int, total: int) -> None:
        print(f"{done} of {total} shards done, {time.monotonic() - start:.0f} s", file=sys.stderr)

    return show
