"""Tests particle solvers: `verify` judges Python functions, `serve` makes a program of them, `load` reads results.

The C library and pandas are loaded only when they are needed, and `serve` needs neither.
"""

from .case import Box, Case, State, Unsupported
from .constraints import Constraints
from .noise import brownian_increments
from .program import serve
from .results import BadInput, NotPassed, Result, Results, load
from .verification import verify

__all__ = [
    "BadInput",
    "Box",
    "Case",
    "Constraints",
    "NotPassed",
    "Result",
    "Results",
    "State",
    "Unsupported",
    "brownian_increments",
    "load",
    "serve",
    "verify",
]
