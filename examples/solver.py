#!/usr/bin/env python3
"""A plain O(n^2) solver of pbd, pbf, boids and neighbors, in 2D and 3D, for pbdcheck to judge:

    pbdcheck verify --solver 'python3 examples/solver.py'

docs/reference/protocol.md describes the protocol. Every vector has three components, and z is 0 in 2D.
"""

from __future__ import annotations

import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import combinations

DESCRIPTION = {
    "models": ["pbd", "pbf", "boids", "neighbors"],
    "dimensions": [2, 3],
    "precision": "double",
    "serve": True,
    "supports": {"sweep": ["lexicographic", "jacobi"], "response": ["push-out"]},
}
DESCRIPTION["supports"] |= dict.fromkeys(["tilt", "shear", "open", "planes", "spheres", "moving_walls"], True)
DESCRIPTION["supports"] |= dict.fromkeys(["pair_force", "growth", "columns", "diffusion", "seed"], True)

Vec = list[float]
ZERO: Vec = [0.0, 0.0, 0.0]


def add(a: Vec, b: Vec, factor: float = 1.0) -> Vec:
    return [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]]


def scale(a: Vec, factor: float) -> Vec:
    return [factor * a[0], factor * a[1], factor * a[2]]


def cross(a: Vec, b: Vec) -> Vec:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def norm(a: Vec) -> float:
    return math.hypot(*a)


def unit(a: Vec) -> Vec:
    length = norm(a)
    return [c / length for c in a] if length > 0 else ZERO


def total(terms: Iterable[tuple[Vec, float]]) -> Vec:
    """The sum of vector * factor."""
    x = y = z = 0.0
    for (a, b, c), factor in terms:
        x, y, z = x + factor * a, y + factor * b, z + factor * c
    return [x, y, z]


def limit_speed(v: Vec, lowest: float, highest: float) -> Vec:
    speed = norm(v)
    return v if lowest <= speed <= highest else scale(unit(v), min(max(speed, lowest), highest))


def evaluate(formula: str, names: dict) -> float:
    """With ** for ^, a formula is Python. The prefix keeps a name such as `lambda` from being a keyword."""
    known = vars(math) | {"abs": abs, "min": min, "max": max, "mod": lambda a, b: a % b}
    known |= {"sign": lambda a: (a > 0) - (a < 0), "step": lambda a: a >= 0} | names
    code = re.sub(r"(?<![\w.])(?=[A-Za-z_])", "_", formula.strip().replace("^", "**"))
    return eval(code, {"_" + name: value for name, value in known.items()})


