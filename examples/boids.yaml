summary: 5,000 boids gather into flocks
model: boids
box: {size: [100, 50]}
particles: {scene: lattice, jitter: 0.4, flow: random}
parameters: {range: 1.5, speed: 3}
time: {end: 10, step: 2^-5}
