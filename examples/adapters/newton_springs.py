"""Newton's springs, as distance constraints. The first argument is its solver: XPBD or VBD."""

import sys
from collections.abc import Iterator

import newton
import numpy as np
import pbdcheck


def run(case: pbdcheck.Case) -> Iterator[pbdcheck.State]:
    rows = case.position, case.velocity * ~case.fixed[:, None], case.force * case.mass[:, None]
    x, v, force = (np.pad(row, ((0, 0), (0, 3 - case.dimension))) for row in rows)
    builder, springs = newton.ModelBuilder(), case.constraints
    builder.add_particles(list(x), list(v), list(case.mass * ~case.fixed), radius=[0.0] * case.count)
    for (i, j), compliance, damping in zip(springs.particles, springs.compliance, springs.damping, strict=True):
        builder.add_spring(i, j, 1 / compliance, damping, 0)
    builder.spring_rest_length = list(springs.rest)
    builder.color()
    model = builder.finalize(device="cpu")
    model.particle_max_velocity = np.inf  # its default is 1e5, whatever the units
    model.set_gravity([*case.parameters["gravity"], 0][:3])
    solver = getattr(newton.solvers, f"Solver{sys.argv[1]}")(model, iterations=case.parameters["iterations"])
    now, then, control = model.state(), model.state(), model.control()
    now.particle_f.assign(force)
    then.particle_f.assign(force)
    for steps in case.intervals:
        for _ in range(steps):
            solver.step(now, then, control, None, case.step)
            now, then = then, now
        yield now.particle_q.numpy(), now.particle_qd.numpy()


SUPPORTS = {"kind": ["distance"], "rigid": False, "radius": False, "box": False}
SUPPORTS |= {"form": ["compliant"], "integrator": ["euler"]}
CLAIM = {"models": ["xpbd"], "precision": "single", "scheme": "own", "supports": SUPPORTS}
pbdcheck.serve(CLAIM, run=run, arguments=sys.argv[2:])
