# Enough small discs, and large enough a ratio, for a search to give each size its own cells.
format: 1
summary: small discs crowd around two much larger ones, which lie across the seams
quick: true
model: pbd
dimension: 2
box: {size: [31.3, 29.1], origin: [-1.3, 0.7]}
particles: {scene: mixture, count: 150, large: 2, ratio: 11, falloff: 2, center: [-0.9, 0.4], jitter: 0.1, drive: 3}
parameters: {sweep: jacobi}
vary:
  - {parameters.sweep: jacobi}
  - {parameters.sweep: lexicographic}
time: {end: 0.25, step: 2^-5}
checks:
  - momentum
  - agreement
  - translation: {steps: 4}
