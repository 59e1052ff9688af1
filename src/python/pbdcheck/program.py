"""Makes a program for `pbdcheck verify --solver` of a few functions. It needs NumPy, and not the C library."""

from __future__ import annotations

import json
import os
import sys
import traceback
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO, NoReturn

import numpy as np

from .case import (
    Box,
    Case,
    Floats,
    Integers,
    RunFunction,
    SearchFunction,
    StepFunction,
    Unsupported,
    choose_run,
    find_pairs,
    frames,
    to_json_value,
)

EXIT_UNSUPPORTED = 77

# The first two are the defaults of the C API, so that one description serves both.
DEFAULTS = {"dimensions": [2, 3], "precision": "double", "serve": True, "binary": True}


def read_binary_table(path: str) -> dict[str, Floats]:
    with open(path, "rb") as file:
        names = file.readline().decode().strip().split(",")
        return dict(zip(names, np.frombuffer(file.read()).reshape(-1, len(names)).T, strict=True))


def write_rows(out: BinaryIO, binary: bool, whole: Sequence[Integers], real: Sequence[Floats] = ()) -> None:
    if binary:
        out.write(np.column_stack([*whole, *real]).astype(np.float64, copy=False).tobytes())
    else:
        rows = zip(*(column.tolist() for column in (*whole, *real)), strict=True)
        out.writelines(",".join(map(repr, row)).encode() + b"\n" for row in rows)


def read_box(box: Mapping[str, Any]) -> Box:
    return Box(
        np.array(box["size"], float),
        np.array(box["origin"], float),
        np.array(box["periodic"]),
        np.array(box.get("open", [False] * 3)),
        np.array(box.get("tilt", [0] * 3), float),
        box.get("shear", 0.0),
    )


def read_case(path: str) -> tuple[Case, bool]:
    """Also tells whether its tables are binary."""
    with open(path, encoding="utf-8") as file:
        given = json.load(file)
    binary, dimension, box = isinstance(given["particles"], str), given["dimension"], given["box"]
    particles = read_binary_table(given["particles"]) if binary else given["particles"]

    def vectors(prefix: str) -> Floats:
        return np.column_stack([np.array(particles.pop(prefix + axis), float) for axis in "xyz"])[:, :dimension].copy()

    case = Case(
        model=given["model"],
        parameters=given["parameters"],
        dimension=dimension,
        box=box and read_box(box),
        position=vectors(""),
        velocity=vectors("v"),
        force=vectors("f"),
        id=np.array(particles.pop("id"), np.int64),
        radius=np.array(particles.pop("radius"), float),
        mass=np.array(particles.pop("mass"), float),
        fixed=np.array(particles.pop("fixed"), bool),
        columns={name: np.array(values, float) for name, values in particles.items()},
        cutoff=given["cutoff"] or 0.0,
        start=given["start"],
        step=given["step"],
        steps=given["steps"],
        every=max(given["every"], 1),
    )
    return case, binary


def write_run(run: RunFunction, case: Case, binary: bool, out: BinaryIO) -> None:
    ids, names = case.id.copy(), None
    # The start has no energy, and a solver with physics of its own need not write it.
    first = 1 if case.model == "own" and case.steps > 0 else 0
    for frame in frames(run, case):
        if frame.step < first:
            continue
        if names is None:
            names = list(frame.columns)
            out.write(",".join(["step,id,x,y,z,vx,vy,vz", *names]).encode() + b"\n")
        state = [*frame.position.T, *frame.velocity.T, *(frame.columns[name] for name in names)]
        write_rows(out, binary, [np.full(len(ids), frame.step), ids], state)


def write_pairs(search: SearchFunction, case: Case, binary: bool, out: BinaryIO) -> None:
    ids = case.id.copy()
    out.write(b"i,j\n")
    write_rows(out, binary, [ids[indices] for indices in find_pairs(search, case)])


def serve(
    description: Mapping[str, Any],
    *,
    step: StepFunction | None = None,
    run: RunFunction | None = None,
    neighbors: SearchFunction | None = None,
    arguments: Sequence[str] | None = None,
) -> NoReturn:
    """Answers the call on the command line, or in `arguments`, and exits.

    The process stays alive between cases, and tables are binary, unless the description sets `serve` or `binary`
    to False.
    """
    run = choose_run(step, run)

    def answer(call: str, case: str, out: str) -> tuple[int, str]:
        try:
            with open(out, "wb") as file:
                if call == "run" and run is not None:
                    write_run(run, *read_case(case), file)
                elif call == "neighbors" and neighbors is not None:
                    write_pairs(neighbors, *read_case(case), file)
                else:
                    return 1, f"pbdcheck.serve was given no function for the call {call!r}"
        except Unsupported as reason:
            return EXIT_UNSUPPORTED, str(reason)
        except Exception:  # noqa: BLE001 (whatever the user's code raises is its answer)
            return 1, traceback.format_exc()
        return 0, ""

    match list(sys.argv[1:] if arguments is None else arguments):
        case ["describe"]:
            print(json.dumps({**DEFAULTS, **description}, default=to_json_value))
        case ["run" | "neighbors" as call, case, out]:
            status, reason = answer(call, case, out)
            if reason:
                print(reason.rstrip(), file=sys.stderr)
            sys.exit(status)
        case ["serve"]:
            # Copies, since a simulation code may redirect or close the standard streams.
            with open(os.dup(0), encoding="utf-8") as requests, open(os.dup(1), "w", encoding="utf-8") as answers:
                for line in requests:
                    request = json.loads(line)
                    status, reason = answer(request["call"], request["case"], request["out"])
                    sys.stdout.flush()
                    # The first line break ends whatever the code has left of a line of its own.
                    answers.write(f"\npbdcheck: {json.dumps({'status': status, 'reason': reason.rstrip()})}\n")
                    answers.flush()
        case _:
            sys.exit(f"This is a solver for pbdcheck. Run: pbdcheck verify --solver 'python3 {sys.argv[0]}'")
    sys.exit(0)
