"""The constraints of xpbd as arrays."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pbdcheck
import pytest

SUPPORTS = {"kind": ["distance"], "damping": False, "radius": False, "box": False, "sweep": ["jacobi"]}
SPRINGS = {"models": ["xpbd"], "supports": SUPPORTS}
CORNERS = [{"id": 30, "x": 1, "y": 1, "fixed": True}, {"id": 7, "x": 4, "y": 1, "mass": 3}, {"id": 12, "x": 4, "y": 5}]
SIDES = [{"kind": "distance", "ids": [30, 12], "compliance": 0.125}, {"kind": "distance", "ids": [7, 12], "rest": 3}]


def triangle(constraints):
    return {
        "model": "xpbd",
        "particles": {"list": CORNERS},
        "parameters": {"sweep": "jacobi", "gravity": [0, -10], "constraints": constraints},
        "time": {"end": 0.5, "step": 0.125},
        "checks": ["agreement"],
    }


def springs(case):
    h, w, (i, j) = case.step, ~case.fixed / case.mass, case.constraints.particles.T
    moved = h * (case.velocity + h * np.array(case.parameters["gravity"])) * ~case.fixed[:, None]
    r = (case.position + moved)[j] - (case.position + moved)[i]
    length = np.linalg.norm(r, axis=1)
    weight = (w[i] + w[j]) / case.parameters["relaxation"] + case.constraints.compliance / h**2
    pull = ((length - case.constraints.rest) / weight / length)[:, None] * r
    np.add.at(moved, i, w[i, None] * pull)
    np.add.at(moved, j, -w[j, None] * pull)
    return case.position + moved, moved / h


@pytest.mark.parametrize("constraints", [SIDES, []])
def test_a_step_on_the_arrays_agrees(constraints):
    pbdcheck.verify(SPRINGS, step=springs, experiments=triangle(constraints)).assert_passed()


def test_a_mesh_is_found_from_the_current_folder():
    Path("sail.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n")
    sail = triangle([]) | {"dimension": 3, "particles": {"mesh": "sail.obj", "pinned": [{"x": 1}]}}
    sail["parameters"]["gravity"] = [0, -10, 0]
    pbdcheck.verify(SPRINGS, step=springs, experiments=sail).assert_passed()


def test_a_program_gets_the_arrays_too():
    Path("case.yaml").write_text(json.dumps(triangle(SIDES)))
    solver = shlex.join([sys.executable, __file__])
    subprocess.run(["pbdcheck", "verify", "case.yaml", "--solver", solver, "--no-figures"], check=True)


def test_mixed_kinds_keep_their_order_and_can_be_taken_apart():
    seen = []

    def look(case):
        seen.append(case.constraints)
        raise pbdcheck.Unsupported

    area = {"kind": "volume", "ids": [30, 7, 12], "damping": 2}
    pbdcheck.verify({"models": ["xpbd"]}, step=look, experiments=triangle([SIDES[0], area, SIDES[1]]))
    constraints = seen[0]
    assert constraints.kind.tolist() == ["distance", "volume", "distance"]
    assert constraints.particles.tolist() == [[2, 1, -1], [2, 0, 1], [0, 1, -1]]
    assert (constraints.rest.tolist(), constraints.damping.tolist()) == ([5, 6, 3], [0, 2, 0])
    distances = constraints.of_kind("distance")
    assert (distances.particles.tolist(), distances.compliance.tolist()) == ([[2, 1], [0, 1]], [0.125, 0])
    assert constraints.of_kind("volume").particles.tolist() == [[2, 0, 1]]
    assert constraints.of_kind("bend").particles.shape == (0, 3)
    with pytest.raises(ValueError, match="unknown kind 'bending'"):
        constraints.of_kind("bending")


if __name__ == "__main__":
    pbdcheck.serve(SPRINGS, step=springs)
