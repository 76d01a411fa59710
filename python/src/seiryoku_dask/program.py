"""Call the seiryoku program. Workers are sent this module, so its only heavy import is Dask."""

import json
import os
import subprocess
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from distributed import get_worker

from seiryoku_program import SeiryokuError, failure

POLL_SECONDS = 0.2


def call(
    program: str, *arguments: str, is_wanted: Callable[[], bool] = lambda: True
) -> dict[str, Any]:
    """Run a command, without a shell, and return what it prints with --json.

    The program stops when it is no longer wanted, and when this process is interrupted or dies.
    """
    with ExitStack() as stack:
        lifeline, held = os.pipe()
        stack.callback(os.close, lifeline)
        stack.callback(os.close, held)
        try:
            process = subprocess.Popen(
                [program, *arguments, "--json"],
                stdin=lifeline,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"SEIRYOKU_STOP_WITH_STDIN": "1"},
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise SeiryokuError(f"cannot start {program}: {error}") from error
        stack.enter_context(process)
        stack.callback(process.terminate)
        output, errors = _wait(process, is_wanted)
    if process.returncode != 0:
        raise failure(process.returncode, errors)
    printed: dict[str, Any] = json.loads(output)
    return printed


def _wait(process: "subprocess.Popen[str]", is_wanted: Callable[[], bool]) -> tuple[str, str]:
    while is_wanted():
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=POLL_SECONDS)
    raise SeiryokuError("cancelled")


def run_shard(program: str, plan: str, shard: int, cpus: int) -> None:
    """Do one shard, as a Dask task. Doing it twice, even at once, is harmless."""
    worker = get_worker()
    key = worker.get_current_task()

    def is_wanted() -> bool:
        """Dask cannot stop a task's thread. It only notes that nobody waits for the result."""
        task = worker.state.tasks.get(key)
        return task is not None and task.state != "cancelled"

    flags = ["--plan", plan, "--shard", str(shard), "--workers", str(cpus)]
    call(program, "run", *flags, is_wanted=is_wanted)
