format: 1
summary: a ball slides down a fixed one
model: xpbd
dimension: 3
vary:
  parameters.friction: [0, 0.25]
particles:
  list:
    - {x: 0.25, y: 0.75, z: 0.375, vx: 0.375, vz: -0.25, radius: 0.125}
    - {x: 0, y: 0, z: 0, radius: 0.75, fixed: true}
parameters:
  gravity: [0, -4, 0]
time: {end: 0.5, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/16}
