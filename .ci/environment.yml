channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy
  - pandas
  - pyarrow
  - fastparquet
  - polars
  - python-duckdb
  - matplotlib-base
  - distributed
  - ipykernel
  - nbclient
  - pytest
  - ruff
  - mypy
  - golangci-lint=2.12.2
