"""One call of the program. The Go package internal/serve is its end, and lists the messages."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from numpy.typing import NDArray

from seiryoku import _messages
from seiryoku._flags import StrPath, flags
from seiryoku._messages import Message
from seiryoku._notices import Bar, stream, warn
from seiryoku_program import SeiryokuError, bundled, failure, locate

PATIENCE_SECONDS = 5
"""How long the program gets to stop by itself, and to close its engines."""


class KeywordError(SeiryokuError, TypeError):
    """A keyword is no flag of its command."""


class Call:
    """A running command. It shows progress and notices, and hands on all other messages."""

    def __init__(self, process: "subprocess.Popen[bytes]", errors: IO[bytes], quiet: bool) -> None:
        assert process.stdin and process.stdout
        self._process, self._errors, self._quiet = process, errors, quiet
        self._to, self._from = process.stdin, process.stdout
        self._bar = Bar()
        self._output = ""

    def send(self, kind: str, header: Mapping[str, Any] = {}, **arrays: NDArray[Any]) -> None:
        # Writing to a program that is gone fails with EPIPE, or on Windows with EINVAL.
        with suppress(OSError):  # The next receive tells why it is gone.
            _messages.write(self._to, {**header, "kind": kind}, arrays)

    def receive(self) -> Message | None:
        """Return None once the command has ended well, and raise if it has failed."""
        while True:
            message = _messages.read(self._from)
            if message is None:
                self._check_end()
                return None
            if message.kind == "progress":
                self._bar.show(message.header["share"], message.header["text"])
            elif message.kind == "notice":
                self._notify(message.header["text"].rstrip())
            elif message.kind == "output":
                self._output += message.header["text"]
            else:
                return message

    def result(self) -> dict[str, Any]:
        """Return what the command printed as JSON."""
        printed: dict[str, Any] = json.loads(self._output or "{}")
        return printed

    def stop(self) -> None:
        """Hang up, which the program takes for an interruption."""
        try:
            for pipe in (self._to, self._from):
                with suppress(OSError):
                    pipe.close()
            self._process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            pass
        finally:
            self._process.kill()
            self._process.wait()
            self._bar.clear()

    def _notify(self, line: str) -> None:
        self._bar.clear()
        if line.startswith("warning: "):
            warn(line.removeprefix("warning: "))
        elif not self._quiet:
            print(line, file=stream())

    def _check_end(self) -> None:
        self.stop()
        if code := self._process.returncode:
            self._errors.seek(0)
            error = failure(code, self._errors.read().decode(errors="replace"))
            if unknown := re.match(r"unknown flag: --(\S+)", str(error)):
                keyword = unknown[1].replace("-", "_")
                raise KeywordError(f"unexpected keyword argument {keyword!r} ({unknown[0]})")
            raise error


@contextmanager
def start(
    command: str,
    paths: Sequence[StrPath],
    keywords: Mapping[str, Any],
    request: Mapping[str, Any] = {},
    quiet: bool = False,
) -> Iterator[Call]:
    """Run a command, without a shell. However the block is left, no process stays behind."""
    # $SEIRYOKU comes first, since it may have families of its own.
    program = locate(os.environ.get("SEIRYOKU"), bundled())
    arguments = [program, command, "--pipe", *flags(keywords), "--"]
    arguments += [os.path.expanduser(path) for path in paths]
    with ExitStack() as stack:
        errors = stack.enter_context(tempfile.TemporaryFile())
        try:
            # In a session of its own, Ctrl-C reaches it only by way of Call.stop.
            pipe = subprocess.PIPE
            process = subprocess.Popen(
                arguments, stdin=pipe, stdout=pipe, stderr=errors, start_new_session=True
            )
        except OSError as error:
            raise SeiryokuError(f"cannot start {arguments[0]}: {error}") from error
        call = Call(process, errors, quiet)
        stack.callback(call.stop)
        call.send("request", request)
        yield call
