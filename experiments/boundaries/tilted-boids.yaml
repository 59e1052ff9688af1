# A tilt beyond half a side, and in 3D all three tilts.
format: 1
summary: a flock flies through the seams of tilted boxes
quick: true
model: boids
dimension: 2
box: {size: [6.3, 4.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 25, speed: 2}
parameters: {range: 1.15, speed: 2}
vary:
  - {box.tilt: [-5.2]}
  - {dimension: 3, box: {size: [4.3, 3.7, 3.1], origin: [-1.3, 0.7, -0.4], tilt: [1.7, -2.6, 1.4]}}
time: {end: 3/4, step: 2^-4}
checks:
  - agreement
  - translation: {steps: 12}
  - lattice: {steps: 12}
  - containment
