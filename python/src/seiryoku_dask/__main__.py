"""The command seiryoku-dask."""

import argparse
import json
import sys

from seiryoku_dask import SeiryokuError, run_plan


def main() -> int:
    """Run the command line, and return 0, or 1 on failure. Wrong usage exits with 2."""
    parser = argparse.ArgumentParser(
        prog="seiryoku-dask",
        description="Run the missing shards of a plan on Dask, and merge them.",
    )
    add = parser.add_argument
    add("plan", help="the folder that `seiryoku plan` wrote")
    add("--scheduler", help="a Dask scheduler's address (default: a local cluster on loopback)")
    add("--program", help="the seiryoku program (default: $SEIRYOKU, or the one on PATH)")
    add("--workers", type=int, help="processes of the local cluster (default: one for each CPU)")
    add("--cpus-per-shard", type=int, default=1, help="CPUs that one shard uses (default: 1)")
    add(
        "--retries",
        type=int,
        default=3,
        help="further tries of a failed or killed shard (default: 3)",
    )
    add("--json", action="store_true", help="print the merged result as JSON")
    options = vars(parser.parse_args())
    as_json = options.pop("json")
    try:
        result = run_plan(**options)
    except ValueError as error:
        parser.error(str(error))
    except (SeiryokuError, OSError) as error:
        print(f"seiryoku-dask: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("seiryoku-dask: interrupted. Run the same command to resume.", file=sys.stderr)
        return 1
    print(json.dumps(result) if as_json else f"{result['finding']}\nTables: {result['out']}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
