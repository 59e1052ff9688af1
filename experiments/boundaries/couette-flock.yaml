format: 1
summary: a sheared Cucker-Smale flock drifts through the sliding seam, and keeps its linear profile
quick: true
model: boids
dimension: 2
box: {size: [8, 12], shear: 0.125}
particles: {scene: lattice, flow: couette, drift: [0, 0.75], jitter: 0.2}
parameters: {rules: cucker-smale, coupling: 0.5, range: 2.5}
time: {end: 2, step: 2^-5}
checks:
  - couette
