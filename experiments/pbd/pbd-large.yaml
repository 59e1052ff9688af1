format: 1
summary: 64000 spheres, enough for every kernel to need many work-groups
model: pbd
dimension: 3
box: {size: [40, 40, 40]}
particles: {scene: lattice, jitter: 0.49, drive: 2}
parameters: {sweep: jacobi, radius: 0.475}
time: {end: 2^-3, step: 2^-5}
checks:
  - momentum
  - agreement
  - neighbors: {start_only: true}
