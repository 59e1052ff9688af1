"""warp_steps.py MODEL SIDE: the benchmark's workloads in NVIDIA Warp, tuned.

Each step reorders the data by cell, and pbf keeps one neighbor list through its passes. Warp's HashGrid folds cells
modulo its dimensions, so a grid of exactly the box's size is periodic. The steps are timed with and without a CUDA
graph, and the better time is printed.
"""

# mypy: allow-untyped-decorators
import math
import sys
import time
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import warp as wp

wp.set_module_options({"fast_math": True, "enable_backward": False})
POLY6, SPIKY, CAPACITY = wp.constant(315 / (64 * math.pi * 512)), wp.constant(-45 / (math.pi * 64)), wp.constant(72)
V3: TypeAlias = wp.array[wp.vec3]
V4: TypeAlias = wp.array[wp.vec4]
Ints: TypeAlias = wp.array[int]
Table: TypeAlias = wp.array2d[int]
State: TypeAlias = tuple[npt.NDArray[np.float32], npt.NDArray[np.float32]]


@wp.func
def image(d: wp.vec3, box: float) -> wp.vec3:
    per = 1.0 / box
    return d - box * wp.vec3(wp.rint(d[0] * per), wp.rint(d[1] * per), wp.rint(d[2] * per))


@wp.func
def unit(a: wp.vec3) -> wp.vec3:
    return a * (1.0 / wp.sqrt(wp.dot(a, a) + 1e-20))


@wp.func
def poly6(r2: float) -> wp.float32:
    t = wp.max(4.0 - r2, 0.0)
    return POLY6 * t * t * t


@wp.func
def spiky(d: wp.vec3, r2: float) -> wp.vec3:
    inverse = 1.0 / wp.sqrt(r2 + 1e-20)
    gap = wp.max(2.0 - r2 * inverse, 0.0)
    return (SPIKY * gap * gap * inverse) * d


@wp.func
def xyz(a: wp.vec4) -> wp.vec3:
    return wp.vec3(a[0], a[1], a[2])


@wp.kernel
def advance(grid: wp.uint64, box: float, h: float, x: V3, v: V3, xs: V3, vs: V3) -> None:
    i = wp.tid()
    source = wp.hash_grid_point_id(grid, i)  # the last step's order
    u = v[source]
    p = x[source] + h * u
    xs[i] = p - box * wp.vec3(wp.floor(p[0] / box), wp.floor(p[1] / box), wp.floor(p[2] / box))
    vs[i] = u


@wp.kernel
def steer(grid: wp.uint64, box: float, h: float, x: V3, v: V3, x_out: V3, v_out: V3) -> None:
    i = wp.tid()
    p = x[i]
    heading = wp.vec3()
    center = wp.vec3()
    away = wp.vec3()
    for j in wp.hash_grid_query(grid, p, 2.0):
        d = image(p - x[j], box)
        r2 = wp.dot(d, d)
        if r2 < 4.0 and j != i:
            heading += v[j]
            center -= d
            away += d * (1.0 / (r2 + 1e-20))
    x_out[i] = p
    v_out[i] = unit(v[i] + h * (unit(heading) + unit(center) + 1.5 * unit(away)))


@wp.kernel
def project(grid: wp.uint64, box: float, h: float, x: V3, v: V3, x_out: V3, v_out: V3) -> None:
    i = wp.tid()
    p = x[i]
    move = wp.vec3()
    for j in wp.hash_grid_query(grid, p, 0.95):
        d = image(p - x[j], box)
        r2 = wp.dot(d, d)
        if r2 < 0.9025 and j != i:
            move += (0.25 * (0.95 / wp.sqrt(r2 + 1e-20) - 1.0)) * d
    x_out[i] = p + move
    v_out[i] = v[i]


@wp.kernel
def make_list(grid: wp.uint64, box: float, radius: float, x: V3, table: Table, count: Ints) -> None:
    i = wp.tid()
    p = x[i]
    found = wp.int32(0)
    for j in wp.hash_grid_query(grid, p, radius):
        d = image(p - x[j], box)
        if wp.dot(d, d) < radius * radius and j != i and found < CAPACITY:
            table[found, i] = j
            found += 1
    count[i] = found


@wp.kernel
def multiplier(box: float, table: Table, count: Ints, x: V3, x_lambda: V4) -> None:
    i = wp.tid()
    p = x[i]
    density = poly6(0.0)
    squares = wp.float32(0.0)
    total = wp.vec3()
    for k in range(count[i]):
        d = image(p - x[table[k, i]], box)
        g = spiky(d, wp.dot(d, d))
        density += poly6(wp.dot(d, d))
        squares += wp.dot(g, g)
        total += g
    x_lambda[i] = wp.vec4(p[0], p[1], p[2], (1.0 - density) / (squares + wp.dot(total, total) + 1.0))


