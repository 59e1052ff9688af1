# A tilt beyond half a side, and in 3D all three tilts.
format: 1
summary: balls hit a sphere that lies across the corner of tilted boxes
quick: true
model: bounce
dimension: 2
box: {size: [6.3, 4.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 31, speed: 3}
parameters: {spheres: [{center: [-0.9, 0.9], radius: 1}]}
vary:
  - {box.tilt: [-5.2]}
  - {dimension: 3, box: {size: [4.3, 3.7, 3.1], origin: [-1.3, 0.7, -0.4], tilt: [1.7, -2.6, 1.4]}, parameters.spheres: [{center: [-0.6, 1.1, -0.1], radius: 0.7}]}
time: {end: 3/4, step: 2^-4}
checks:
  - agreement
  - translation: {steps: 12}
  - tiling: {steps: 6}
  - lattice: {steps: 12}
  - containment
