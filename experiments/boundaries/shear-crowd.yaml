format: 1
summary: discs jostle in shear, and drift through the sliding seam
model: pbd
dimension: 2
box: {size: [5, 5], shear: 0.5}
particles: {scene: lattice, spacing: 1.25, jitter: 0.09}
parameters: {force: [0, 0.5], radius: 0.5, links: [{from: 0, to: 12}]}
time: {end: 4, step: 2^-6}
checks:
  - convergence: {oracle: moreau, resolution: 2^-10, from: 2^-6, to: 2^-9, order: 1}
  - overlap: {from: 2^-6, to: 2^-9}
