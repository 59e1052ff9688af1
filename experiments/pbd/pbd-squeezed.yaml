# So many partners that a short list holds those of some spheres, and not those of others.
format: 1
summary: spheres squeezed to a dozen partners each
model: pbd
dimension: 3
box: {size: [4.3, 3.7, 3.3], origin: [-1.3, 0.7, -0.4]}
particles: {scene: traffic, count: 71, drive: 3, radius: 0.55, spread: 0.1}
parameters: {sweep: jacobi}
time: {end: 2^-4, step: 2^-8}
checks:
  - momentum: {seam: false}
  - agreement
