format: 1
summary: so many boids within range that a row of cells holds dozens
model: boids
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 151, speed: 2}
parameters: {rules: cucker-smale, range: 1.5, coupling: 0.1}
time: {end: 2^-2, step: 2^-4}
checks:
  - agreement
  - neighbors
