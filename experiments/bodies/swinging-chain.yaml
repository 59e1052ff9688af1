format: 1
summary: a chain with a heavy end swings down from the horizontal
model: xpbd
particles: {scene: chain, count: 13, offset: [0.125, 0], end_mass: 10, compliance: 1e-5, damping: 20}
parameters: {gravity: [0, -10]}
time: {end: 1.125, step: 2^-11}
checks: [convergence, agreement, symmetry, material]
