"""pyPBD's XPBD constraints on distances and volumes, with one substep per step."""

from collections.abc import Iterator

import numpy as np
import pbdcheck
import pypbd

(simulation := pypbd.Simulation.getCurrent()).initDefault()
model, stepper = simulation.getModel(), simulation.getTimeStep()
stepper.setValueUInt(stepper.NUM_SUB_STEPS, 1)


def run(case: pbdcheck.Case) -> Iterator[pbdcheck.State]:
    if case.dimension == 2 and "volume" in case.constraints.kind:
        raise pbdcheck.Unsupported("it has no constraint on a triangle's area")
    rows = case.position, case.velocity * ~case.fixed[:, None], case.force + case.parameters["gravity"]
    x, v, acceleration = (np.pad(row, ((0, 0), (0, 3 - case.dimension))) for row in rows)
    kick = case.step * (acceleration - [0, -9.81, 0]) * ~case.fixed[:, None]  # Python cannot change its gravity
    model.cleanup()
    particles = model.getParticles()
    for i in range(case.count):
        particles.addVertex(x[i])
        particles.setMass(i, 0 if case.fixed[i] else case.mass[i])
    for kind, rest_name in ("distance", "restLength"), ("volume", "restVolume"):
        add, listed = getattr(model, f"add{kind.title()}Constraint_XPBD"), case.constraints.of_kind(kind)
        for indices, rest, compliance in zip(listed.particles, listed.rest, listed.compliance, strict=True):
            add(*indices, 1 / compliance if compliance else 0)  # a stiffness of 0 is rigid
            setattr(model.getConstraints()[-1], rest_name, rest)
    stepper.setValueUInt(stepper.MAX_ITERATIONS, case.parameters["iterations"])
    pypbd.TimeManager.getCurrent().setTimeStepSize(case.step)
    for steps in case.intervals:
        for _ in range(steps):
            for i in range(case.count):
                particles.setVelocity(i, v[i] + kick[i])
            stepper.step(model)
            v = np.array([particles.getVelocity(i) for i in range(case.count)])
        yield np.array(particles.getVertices()), v


SUPPORTS = {"kind": ["distance", "volume"], "damping": False, "radius": False, "box": False}
SUPPORTS |= {"form": ["compliant"], "integrator": ["euler"]}
LIMITS = {"units": 1}  # in much smaller units, taking back its gravity would round the velocities away
pbdcheck.serve({"models": ["xpbd"], "scheme": "own", "supports": SUPPORTS, "limits": LIMITS}, run=run)
