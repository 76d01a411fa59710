"""Compare a Python function that does nothing, on the stored run that the argument names."""

import sys

import seiryoku as sk

sk.open(sys.argv[1]).compare({"stones": lambda stones: stones}, exponents=[2.4], every=6)
