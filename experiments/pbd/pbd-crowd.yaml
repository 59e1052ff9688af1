# Large enough for several work-groups in every kernel.
format: 1
summary: 600 spheres drift through a periodic box, many cells wide
model: pbd
dimension: 3
box: {size: [13.3, 9.1, 7.7], origin: [-2, 1, 0.5]}
particles: {scene: traffic, count: 601, drive: 3, radius: 0.55, spread: 0.4}
parameters: {sweep: jacobi}
time: {end: 2^-3, step: 2^-5}
checks:
  - momentum
  - agreement
  - neighbors: {start_only: true}
