format: 1
summary: small steps against more iterations, on a chain with a heavy end
model: xpbd
dimension: 2
particles: {scene: chain, count: 11, offset: [0.06, -0.08], end_mass: 100}
parameters: {gravity: [0, -10]}
time: {end: 0.5, step: 2^-10}
checks:
  - steps-or-sweeps: {sweeps: 64, tight: 1e-3, from: 2^-5}
