format: 1
summary: euler against bdf2, on a chain of rods
model: xpbd
dimension: 2
particles: {scene: chain, count: 5, offset: [0.6, -0.8]}
parameters: {gravity: [0, -10]}
time: {end: 1, step: 2^-7}
vary:
  parameters.integrator: [euler, bdf2]
checks:
  - convergence: {from: 2^-7, to: 2^-11, every: 1/16}
  - energy
