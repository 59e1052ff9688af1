# A solver may have room for only so many contacts of one particle.
format: 1
summary: nine balls slide down one fixed ball
model: xpbd
dimension: 3
particles:
  list:
    - {x: 0.25, y: 0.75, z: 0.375}
    - {x: -0.25, y: 0.75, z: 0.375}
    - {x: 0.25, y: 0.75, z: -0.375}
    - {x: -0.25, y: 0.75, z: -0.375}
    - {x: 0.375, y: 0.75, z: 0.25}
    - {x: -0.375, y: 0.75, z: 0.25}
    - {x: 0.375, y: 0.75, z: -0.25}
    - {x: -0.375, y: 0.75, z: -0.25}
    - {x: 0.75, y: 0.375, z: 0.25}
    - {x: 0, y: 0, z: 0, radius: 0.8125, fixed: true}
parameters:
  gravity: [0, -4, 0]
  radius: 0.0625
time: {end: 0.25, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-8, every: 1/32}
