# The noise is additive, so Euler's method keeps order 1 path by path. Each force puts a particle's well elsewhere.
format: 1
summary: spheres diffuse in harmonic wells, as in Ornstein and Uhlenbeck's process
model: pbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: 0, fx: 0, fy: 0, mass: 1}
    - {x: 6, y: 0, z: 0, fx: 12, fy: 0, mass: 2}
    - {x: 12, y: 0, z: 0, fx: 24, fy: 0, mass: 1}
    - {x: 18, y: 0, z: 0, fx: 36, fy: 0, mass: 2}
    - {x: 0, y: 6, z: 0, fx: 0, fy: 12, mass: 1}
    - {x: 6, y: 6, z: 0, fx: 12, fy: 12, mass: 2}
    - {x: 12, y: 6, z: 0, fx: 24, fy: 12, mass: 1}
    - {x: 18, y: 6, z: 0, fx: 36, fy: 12, mass: 2}
    - {x: 0, y: 12, z: 0, fx: 0, fy: 24, mass: 1}
    - {x: 6, y: 12, z: 0, fx: 12, fy: 24, mass: 2}
    - {x: 12, y: 12, z: 0, fx: 24, fy: 24, mass: 1}
    - {x: 18, y: 12, z: 0, fx: 36, fy: 24, mass: 2}
parameters: {attraction: 2, diffusion: 0.25}
time: {end: 1, step: 2^-5}
checks:
  - convergence: {oracle: brownian, from: 2^-5, to: 2^-10, order: 1, tolerance: 0.15}
  - agreement
