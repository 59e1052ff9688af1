format: 1
summary: a ball slides within a hollow sphere
model: xpbd
dimension: 3
vary:
  parameters.friction: [0, 0.25]
particles:
  list:
    - {x: 0.25, y: -0.75, z: 0.375, vx: 0.75, vz: -0.5, radius: 0.25}
parameters:
  gravity: [0, -4, 0]
  spheres: [{center: [0, 0, 0], radius: 1.125, hollow: true}]
time: {end: 0.5, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/16}
