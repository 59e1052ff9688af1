format: 1
summary: many iterations against Newton's method, on a stretched cloth
model: xpbd
dimension: 3
particles: {scene: cloth, side: 5, spacing: 0.25, compliance: 1e-4, stretch: 1.05, speed: 1}
parameters: {gravity: [0, -10, 0], sweep: colored}
time: {end: 2^-5, step: 2^-5}
checks:
  - implicit-step: {iterations: 1024}
