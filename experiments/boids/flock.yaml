# Forces jump at the range, so single halvings scatter from order 0.5 to 1.6. Only the fit is gated.
format: 1
summary: 36 boids by Reynolds' rules converge to themselves
model: boids
dimension: 2
box: {size: [4, 4]}
particles: {scene: flock}
parameters: {range: 1}
time: {end: 1, step: 2^-6}
checks:
  - convergence: {from: 2^-6, to: 2^-13, every: 2^-3, norm: rms, order: 1, tolerance: 0.2}
  - agreement
  - neighbors
  - translation
  - tiling
  - symmetry
