summary: 61 discs drift through a box that is periodic along x
model: pbd
dimension: 2
box: {size: [14, 11], periodic: x}
particles: {scene: traffic, count: 61, drive: 3, radius: 0.5, spread: 0.4}
parameters: {sweep: jacobi}
time: {end: 1, step: 2^-4}
checks:
  - momentum
  - agreement
  - neighbors
