"""Print NOTICE, and the licences of the modules linked into the program for GOOS and GOARCH.

Run it in the Go module's folder. It needs only Go, so a wheel has its notices however it is built.
go-licenses is not enough here: it finds one licence for each package, and misses those of fonts.
"""

import re
import subprocess
import sys
from pathlib import Path

LICENCE_NAME = re.compile(r"(LICEN[CS]E|NOTICE|COPYING|PATENTS)(?!.*\.go$)", re.IGNORECASE)

# Licences whose name or place does not give them away.
OTHER_LICENCES = {
    "github.com/gogs/chardet": "icu-license.html",
    "github.com/golang/freetype": "licenses/ftl.txt",
    "golang.org/x/image": "font/gofont/ttfs/README",
    "gonum.org/v1/gonum": "THIRD_PARTY_LICENSES/*",
}


def licences_of(module: str, root: Path, package: Path) -> list[Path]:
    """Return the licence files in a package's folder, and in those above it up to its module's."""
    folders = [folder for folder in [package, *package.parents] if folder.is_relative_to(root)]
    files = [file for folder in folders for file in folder.iterdir() if file.is_file()]
    found = [file for file in files if LICENCE_NAME.match(file.name)]
    if not found:
        raise SystemExit(f"{module} has no licence file in {root}")
    if module in OTHER_LICENCES:
        found += root.glob(OTHER_LICENCES[module])
    return found


def linked_licences() -> dict[str, Path]:
    """Return each licence file under its heading."""
    fields = "{{.Module.Path}}\t{{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}"
    template = "{{if and .Module (not .Module.Main)}}" + fields + "{{end}}"
    command = ["go", "list", "-buildvcs=false", "-deps", "-f", template, "./cmd/seiryoku"]
    licences = {}
    for line in subprocess.check_output(command, encoding="utf-8").splitlines():
        module, version, root, package = line.split("\t")
        for file in licences_of(module, Path(root), Path(package)):
            licences[f"{module} {version}: {file.relative_to(root).as_posix()}"] = file
    return licences


if __name__ == "__main__":
    # The texts are copied as bytes, because not all of them are UTF-8.
    sys.stdout.buffer.write(Path("NOTICE").read_bytes())
    for heading, file in sorted(linked_licences().items()):
        sys.stdout.buffer.write(f"\n\n======== {heading}\n\n".encode() + file.read_bytes())
