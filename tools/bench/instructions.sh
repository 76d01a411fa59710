#!/usr/bin/env bash
# Counts the arm64 instructions of one call of each kernel in BenchmarkKernels, under qemu-user.
set -euo pipefail
cd "$(dirname "$0")/../.."
binary=$(mktemp)
trap 'rm -f "$binary"' EXIT
CGO_ENABLED=0 GOARCH=arm64 go test -c -o "$binary" ./internal/vec
chmod +x "$binary"
addresses=$(go tool nm -n "$binary" | awk '$2 == "T" && /internal\/vec\./ { print $1 }')
range=0x$(head -1 <<<"$addresses")..$((0x$(tail -1 <<<"$addresses") + 0x1000))

# traced KERNEL PATH CALLS logs a line for each instruction in package vec.
traced() {
  QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1 qemu-aarch64 -d exec,nochain -dfilter "$range" "$binary" \
    -test.run '^$' -test.bench "Kernels/^$1\$/^$2\$" -test.benchtime "$3x" 2>&1 | grep -c ^Trace
}
for kernel in ${@:-sweep addRows addWideRows signs flow scale}; do
  for path in neon plain; do
    echo "$kernel $path $((($(traced "$kernel" $path 11) - $(traced "$kernel" $path 1)) / 10))"
  done
done
