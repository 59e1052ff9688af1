"""The columns that formulas read, as a function and as a program gets them."""

import json
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pbdcheck
import pytest

SOLVER = """
import numpy as np
import pbdcheck

DESCRIPTION = {"models": ["pbd"], "supports": {"field": True, "columns": True}}

def step(case):
    case.velocity = np.stack([case.columns["energy"], case.columns["T"]], axis=1)
    case.position += case.step * case.velocity

if __name__ == "__main__":
    pbdcheck.serve(DESCRIPTION, step=step)
"""


def experiment(field):
    return {
        "model": "pbd",
        "particles": {"list": [{"x": 0, "y": 0, "energy": 1, "T": 2}, {"x": 5, "y": 0, "energy": 3, "T": -1}]},
        "columns": ["T", "energy"],
        "parameters": {"field": field},
        "time": {"end": 1, "step": 0.25},
        "checks": ["agreement"],
    }


@pytest.mark.parametrize(("field", "status"), [(["energy", "T"], 0), (["T", "energy"], 1)])
def test_a_function_gets_the_columns(field, status):
    Path("solver.py").write_text(SOLVER)
    solver = runpy.run_path("solver.py")
    assert pbdcheck.verify(solver["DESCRIPTION"], step=solver["step"], experiments=experiment(field)).status == status


def test_a_program_gets_them_and_does_not_write_them_back():
    Path("solver.py").write_text(SOLVER)
    Path("cells.yaml").write_text(json.dumps(experiment(["energy", "T"])))
    command = [
        "pbdcheck",
        "verify",
        "cells.yaml",
        "--no-figures",
        "--solver",
        shlex.join([sys.executable, "solver.py"]),
    ]
    subprocess.run(command, check=True)
