"""The library's Brownian paths, as a function gets them."""

import ctypes
import math

import numpy as np
import pbdcheck
import pytest
from pbdcheck.library import library

EXPERIMENT = {
    "model": "pbd",
    "particles": {"list": [{"id": 3, "x": 0, "y": 0}, {"id": 2**33, "x": 9, "y": 0, "mass": 4}]},
    "parameters": {"diffusion": 0.1, "seed": 2**32 - 1},
    "time": {"start": 0.4, "end": 0.7, "step": 0.03},
    "checks": ["agreement"],
}


@pytest.mark.parametrize(("factor", "status"), [(2, 0), (1, 1)])
def test_a_step_with_the_librarys_increments_agrees(factor, status):
    def step(case):
        amplitude = np.sqrt(factor * case.parameters["diffusion"] / case.mass)
        move = amplitude[:, None] * pbdcheck.brownian_increments(case)
        return case.position + move, move / case.step

    description = {"models": ["pbd"], "supports": {"diffusion": True, "seed": True}}
    assert pbdcheck.verify(description, step=step, experiments=EXPERIMENT).status == status


@pytest.mark.parametrize("times", [(-1, 1), (2, 1), (0, math.inf), (math.nan, 1)])
def test_times_that_are_no_interval_give_nan(times):
    row = (ctypes.c_double * 3)()
    library().pbdcheck_brownian_increment(1, 0, *times, row)
    assert np.isnan(row).all()
