# The lowest versions that python/pyproject.toml allows.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.10
  - numpy=1.24
  - pandas=2.0
  - pyarrow=14
  - python-duckdb=1.0
  - scipy=1.9
  - jinja2
  - psutil
  - pytest
