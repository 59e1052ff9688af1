#!/usr/bin/env python3
"""The xpbd model in plain Python, as docs/reference/models/xpbd.md defines it.

pbdcheck verify --solver 'python3 examples/xpbd_solver.py'
"""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

DESCRIPTION = {
    "models": ["xpbd"],
    "dimensions": [2, 3],
    "precision": "double",
    "supports": {"planes": True, "spheres": True},
}

Json = dict[str, Any]


@dataclass(slots=True)
class Vector:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, b: Vector) -> Vector:
        return Vector(self.x + b.x, self.y + b.y, self.z + b.z)

    def __sub__(self, b: Vector) -> Vector:
        return Vector(self.x - b.x, self.y - b.y, self.z - b.z)

    def __rmul__(self, k: float) -> Vector:
        return Vector(k * self.x, k * self.y, k * self.z)

    def __matmul__(self, b: Vector) -> float:
        return self.x * b.x + self.y * b.y + self.z * b.z

    def __abs__(self) -> float:
        return math.sqrt(self @ self)

    def cross(self, b: Vector) -> Vector:
        return Vector(self.y * b.z - self.z * b.y, self.z * b.x - self.x * b.z, self.x * b.y - self.y * b.x)


ZERO = Vector()
AXES = X, Y, Z = Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1)


def measure(kind: str, e: list[Vector]) -> tuple[float, list[Vector]]:
    """A constraint's measure and its gradients from the second on, given e_1, e_2 and so on, or p and q."""
    if kind == "distance":
        return abs(e[0]), [1 / abs(e[0]) * e[0]]
    if kind == "volume" and len(e) == 2:
        return e[0].cross(e[1]).z / 2, [-0.5 * Z.cross(e[1]), 0.5 * Z.cross(e[0])]
    if kind == "volume":
        gradients = [1 / 6 * e[k - 2].cross(e[k - 1]) for k in range(3)]
        return e[0].cross(e[1]) @ e[2] / 6, gradients
    if len(e) == 2:
        p, q = e
        last = 1 / (q @ q) * Z.cross(q)
        return math.atan2(p.cross(q).z, p @ q), [-1 / (p @ p) * Z.cross(p) - last, last]
    n, m, length = e[0].cross(e[1]), e[2].cross(e[0]), abs(e[0])
    left, right = -length / (n @ n) * n, -length / (m @ m) * m
    edge = -1 / length**2 * ((e[1] @ e[0]) * left + (e[2] @ e[0]) * right)
    return math.atan2(n.cross(m) @ e[0] / length, n @ m), [edge, left, right]


def by_color(constraints: list[Json]) -> list[Json]:
    taken: dict[int, set[int]] = {}
    colors = []
    for constraint in constraints:
        sets = [taken.setdefault(i, set()) for i in constraint["ids"]]
        used = set().union(*sets)
        colors.append(min(set(range(len(used) + 1)) - used))
        for each in sets:
            each.add(colors[-1])
    return [constraints[k] for k in sorted(range(len(colors)), key=colors.__getitem__)]


