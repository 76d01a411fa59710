"""The compiled program. It has a package of its own, so that the command imports nothing heavy."""

import os
import subprocess
import sys

PATH = os.path.join(os.path.dirname(__file__), "seiryoku.exe" if os.name == "nt" else "seiryoku")


def bundled() -> str | None:
    """Return the program's path, or None in a source tree that was not built."""
    return PATH if os.path.exists(PATH) else None


def main() -> int:
    """Become the program, so that signals and exit codes are its own."""
    if os.name == "nt":  # Its exec would return to the shell at once.
        return subprocess.call([PATH, *sys.argv[1:]])
    os.execv(PATH, ["seiryoku", *sys.argv[1:]])
