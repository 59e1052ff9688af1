# The limits are about an eighth above the scheme's own constants.
format: 1
summary: 40 discs jam in a well, shuffled sweeps against Moreau's scheme
model: pbd
dimension: 2
particles: {scene: sunflower, count: 40}
parameters: {sweep: shuffled, attraction: 1}
time: {end: 0.5, step: 2^-9}
checks:
  - convergence: {oracle: moreau, resolution: 2^-13, from: 2^-9, to: 2^-15, every: 2^-7, order: 1, error: 21}
  - overlap: {from: 2^-9, to: 2^-15, every: 2^-7, limit: 17}
  - momentum
  - agreement
  - neighbors
  - symmetry
