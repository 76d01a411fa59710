"""Run the shards of a Seiryoku plan on a Dask cluster, and merge them."""

from seiryoku_dask.cluster import run_plan
from seiryoku_program import SeiryokuError

__all__ = ["SeiryokuError", "run_plan"]
