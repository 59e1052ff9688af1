"""The pair search of SciPy's k-d tree."""

import numpy as np
import pbdcheck
from numpy.typing import ArrayLike
from scipy.spatial import KDTree


def neighbors(case: pbdcheck.Case) -> tuple[ArrayLike, ArrayLike]:
    points, periods = case.position, None
    if (box := case.box) is not None:
        # The tree's box starts at 0, and a period of 0 means none. The shift can round up to the period.
        periods = box.size * box.periodic
        points = points - box.origin
        points = np.where(box.periodic, points % box.size, points)
    i, j = KDTree(points, boxsize=periods).query_pairs(case.cutoff, output_type="ndarray").T
    return np.concatenate([i, j]), np.concatenate([j, i])


DESCRIPTION = {"models": ["neighbors"], "dimensions": [2, 3], "precision": "double", "search": {"inclusive": True}}
pbdcheck.serve(DESCRIPTION | {"supports": {"open": True}}, neighbors=neighbors)
