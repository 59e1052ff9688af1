#!/usr/bin/env python3
"""The xpbd model in plain Python, as xpbd.md and boundaries.md in docs/reference/models define it.

pbdcheck verify --solver 'python3 examples/xpbd_solver.py'
"""

from __future__ import annotations

import json
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

DESCRIPTION = {
    "models": ["xpbd"],
    "dimensions": [2, 3],
    "precision": "double",
    "supports": dict.fromkeys(["tilt", "shear", "open", "planes", "spheres", "moving_walls"], True),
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


def evaluate(formula: str, names: Json) -> float:
    """With ** for ^, a formula is Python. The prefix keeps a name such as `lambda` from being a keyword."""
    known = vars(math) | {"abs": abs, "min": min, "max": max, "mod": lambda a, b: a % b}
    known |= {"sign": lambda a: (a > 0) - (a < 0), "step": lambda a: a >= 0} | names
    code = re.sub(r"(?<![\w.])(?=[A-Za-z_])", "_", formula.strip().replace("^", "**"))
    return float(eval(code, {"_" + name: value for name, value in known.items()}))


class Space:
    """The box as it is at one time."""

    def __init__(self, box: Json | None, parameters: Json, time: float) -> None:
        box = box or {"size": [], "origin": [], "periodic": [], "open": [], "tilt": [], "shear": 0}
        self.size, self.origin = box["size"], box["origin"]
        xy, xz, yz = [*box["tilt"], 0, 0, 0][:3]
        self.tilts = [ZERO, Vector(xy), Vector(xz, yz)]  # of each edge, across its axis
        self.jump = Vector(box["shear"] * self.size[1]) if box["shear"] else ZERO
        slide = math.fmod(self.jump.x * time, self.size[0]) if box["shear"] else 0
        self.offsets = [ZERO, Vector(xy + slide), self.tilts[2]]
        self.seams = [k for k in reversed(range(len(self.size))) if box["periodic"][k]]
        moving = {wall["wall"]: wall["displacement"] for wall in parameters["moving_walls"]}
        names = (parameters["constants"] or {}) | {"t": time}
        self.walls: list[tuple[Vector, float, Vector]] = []  # the normal, its product with the wall, the displacement
        for k in (k for k in range(len(self.size)) if not box["periodic"][k] and not box["open"][k]):
            for end, side, face in ("lower", 1, self.origin[k]), ("upper", -1, self.origin[k] + self.size[k]):
                moved = Vector(*(evaluate(formula, names) for formula in moving.get(f"{end}-{'xyz'[k]}", [])))
                self.walls.append((side * AXES[k], side * (face + moved @ AXES[k]), moved))

    def lower_face(self, x: Vector, k: int) -> float:
        """The coordinate along axis k at which its lower face passes x."""
        face: float = self.origin[k]
        for later in range(k + 1, len(self.size)):
            if tilt := self.tilts[later] @ AXES[k]:
                face += tilt * (x @ AXES[later] - self.lower_face(x, later)) / self.size[later]
        return face

    def wrap(self, x: Vector) -> tuple[Vector, Vector]:
        """Also gives what the velocity loses."""
        before = x
        for k in self.seams:
            along, origin, size = x @ AXES[k], self.lower_face(x, k), self.size[k]
            if not origin <= along < origin + size:
                inside = origin + (along - origin) % size
                inside = inside if inside < origin + size else origin
                x = x - along * AXES[k] + inside * AXES[k] - round((along - inside) / size, 0) * self.offsets[k]
        return x, self.image_velocity(before - x)

    def image(self, r: Vector) -> Vector:
        for k in self.seams:
            if n := round(r @ AXES[k] / self.size[k], 0):
                r = r - n * (self.size[k] * AXES[k] + self.offsets[k])
        return r

    def image_velocity(self, r: Vector) -> Vector:
        return round(r.y / self.size[1], 0) * self.jump if self.jump.x else ZERO


class Simulation:
    def __init__(self, case: Json) -> None:
        self.p, self.h, columns = case["parameters"], case["step"], case["particles"]
        self.box = case["box"]
        self.space = self.space_before = Space(self.box, self.p, case["start"])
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
        self.b, self.d = self.x, [ZERO] * len(self.x)
        self.history: list[tuple[Vector, Vector]] = []  # x - x_prev and v - v_prev

    def between(self, i: int, j: int, d: list[Vector]) -> Vector:
        return self.space.image(self.b[i] - self.b[j] + (d[i] - d[j]))

    def moved(self, i: int, j: int, d: list[Vector], tau: float) -> Vector:
        """d_i - d_j, through the same image."""
        return d[i] - d[j] - tau * self.space.image_velocity(self.b[i] - self.b[j] + (d[i] - d[j]))

    def project(self, multipliers: list[float], tau: float) -> None:
        jacobi = self.p["sweep"] == "jacobi"
        omega = self.p["relaxation"] if jacobi else 1
        seen = list(self.d) if jacobi else self.d
        for k, c in enumerate(self.constraints):
            ranks = [self.rank[number] for number in c["ids"]]
            is_joint = c["kind"] == "bend" and len(ranks) == 3
            ends = [(i, ranks[m if is_joint else 0]) for m, i in enumerate(ranks[1:])]
            edges = [self.between(i, j, seen) for i, j in ends]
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
                moves = [self.moved(i, j, seen, tau) for i, j in ends] if gamma else [ZERO] * len(ends)
                if is_joint:
                    moves[1] += moves[0]
                rate = sum(g @ move for g, move in zip(others, moves, strict=True))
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
                    contacts.append((i, j, overlap, n, self.moved(i, j, self.d, self.h)))
                    total[i] += overlap
                    total[j] += overlap
        for i, j, overlap, n, moved in contacts:
            share = overlap * (w[i] + w[j]) / (w[i] * total[i] + w[j] * total[j])
            change = 1 / (w[i] + w[j]) * self.response(overlap, n, moved, share)
            self.d[i] += w[i] * change
            self.d[j] -= w[j] * change

    def boundaries(self, i: int) -> Iterator[tuple[float, Vector, Vector]]:
        """Each boundary's distance, normal and travel in this step, from where the one before left the particle."""
        for (n, level, moved), (_, _, moved_before) in zip(self.space.walls, self.space_before.walls, strict=True):
            yield (self.b[i] + self.d[i]) @ n - level, n, moved - moved_before
        for plane in self.p["planes"]:
            n = Vector(*plane["normal"])
            n = 1 / abs(n) * n
            yield (self.b[i] - Vector(*plane["point"]) + self.d[i]) @ n, n, ZERO
        for sphere in self.p["spheres"]:
            apart = self.b[i] - Vector(*sphere["center"]) + self.d[i]
            r, travel = self.space.image(apart), self.h * self.space.image_velocity(apart)
            side = -1 if sphere["hollow"] else 1
            yield side * (abs(r) - sphere["radius"]), side * (1 / abs(r) * r if abs(r) else X), travel

    def step(self, end: float) -> None:
        self.space_before, self.space = self.space, Space(self.box, self.p, end)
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
                for distance, n, travel in self.boundaries(i):
                    if distance < self.radius[i]:
                        self.d[i] += self.response(self.radius[i] - distance, n, self.d[i] - travel, 1)
        self.x, self.v, self.history = [], [], []
        for i, d in enumerate(self.d):
            wrapped, jump = self.space.wrap(self.b[i] + d)
            self.x.append(wrapped)
            self.v.append(1 / tau * d - jump)
            if self.p["integrator"] == "bdf2":
                self.history.append((self.b[i] - x[i] + d - self.h * jump, 1 / tau * d - v[i]))


def run(case_path: str, out_path: str) -> None:
    with open(case_path) as file:
        case = json.load(file)
    simulation = Simulation(case)
    with open(out_path, "w") as out:
        print("step,id,x,y,z,vx,vy,vz", file=out)
        for step in range(case["steps"] + 1):
            if step > 0:
                simulation.step(case["start"] + step * case["step"])
            if step % case["every"] == 0 or step == case["steps"]:
                for number, i in simulation.rank.items():
                    print(step, number, *simulation.x[i], *simulation.v[i], sep=",", file=out)


if __name__ == "__main__":
    if sys.argv[1] == "describe":
        print(json.dumps(DESCRIPTION))
    else:
        run(*sys.argv[2:])
