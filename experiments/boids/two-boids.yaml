format: 1
summary: two Cucker-Smale boids part on a line, against their invariant
quick: true
model: boids
dimension: 2
particles:
  list:
    - {x: 0, y: 0, vx: -0.25}
    - {x: 0.25, y: 0, vx: 0.25}
parameters: {rules: cucker-smale, coupling: 1, range: 1}
time: {end: 2, step: 2^-6}
checks:
  - convergence: {oracle: two-body, from: 2^-6, to: 2^-12, order: 1, velocity: true}
  - momentum
  - agreement
