"""The pair search of vesin, by its cell list."""

import numpy as np
import pbdcheck
import vesin
from numpy.typing import ArrayLike


def neighbors(case: pbdcheck.Case) -> tuple[ArrayLike, ArrayLike]:
    edges, periodic, axes = np.eye(3), np.zeros(3, bool), slice(case.dimension)
    if case.box is not None:
        edges[axes, axes], periodic[axes] = case.box.edges(case.time), case.box.periodic
    points = np.pad(case.position, [(0, 0), (0, 3 - case.dimension)])
    search = vesin.NeighborList(cutoff=case.cutoff, full_list=True, algorithm="cell_list")
    i, j = search.compute(points, edges, periodic, "ij")
    return i, j


SUPPORTS = {"tilt": True, "shear": True, "open": True}
pbdcheck.serve({"models": ["neighbors"], "dimensions": [2, 3], "supports": SUPPORTS}, neighbors=neighbors)