def normals(seed: int, name: int, octave: int, node: int) -> Vec:
    """Philox4x32-10, then Box and Muller's method."""
    word = 2**32
    a, b, c, d = name % word, name // word % word, node, octave + 1023
    for k in range(10):
        (p, q), (r, s) = divmod(0xCD9E8D57 * c, word), divmod(0xD2511F53 * a, word)
        a, b, c, d = p ^ b ^ (seed + k * 0x9E3779B9) % word, q, r ^ d ^ k * 0xBB67AE85 % word, s
    u = [(bits // 256 + 1) / 2**24 for bits in (a, b, c, d)]
    flat, third = math.sqrt(-2 * math.log(u[0])), math.sqrt(-2 * math.log(u[2]))
    return [flat * math.cos(math.tau * u[1]), flat * math.sin(math.tau * u[1]), third * math.cos(math.tau * u[3])]


def brownian(seed: int, name: int, start: float, end: float) -> Vec:
    """W(end) - W(start) for the particle with this id, as docs/reference/models/noise.md defines it."""
    a, b = (math.ldexp(math.floor(m * 2**33 + 0.5), e - 33) for m, e in map(math.frexp, (start, end)))

    def within(k: int, node: int, low: float, length: float, whole: Vec) -> Vec:
        if b <= low or low + length <= a:
            return ZERO
        if a <= low and low + length <= b:
            return whole
        early = add(scale(whole, 0.5), normals(seed, name, k, node), math.sqrt(length) / 2)
        late = within(k, 2 * node + 1, low + length / 2, length / 2, add(whole, early, -1))
        return add(within(k, 2 * node, low, length / 2, early), late)

    last = math.frexp(b)[1]
    octaves = range(math.frexp(a)[1] - 1 if a else last - 111, last)
    return total((within(k, 1, 2.0**k, 2.0**k, scale(normals(seed, name, k, 0), 2 ** (k / 2))), 1) for k in octaves)


class System:
    """The particles and their space, as CASE.json gives them."""

    def __init__(self, case: dict) -> None:
        columns, box = case["particles"], case["box"]
        self.parameters, self.h, self.dimension = case["parameters"], case["step"], case["dimension"]
        self.ids, self.radius, self.columns = columns["id"], columns["radius"], columns
        self.weight = [0 if fixed else 1 / mass for fixed, mass in zip(columns["fixed"], columns["mass"])]
        self.x, self.v, self.force = (
            [list(row) for row in zip(*(columns[prefix + axis] for axis in "xyz"))] for prefix in ("", "v", "f")
        )
        if box:  # these keys come only if `supports` lists them
            box = {"tilt": [0.0], "shear": 0.0, "open": [False] * 3, **box}
        self.box, self.shear = box, box["shear"] if box else 0.0
        self.seams: list[tuple[int, float, float]] = []  # axis, origin, side; from z to x
        for axis in reversed(range(self.dimension if box else 0)):
            if box["periodic"][axis]:
                self.seams.append((axis, box["origin"][axis], box["size"][axis]))
        self.set_time(case["start"])

    def set_time(self, time: float) -> None:
        """Gives the radii, the images and the walls their values at this time."""
        box, p, self.time = self.box, self.parameters, time
        self.walls: list[tuple[int, float, float]] = []  # axis, lower and upper coordinate
        self.names = (p.get("constants") or {}) | {"t": time}
        if p.get("growth"):
            self.radius = [evaluate(p["growth"], self.row(i) | self.names) for i in range(len(self.x))]
        if not box:
            return
        xy, xz, yz = (box["tilt"] + [0.0, 0.0])[:3]
        self.jump = self.shear * box["size"][1]
        self.tilts = [ZERO, [xy, 0.0, 0.0], [xz, yz, 0.0]]  # of each edge, across its axis
        self.offsets = [ZERO, [xy + math.fmod(self.jump * time, box["size"][0]), 0.0, 0.0], self.tilts[2]]
        self.is_upright = not any(map(any, self.offsets))
        moving = {wall["wall"]: wall["displacement"] for wall in p.get("moving_walls", [])}
        for axis, (origin, side) in enumerate(zip(box["origin"], box["size"])):
            if not box["periodic"][axis] and not box["open"][axis]:
                faces = (f"{end}-{'xyz'[axis]}" for end in ("lower", "upper"))
                low, high = (evaluate(moving[face][axis], self.names) if face in moving else 0.0 for face in faces)
                self.walls.append((axis, origin + low, origin + side + high))

    def row(self, i: int, suffix: str = "") -> dict:
        """A particle's columns as they were given, such as its type."""
        return {name + suffix: values[i] for name, values in self.columns.items()}

    def pair_force(self, i: int, j: int) -> Vec:
        r, mass = self.separation(i, j), self.columns["mass"]
        if not 0 < norm(r) < self.parameters["pair_range"]:
            return ZERO
        pair = {"r": norm(r), "ri": self.radius[i], "rj": self.radius[j], "mi": mass[i], "mj": mass[j]}
        names = self.row(i, "_i") | self.row(j, "_j") | pair | self.names
        return scale(unit(r), evaluate(self.parameters["pair_force"], names))

    def vector(self, name: str) -> Vec:
        return (self.parameters[name] + [0.0])[:3]

    def pairs(self) -> Iterator[tuple[int, int]]:
        return combinations(range(len(self.x)), 2)

    def difference(self, a: Vec, b: Vec) -> Vec:
        """a - b by minimum image."""
        r = [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
        for axis, _, side in self.seams:
            before, r[axis] = r[axis], math.remainder(r[axis], side)
            if not self.is_upright and before != r[axis]:
                r = add(r, self.offsets[axis], -round((before - r[axis]) / side, 0))
        return r

    def separation(self, i: int, j: int) -> Vec:
        return self.difference(self.x[i], self.x[j])

    def relative_velocity(self, v: list[Vec], i: int, j: int) -> Vec:
        """v_i - v_j, through the same image."""
        relative = add(v[i], v[j], -1)
        if self.shear:
            relative[0] -= self.jump * round((self.x[i][1] - self.x[j][1]) / self.box["size"][1], 0)
        return relative

    def flow(self, x: Vec) -> Vec:
        return [self.shear * (x[1] - self.box["origin"][1] - self.box["size"][1] / 2), 0.0, 0.0] if self.shear else ZERO

    def neighbors(self, cutoff: float) -> list[list[int]]:
        near: list[list[int]] = [[] for _ in self.x]
        for i, j in self.pairs():
            if norm(self.separation(i, j)) < cutoff:
                near[i].append(j)
                near[j].append(i)
        return near

    def lower_face(self, x: Vec, axis: int) -> float:
        """The coordinate along this axis at which its lower face passes x."""
        face = self.box["origin"][axis]
        for later in range(axis + 1, self.dimension):
            if self.tilts[later][axis]:
                face += self.tilts[later][axis] * (x[later] - self.lower_face(x, later)) / self.box["size"][later]
        return face

    def wrap(self) -> None:
        for x, v in zip(self.x, self.v):
            for axis, _, side in self.seams:
                before, origin = x[axis], self.lower_face(x, axis)
                if not origin <= x[axis] < origin + side:
                    x[axis] = origin + (x[axis] - origin) % side
                if x[axis] >= origin + side:  # rounding can land on the upper face
                    x[axis] = origin
                if x[axis] != before:
                    crossings = round((before - x[axis]) / side, 0)
                    x[:] = add(x, self.offsets[axis], -crossings)
                    v[0] -= crossings * self.jump * (axis == 1)

    def clamp(self, i: int, margin: float = 0.0) -> Vec:
        """Pushes a particle out of the walls and obstacles, and returns how far it moved."""
        before = list(self.x[i])
        for axis, lower, upper in self.walls:
            self.x[i][axis] = min(max(self.x[i][axis], lower + margin), upper - margin)
        for plane in self.parameters.get("planes", []):
            normal, r = unit((plane["normal"] + [0.0])[:3]), add(self.x[i], plane["point"] + [0.0], -1)
            distance = sum(a * b for a, b in zip(r, normal))
            self.x[i] = add(self.x[i], normal, max(margin - distance, 0.0))
        for sphere in self.parameters.get("spheres", []):
            r, sign = self.difference(self.x[i], sphere["center"] + [0.0]), -1 if sphere["hollow"] else 1
            distance = sign * (norm(r) - sphere["radius"])
            self.x[i] = add(self.x[i], unit(r) if any(r) else [1.0, 0.0, 0.0], sign * max(margin - distance, 0.0))
        return add(self.x[i], before, -1)


def step_pbd(s: System, end: float) -> None:
    p, x, w = s.parameters, s.x, s.weight
    movable = [i for i in range(len(x)) if w[i] > 0]
    start = [list(point) for point in x]
    force, center = s.vector("force"), s.vector("center")
    others = range(len(x) if p.get("pair_force") else 0)
    pushes = {i: total((s.pair_force(i, j), w[i]) for j in others) for i in movable}
    for i in movable:
        outer = add(add(add(s.force[i], force), add(x[i], center, -1), -p["attraction"]), pushes[i])
        x[i] = add(x[i], add(outer, s.flow(x[i])), s.h)
        if p.get("diffusion"):
            dw = brownian(p["seed"], s.ids[i], s.time, end)[: s.dimension] + [0.0]
            x[i] = add(x[i], dw, math.sqrt(2 * p["diffusion"] * w[i]))
    s.set_time(end)
    for _ in range(p["sweeps"]):
        # A Jacobi sweep writes to a copy, so that no pair sees the corrections of another.
        moved, factor = (list(x), p["relaxation"]) if p["sweep"] == "jacobi" else (x, 1.0)
        for i, j in s.pairs():
            r = s.separation(i, j)
            overlap = s.radius[i] + s.radius[j] - norm(r)
            if overlap > 0 and w[i] + w[j] > 0:
                normal = unit(r) if any(r) else [-1.0, 0.0, 0.0]
                moved[i] = add(moved[i], normal, factor * overlap * w[i] / (w[i] + w[j]))
                moved[j] = add(moved[j], normal, -factor * overlap * w[j] / (w[i] + w[j]))
        x[:] = moved
        for i in movable:
            s.clamp(i, s.radius[i])
    s.v = [scale(add(now, before, -1), 1 / s.h) for now, before in zip(x, start)]


def kernel(s: System, r: float) -> tuple[float, float]:
    """W and dW/dr."""
    support, flat = s.parameters["support"], s.dimension == 2
    q, base = min(r / support, 1.0), math.pi * support**s.dimension
    if s.parameters["kernel"] == "wendland":
        peak = (7 if flat else 21 / 2) / base
        return peak * (1 - q) ** 4 * (1 + 4 * q), -20 * peak * q * (1 - q) ** 3 / support
    peak, slope = (4 if flat else 315 / 64) / base, (30 if flat else 45) / (base * support)
    return peak * (1 - q * q) ** 3, -slope * (1 - q) ** 2


def kernel_terms(s: System, near: list[list[int]]) -> list[list[tuple[int, float, Vec]]]:
    """For each particle i, (j, W_ij, G_ij) of every neighbor."""
    terms: list[list[tuple[int, float, Vec]]] = [[] for _ in near]
    for i, j in ((i, j) for i, others in enumerate(near) for j in others if i < j):
        r = s.separation(i, j)
        weight, slope = kernel(s, norm(r))
        gradient = scale(unit(r), s.parameters["volume"] * slope)
        terms[i].append((j, weight, gradient))
        terms[j].append((i, weight, scale(gradient, -1)))
    return terms


def step_pbf(s: System, end: float) -> None:
    p, x, v, h = s.parameters, s.x, s.v, s.h
    compliant, volume, everyone = p["form"] == "compliant", p["volume"], range(len(x))
    own_weight, tensile_weight = kernel(s, 0)[0], kernel(s, 0.2 * p["support"])[0]

    def move(i: int, correction: Vec) -> None:
        # In float, a difference of positions would lose a small correction to rounding.
        x[i] = add(x[i], correction)
        v[i] = add(v[i], add(correction, s.clamp(i)), 1 / h)

    s.set_time(end)
    for i in everyone:
        v[i] = add(v[i], add(s.vector("gravity"), s.force[i]), h)
        x[i] = add(x[i], v[i], h)
        move(i, ZERO)
    s.wrap()
    near = s.neighbors(p["support"])
    multiplier = [0.0] * len(x)
    for iteration in range(p["iterations"]):
        terms, change = kernel_terms(s, near), []
        for i in everyone:
            error = volume * (own_weight + sum(w for _, w, _ in terms[i])) - 1
            error = max(error, 0.0) if p["one_sided"] else error
            stiffness = norm(total((g, 1) for _, _, g in terms[i])) ** 2 + sum(norm(g) ** 2 for _, _, g in terms[i])
            a = p["compliance"] / h**2 if compliant else 0.0
            change.append((-error - a * multiplier[i]) / (stiffness + (a if compliant else p["epsilon"])))
            multiplier[i] += change[i]
        k = p["tensile"] * (h**2 * (iteration == 0) if compliant else 1)
        for i in everyone:
            move(i, total((g, change[i] + change[j] - k * (w / tensile_weight) ** 4) for j, w, g in terms[i]))
    terms = kernel_terms(s, near)
    curl = [total((cross(g, s.relative_velocity(v, j, i)), 1) for j, _, g in terms[i]) for i in everyone]
    viscosity = p["viscosity"] * (h if compliant else 1)
    s.v = []
    for i in everyone:
        drag = total((s.relative_velocity(v, j, i), volume * w) for j, w, _ in terms[i])
        toward_curl = unit(total((g, norm(curl[j]) - norm(curl[i])) for j, _, g in terms[i]))
        velocity = add(add(v[i], drag, viscosity), cross(toward_curl, curl[i]), h * p["vorticity"])
        s.v.append(limit_speed(velocity, 0.0, p["max_speed"] or math.inf))


def steered_velocity(s: System, i: int, others: list[int]) -> Vec:
    p, v = s.parameters, s.v
    apart = [s.separation(i, j) for j in others]
    if p["rules"] == "cucker-smale":
        weights = [(1 - (norm(r) / p["range"]) ** 2) ** 2 for r in apart]
        pull = total((s.relative_velocity(v, j, i), weight) for j, weight in zip(others, weights))
        return add(v[i], pull, s.h * p["coupling"])
    rules = {
        "alignment": total((unit(v[j]), 1) for j in others),
        "cohesion": total((r, -1) for r in apart),
        "separation": total((r, norm(r) ** -2) for r in apart if any(r)),
    }
    steering = total((unit(direction), p[rule]) for rule, direction in rules.items())
    return limit_speed(add(v[i], steering, s.h * p["speed"]), p["min_speed"], p["speed"])


def step_boids(s: System, end: float) -> None:
    s.v = [list(steered_velocity(s, i, others)) for i, others in enumerate(s.neighbors(s.parameters["range"]))]
    s.set_time(end)
    for i, v in enumerate(s.v):
        s.x[i] = x = add(s.x[i], v, s.h)
        for axis, lower, upper in s.walls:
            if (x[axis] < lower and v[axis] < 0) or (x[axis] > upper and v[axis] > 0):
                v[axis] *= -s.parameters["restitution"]
        s.clamp(i)


def trajectory(case: dict) -> Iterator[tuple[object, ...]]:
    s = System(case)
    advance = {"pbd": step_pbd, "pbf": step_pbf, "boids": step_boids}[case["model"]]
    yield "step", "time", "id", "x", "y", "z", "vx", "vy", "vz"
    for step in range(case["steps"] + 1):
        if step > 0:
            advance(s, case["start"] + step * s.h)
            s.wrap()
        if step % case["every"] == 0 or step == case["steps"]:
            yield from ((step, step * s.h, name, *x, *v) for name, x, v in zip(s.ids, s.x, s.v))


def neighbor_pairs(case: dict) -> Iterator[tuple[object, ...]]:
    s = System(case)
    yield "i", "j"
    yield from ((s.ids[i], s.ids[j]) for i, others in enumerate(s.neighbors(case["cutoff"])) for j in others)


def answer(call: str, case_path: str, out_path: str) -> None:
    rows = trajectory if call == "run" else neighbor_pairs
    with open(case_path, encoding="utf-8") as case, open(out_path, "w", encoding="utf-8") as out:
        out.writelines(",".join(map(str, row)) + "\n" for row in rows(json.load(case)))


def main(arguments: list[str]) -> None:
    if arguments == ["describe"]:
        print(json.dumps(DESCRIPTION))
    elif arguments == ["serve"]:
        for request in map(json.loads, sys.stdin):
            answer(request["call"], request["case"], request["out"])
            print('pbdcheck: {"status": 0}', flush=True)
    elif len(arguments) == 3 and arguments[0] in ("run", "neighbors"):
        answer(*arguments)
    else:
        sys.exit("usage: solver.py describe | serve | run CASE.json OUT.csv | neighbors CASE.json OUT.csv")


if __name__ == "__main__":
    main(sys.argv[1:])
