"""The box, as a function and as a program gets it."""

import json
from pathlib import Path

import numpy as np
import pbdcheck
import pytest

SEARCH = {"models": ["neighbors"], "supports": {"tilt": True, "shear": True, "open": True}}
BOXES = [
    {"size": [8, 6], "tilt": [5]},
    {"size": [8, 6, 7], "tilt": [5, -3, 2], "open": "x"},
    {"size": [8, 6, 7], "shear": 0.3},
]


def search(case, time=None):
    r = case.position[:, None] - case.position
    edges = case.box.edges(case.time if time is None else time)
    for axis in np.flatnonzero(case.box.periodic)[::-1]:
        r -= np.round(r[..., axis] / case.box.size[axis])[..., None] * edges[axis]
    return np.nonzero((np.linalg.norm(r, axis=2) < case.cutoff) & ~np.eye(case.count, dtype=bool))


def crowd(box):
    time = {"start": 41, "end": 42, "step": 1}
    return {
        "model": "pbd",
        "box": box,
        "particles": {"scene": "scatter", "count": 150, "spacing": 0.5},
        "time": time,
        "checks": ["neighbors"],
    }


@pytest.mark.parametrize("box", BOXES)
def test_the_edges_give_the_minimum_image(box):
    pbdcheck.verify(SEARCH, neighbors=search, experiments=crowd(box)).assert_passed()


def test_a_search_under_shear_needs_the_time():
    assert pbdcheck.verify(SEARCH, neighbors=lambda case: search(case, 0), experiments=crowd(BOXES[2])).status == 1


@pytest.mark.parametrize(
    ("keys", "edges", "walls"),
    [
        ({}, [[8, 0], [0, 6]], [False, True]),
        ({"open": [False, True], "tilt": [2], "shear": 0}, [[8, 0], [2, 6]], [False, False]),
        ({"periodic": [True, True], "shear": 0.5}, [[8, 0], [1, 6]], [False, False]),
    ],
)
def test_a_program_reads_the_box_with_or_without_the_further_keys(keys, edges, walls):
    columns = ["id", "x", "y", "z", "vx", "vy", "vz", "fx", "fy", "fz", "radius", "mass", "fixed"]
    case = {"model": "neighbors", "parameters": {}, "dimension": 2, "particles": {name: [0] for name in columns}}
    case |= {"start": 3, "step": 1, "steps": 0, "every": 1, "cutoff": 1}
    case["box"] = {"size": [8, 6], "origin": [0, 0], "periodic": [True, False]} | keys
    Path("case.json").write_text(json.dumps(case))
    seen = []

    def look(case):
        seen.append((case.box.edges(case.time).tolist(), case.box.walls.tolist()))
        return [], []

    with pytest.raises(SystemExit, match="0"):
        pbdcheck.serve(SEARCH, neighbors=look, arguments=["neighbors", "case.json", "out.csv"])
    assert seen == [(edges, walls)]
