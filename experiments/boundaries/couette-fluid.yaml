format: 1
summary: a sheared fluid drifts through the sliding seam, and keeps its linear profile
quick: true
model: pbf
dimension: 2
box: {size: [8, 12], shear: 0.125}
particles: {scene: lattice, flow: couette, drift: [0, 0.75], jitter: 0.05}
parameters: {support: 2.5, compliance: 0.04, viscosity: 4}
time: {end: 2, step: 2^-5}
checks:
  - couette
