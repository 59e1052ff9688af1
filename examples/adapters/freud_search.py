"""The pair search of freud, by its tree of bounding boxes."""

import freud
import numpy as np
import pbdcheck
from numpy.typing import ArrayLike


def neighbors(case: pbdcheck.Case) -> tuple[ArrayLike, ArrayLike]:
    # freud's box is centered on 0. An axis that is not periodic is made so long that no pair reaches across.
    edges, periodic = np.eye(case.dimension), np.zeros(case.dimension, bool)
    if (box := case.box) is not None:
        edges[box.periodic], periodic = box.edges(case.time)[box.periodic], box.periodic
    fractions = np.linalg.solve(edges.T, (case.position - (0 if box is None else box.origin)).T).T
    low, high = fractions.min(axis=0), fractions.max(axis=0)
    lengths = np.where(periodic, 1, high - low + 3 * case.cutoff * np.linalg.norm(np.linalg.inv(edges), axis=0))
    fractions = np.where(periodic, fractions % 1 - 0.5, fractions - (low + high) / 2)
    matrix = np.pad(lengths[:, None] * edges, (0, 3 - case.dimension)).T
    points = np.pad(fractions @ edges, [(0, 0), (0, 3 - case.dimension)])
    tree = freud.locality.AABBQuery(freud.box.Box.from_matrix(matrix, case.dimension), points)
    pairs = tree.query(points, {"r_max": case.cutoff, "exclude_ii": True}).toNeighborList()
    return pairs.query_point_indices, pairs.point_indices


DESCRIPTION = {"models": ["neighbors"], "dimensions": [2, 3], "precision": "single", "search": {"half_box": False}}
pbdcheck.serve(DESCRIPTION | {"supports": {"tilt": True, "open": True}}, neighbors=neighbors)
