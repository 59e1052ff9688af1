"""The Brownian paths that drive `pbd`'s noise."""

from __future__ import annotations

import ctypes

import numpy as np

from .case import Case, Floats
from .library import library


def brownian_increments(case: Case) -> Floats:
    """dW of each particle over the step that starts at `case.time`, in the shape of `case.position`."""
    increment, row = library().pbdcheck_brownian_increment, (ctypes.c_double * 3)()
    dw = np.empty((case.count, 3))
    for i, name in enumerate(case.id.tolist()):
        increment(case.parameters["seed"], name, case.time, case.start + (case.index + 1) * case.step, row)
        dw[i] = row
    return dw[:, : case.dimension]
