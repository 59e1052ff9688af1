# The oracle's chain is rigid.
format: 1
summary: the classic form converges to the rigid motion, whatever its stiffness
model: xpbd
dimension: 2
particles: {scene: chain, count: 5, offset: [0.6, -0.8]}
parameters: {form: classic, gravity: [0, -10]}
time: {end: 1, step: 2^-8}
vary:
  parameters.stiffness: [0.01, 0.1, 1]
checks:
  - convergence: {from: 2^-8, to: 2^-14, every: 1/16}
