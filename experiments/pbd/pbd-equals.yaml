# Equal particles are a case that solvers treat apart.
format: 1
summary: equal spheres, each of which overlaps many, by Jacobi sweeps
model: pbd
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4]}
particles: {scene: traffic, count: 29, drive: 3}
parameters: {sweep: jacobi}
time: {end: 1/4, step: 2^-5}
checks:
  - agreement