@wp.kernel
def correct(box: float, table: Table, count: Ints, h: float, x_lambda: V4, x: V3, v: V3) -> None:
    i = wp.tid()
    a = x_lambda[i]
    move = wp.vec3()
    for k in range(count[i]):
        b = x_lambda[table[k, i]]
        d = image(xyz(a) - xyz(b), box)
        move += (a[3] + b[3]) * spiky(d, wp.dot(d, d))
    x[i] = xyz(a) + move
    v[i] = v[i] + move / h


@wp.kernel
def viscosity(box: float, table: Table, count: Ints, x: V3, v: V3, x_out: V3, v_out: V3) -> None:
    i = wp.tid()
    p = x[i]
    u = v[i]
    change = wp.vec3()
    for k in range(count[i]):
        other = table[k, i]
        d = image(p - x[other], box)
        change += poly6(wp.dot(d, d)) * (v[other] - u)
    x_out[i] = p
    v_out[i] = u + 0.05 * change


def scene(model: str, side: int) -> State:
    random, n = np.random.default_rng(1), side**3
    jitter = {"pbf": 0.1, "pbd": 0.02}.get(model, 0.5)
    x = np.indices((side,) * 3).reshape(3, -1)[::-1].T + 0.5 + jitter * random.uniform(-1, 1, (n, 3))
    if model == "pbf":
        a, b = 2 * np.pi / side * x[:, 0], 2 * np.pi / side * x[:, 1]
        v = np.stack([np.sin(a) * np.cos(b), -np.cos(a) * np.sin(b), 0 * a], 1)
    else:
        v = random.standard_normal((n, 3))
        v *= (model != "neighbors") / np.linalg.norm(v, axis=1, keepdims=True)
    return np.ascontiguousarray(x, np.float32), np.ascontiguousarray(v, np.float32)


def measure(model: str, side: int, start: State, graphed: bool) -> tuple[float, float]:
    """Gives the milliseconds per step, and the mean number of neighbors at the end."""
    n, box = side**3, float(side)
    radius, h = 0.95 if model == "pbd" else 2.0, 0.05 if model == "boids" else 0.02
    cells = int(box / radius)
    grid = wp.HashGrid(cells, cells, cells)
    x, v = (wp.array(a, dtype=wp.vec3) for a in start)
    xs, vs, x_lambda = wp.empty_like(x), wp.empty_like(x), wp.empty(n, dtype=wp.vec4)
    table, count = wp.empty((CAPACITY, n), dtype=int), wp.zeros(n, dtype=int)
    grid.build(x, box / cells)

    def launch(kernel: wp.Kernel, *inputs: object) -> None:
        wp.launch(kernel, n, inputs, block_dim=128)

    def search(listing: bool) -> None:
        launch(advance, grid.id, box, h, x, v, xs, vs)
        grid.build(xs, box / cells)
        if listing:
            launch(make_list, grid.id, box, radius, xs, table, count)

    def step() -> None:
        search(model in ("neighbors", "pbf"))
        if model == "neighbors":
            wp.copy(x, xs)
        elif model == "pbf":
            for _ in range(4):
                launch(multiplier, box, table, count, xs, x_lambda)
                launch(correct, box, table, count, h, x_lambda, xs, vs)
            launch(viscosity, box, table, count, xs, vs, x, v)
        else:
            launch(steer if model == "boids" else project, grid.id, box, h, xs, vs, x, v)

    def run(steps: int) -> float:
        begun = time.perf_counter()
        for _ in range(steps):
            if graphed:
                wp.capture_launch(capture.graph)
            else:
                step()
        wp.synchronize()
        return (time.perf_counter() - begun) * 1000 / steps

    warm, timed = (2, 10) if model == "neighbors" else (20, 100)
    step()
    if graphed:
        with wp.ScopedCapture() as capture:
            step()
    run(warm - 1)
    ms = run(timed)
    search(True)
    return ms, count.numpy().mean()


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] not in ("pbf", "boids", "pbd", "neighbors"):
        sys.exit("usage: warp_steps.py pbf|boids|pbd|neighbors SIDE")
    model, side = sys.argv[1], int(sys.argv[2])
    start = scene(model, side)
    graphs = [False, True] if wp.get_device().is_cuda else [False]
    ms, neighbors = min(measure(model, side, start, graphed) for graphed in graphs)
    print(f"Warp {wp.__version__} on {wp.get_device().name}: ms_per_step={ms:.4f} neighbors={neighbors:.2f}")


if __name__ == "__main__":
    main()
