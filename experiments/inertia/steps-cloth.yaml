format: 1
summary: small steps against more iterations, on a cloth that swings from two corners
model: xpbd
dimension: 3
particles: {scene: cloth, side: 6, spacing: 0.2, compliance: 1e-5}
parameters: {gravity: [0, -10, 0], sweep: colored}
time: {end: 0.5, step: 2^-10}
checks:
  - steps-or-sweeps: {sweeps: 64, tight: 1e-3, from: 2^-5}