class Simulation:
    def __init__(self, case: Json) -> None:
        self.p, self.h, columns = case["parameters"], case["step"], case["particles"]
        self.walls = list(self.faces(case["box"], periodic=False))
        self.seams = list(self.faces(case["box"], periodic=True))
        self.x, self.v, self.f = (
            [Vector(*row) for row in zip(*(columns[prefix + axis] for axis in "xyz"), strict=True)]
            for prefix in ("", "v", "f")
        )
        self.w = [0 if fixed else 1 / mass for fixed, mass in zip(columns["fixed"], columns["mass"], strict=True)]
        self.radius = columns["radius"]
        self.rank = {number: i for i, number in enumerate(columns["id"])}
        self.constraints = self.p["constraints"]
        if self.p["sweep"] == "colored":
            self.constraints = by_color(self.constraints)
        self.x = [self.wrap(x) for x in self.x]
        self.b, self.d = self.x, [ZERO] * len(self.x)
        self.history: list[tuple[Vector, Vector]] = []  # x - x_prev and v - v_prev

    @staticmethod
    def faces(box: Json | None, periodic: bool) -> Iterator[tuple[Vector, float, float]]:
        for k, size in enumerate(box["size"] if box else []):
            if box and box["periodic"][k] == periodic:
                yield AXES[k], box["origin"][k], size

    def wrap(self, x: Vector) -> Vector:
        for axis, origin, size in self.seams:
            inside = origin + (x @ axis - origin) % size
            x = x - (x @ axis) * axis + (inside if inside < origin + size else origin) * axis
        return x

    def image(self, r: Vector) -> Vector:
        for axis, _, size in self.seams:
            r = r - size * round(r @ axis / size) * axis
        return r

    def between(self, i: int, j: int, d: list[Vector]) -> Vector:
        return self.image(self.b[i] - self.b[j] + (d[i] - d[j]))

    def project(self, multipliers: list[float], tau: float) -> None:
        jacobi = self.p["sweep"] == "jacobi"
        omega = self.p["relaxation"] if jacobi else 1
        seen = list(self.d) if jacobi else self.d
        for k, c in enumerate(self.constraints):
            ranks = [self.rank[number] for number in c["ids"]]
            is_joint = c["kind"] == "bend" and len(ranks) == 3
            edges = [self.between(i, ranks[m if is_joint else 0], seen) for m, i in enumerate(ranks[1:])]
            try:
                value, others = measure(c["kind"], edges)
            except ZeroDivisionError:
                continue
            gradients = list(zip(ranks, [-1 * sum(others, ZERO), *others], strict=True))
            error = value - c["rest"]
            if c["kind"] == "bend":
                error = math.remainder(error, math.tau)
            s = sum(self.w[i] * (g @ g) for i, g in gradients)
            if s == 0:
                continue
            if self.p["form"] == "classic":
                delta = -self.p["stiffness"] * error * omega / s
            else:
                a, gamma = c["compliance"] / tau**2, c["compliance"] * c["damping"] / tau
                rate = sum(g @ seen[i] for i, g in gradients)
                delta = -(error + a * multipliers[k] + gamma * rate) / ((1 + gamma) * s / omega + a)
            multipliers[k] += delta
            for i, g in gradients:
                self.d[i] += self.w[i] * delta * g

    def response(self, overlap: float, n: Vector, moved: Vector, share: float) -> Vector:
        slip = moved - (moved @ n) * n
        grip = self.p["friction"] * overlap
        return share * (overlap * n - (grip / abs(slip) if grip < abs(slip) else 1) * slip)

    def collide_pairs(self) -> None:
        contacts, total, w = [], [0.0] * len(self.d), self.w
        for j in range(len(self.d)):
            for i in range(j):
                r = self.between(i, j, self.d)
                overlap = self.radius[i] + self.radius[j] - abs(r)
                if overlap > 0 and w[i] + w[j] > 0:
                    n = 1 / abs(r) * r if abs(r) else -1 * X
                    contacts.append((i, j, overlap, n, self.d[i] - self.d[j]))
                    total[i] += overlap
                    total[j] += overlap
        for i, j, overlap, n, moved in contacts:
            share = overlap * (w[i] + w[j]) / (w[i] * total[i] + w[j] * total[j])
            change = 1 / (w[i] + w[j]) * self.response(overlap, n, moved, share)
            self.d[i] += w[i] * change
            self.d[j] -= w[j] * change

    def boundaries(self, i: int) -> Iterator[tuple[float, Vector]]:
        """Each boundary's distance and normal, from where the one before left the particle."""
        for axis, origin, size in self.walls:
            yield (self.b[i] + self.d[i]) @ axis - origin, axis
            yield origin + size - (self.b[i] + self.d[i]) @ axis, -1 * axis
        for plane in self.p["planes"]:
            n = Vector(*plane["normal"])
            n = 1 / abs(n) * n
            yield (self.b[i] - Vector(*plane["point"]) + self.d[i]) @ n, n
        for sphere in self.p["spheres"]:
            r = self.image(self.b[i] - Vector(*sphere["center"]) + self.d[i])
            side = -1 if sphere["hollow"] else 1
            yield side * (abs(r) - sphere["radius"]), side * (1 / abs(r) * r if abs(r) else X)

    def step(self) -> None:
        x, v, free = self.x, self.v, [i for i, w in enumerate(self.w) if w]
        self.b, u, tau = x, v, self.h
        if self.history:
            self.b = [x[i] + 1 / 3 * moved for i, (moved, _) in enumerate(self.history)]
            u = [v[i] + 1 / 3 * gained for i, (_, gained) in enumerate(self.history)]
            tau = 2 * self.h / 3
        for i in free:
            self.d[i] = tau * (u[i] + tau * (Vector(*self.p["gravity"]) + self.f[i]))
        multipliers = [0.0] * len(self.constraints)
        for _ in range(self.p["iterations"]):
            self.project(multipliers, tau)
            if any(self.radius):
                self.collide_pairs()
            for i in free:
                for distance, n in self.boundaries(i):
                    if distance < self.radius[i]:
                        self.d[i] += self.response(self.radius[i] - distance, n, self.d[i], 1)
        self.v = [1 / tau * d for d in self.d]
        self.x = [self.wrap(b + d) for b, d in zip(self.b, self.d, strict=True)]
        if self.p["integrator"] == "bdf2":
            self.history = [(self.b[i] - x[i] + d, self.v[i] - v[i]) for i, d in enumerate(self.d)]


def run(case_path: str, out_path: str) -> None:
    with open(case_path) as file:
        case = json.load(file)
    simulation = Simulation(case)
    with open(out_path, "w") as out:
        print("step,id,x,y,z,vx,vy,vz", file=out)
        for step in range(case["steps"] + 1):
            if step > 0:
                simulation.step()
            if step % case["every"] == 0 or step == case["steps"]:
                for number, i in simulation.rank.items():
                    print(step, number, *simulation.x[i], *simulation.v[i], sep=",", file=out)


if __name__ == "__main__":
    if sys.argv[1] == "describe":
        print(json.dumps(DESCRIPTION))
    else:
        run(*sys.argv[2:])
