format: 1
summary: unequal grains rub past each other through the seams
quick: true
model: xpbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: scatter, count: 11, spacing: 0.9, jitter: 0.04, speed: 3, large: 0.5, radius: 0.41, radius_ratio: 1.3, mass_ratio: 4}
parameters: {friction: 0.4, iterations: 2}
time: {end: 3/4, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation
  - tiling: {steps: 8}
  - symmetry: {steps: 8}
  - continuity: {steps: 4}
  - restart
