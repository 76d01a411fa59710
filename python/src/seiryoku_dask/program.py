"""Call the seiryoku program. This module is sent to the workers, so it imports only Dask."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from distributed import get_worker

POLL_SECONDS = 0.2


class SeiryokuError(RuntimeError):
    """The program is missing or failed. The message says why."""


def locate(program: str | None, fallback: str | None = None) -> str:
    """Return the absolute path of the program given, $SEIRYOKU, the one on PATH or the fallback."""
    name = program or os.environ.get("SEIRYOKU")
    found = shutil.which(name) if name else shutil.which("seiryoku") or fallback
    if found is None:
        raise SeiryokuError(
            f"cannot find the program {name or 'seiryoku'!r}: "
            "run `go install ./cmd/seiryoku`, or give its path"
        )
    return os.path.abspath(found)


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
        _, found, cause = errors.partition("seiryoku: ")
        ending = f"exit code {process.returncode}. {errors[-500:]}"
        raise SeiryokuError((cause if found else ending).strip())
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
