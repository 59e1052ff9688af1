format: 1
summary: 13 discs jam in a well, against Moreau's scheme
quick: true
model: pbd
dimension: 2
particles: {scene: sunflower, count: 13}
parameters: {sweep: lexicographic, attraction: 1}
time: {end: 0.5, step: 2^-9}
checks:
  - convergence: {oracle: moreau, from: 2^-8, to: 2^-11, every: 2^-6, order: 1}
  - overlap: {from: 2^-8, to: 2^-11, every: 2^-6}
  - momentum
  - agreement
