# A tilt beyond half a side, and in 3D all three tilts.
format: 1
summary: a fluid flows through the seams of tilted boxes
quick: true
model: pbf
dimension: 2
box: {size: [6.3, 4.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 31, speed: 3}
parameters: {support: 1.15, compliance: 0.05, viscosity: 0.8}
vary:
  - {box.tilt: [-5.2]}
  - {dimension: 3, box: {size: [4.3, 3.7, 3.1], origin: [-1.3, 0.7, -0.4], tilt: [1.7, -2.6, 1.4]}}
time: {end: 3/8, step: 2^-5}
checks:
  - momentum
  - agreement
  - translation: {steps: 12}
  - lattice: {steps: 12}
  - containment
