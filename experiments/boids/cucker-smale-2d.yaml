# Awkward on purpose: unequal sides that are no multiple of the range, an origin off zero,
# an odd count, and traffic both ways through every face and corner.
format: 1
summary: Cucker-Smale boids keep their momentum through every seam
quick: true
model: boids
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 21, speed: 3}
parameters: {rules: cucker-smale, range: 1.3, coupling: 0.4}
time: {end: 4, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation
  - tiling: {steps: 16}
  - symmetry: {steps: 16}
  - containment
