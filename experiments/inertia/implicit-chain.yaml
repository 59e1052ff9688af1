format: 1
summary: many iterations against Newton's method, on a swinging chain with a heavy end
model: xpbd
dimension: 2
particles: {scene: chain, count: 11, first: [-0.3, 0.4], offset: [0.06, -0.08], end_mass: 100}
parameters: {gravity: [0, -10]}
time: {end: 2^-5, step: 2^-5}
checks:
  - implicit-step: {iterations: 16384}
