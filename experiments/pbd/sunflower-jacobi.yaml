# The limits are about an eighth above the scheme's own constants.
# Jacobi sweeps are not yet first order at steps coarser than 2^-11.
format: 1
summary: 40 discs jam in a well, jacobi sweeps against Moreau's scheme
model: pbd
dimension: 2
particles: {scene: sunflower, count: 40}
parameters: {sweep: jacobi, attraction: 1}
time: {end: 0.5, step: 2^-9}
checks:
  - convergence: {oracle: moreau, resolution: 2^-13, from: 2^-11, to: 2^-15, every: 2^-7, order: 1, error: 72}
  - overlap: {from: 2^-11, to: 2^-15, every: 2^-7, limit: 31}
  - momentum
  - agreement
  - neighbors
  - symmetry
