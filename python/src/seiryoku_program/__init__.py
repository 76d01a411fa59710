"""The compiled program. It has a package of its own, so that the command imports nothing heavy."""

import os
import shutil
import subprocess
import sys

PATH = os.path.join(os.path.dirname(__file__), "seiryoku.exe" if os.name == "nt" else "seiryoku")


def bundled() -> str | None:
    """Return the program's path, or None in a source tree that was not built."""
    return PATH if os.path.exists(PATH) else None


class SeiryokuError(RuntimeError):
    """The program is missing or failed. The message is its own."""


def locate(*choices: str | None) -> str:
    """Return the absolute path of the first program that is named, or else of the one on PATH."""
    name = next(filter(None, choices), "seiryoku")
    found = shutil.which(name)
    if found is None:
        raise SeiryokuError(
            f"cannot find the program {name!r}: install this package with pip, or give its path"
        )
    return os.path.abspath(found)


def failure(exit_code: int, errors: str) -> SeiryokuError:
    """Take the cause from what the program printed on its standard error."""
    _, found, cause = errors.partition("seiryoku: ")
    ending = f"the program ended with exit code {exit_code}. {errors[-500:]}"
    return SeiryokuError((cause.partition("\nRun `")[0] if found else ending).strip())


def main() -> int:
    """Become the program, so that signals and exit codes are its own."""
    if os.name == "nt":  # Its exec would return to the shell at once.
        return subprocess.call([PATH, *sys.argv[1:]])
    os.execv(PATH, ["seiryoku", *sys.argv[1:]])
