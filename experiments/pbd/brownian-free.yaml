# Euler's method is exact here, so every rung must end where the path does. The clock starts late.
format: 1
summary: discs of three masses drift and diffuse freely, each along its own path
model: pbd
dimension: 2
particles:
  list:
    - {id: 4, x: 0, y: 0, fx: 1}
    - {id: 7, x: 12, y: 0, mass: 4}
    - {id: 9000000000, x: 0, y: 12, mass: 0.5, fy: 0.5}
parameters: {diffusion: 0.3, seed: 3}
time: {start: 999.7, end: 1000.98, step: 0.04}
checks:
  - convergence: {oracle: brownian, from: 0.04, to: 0.0025}
  - restart
  - agreement
