# A tilt beyond half a side, and in 3D all three tilts.
format: 1
summary: grains rub past each other through the seams of tilted boxes
quick: true
model: xpbd
dimension: 2
box: {size: [6.3, 4.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 25, speed: 3, radius: 0.45, spread: 0.3}
parameters: {friction: 0.4, iterations: 2}
vary:
  - {box.tilt: [-5.2]}
  - {dimension: 3, box: {size: [4.3, 3.7, 3.1], origin: [-1.3, 0.7, -0.4], tilt: [1.7, -2.6, 1.4]}}
time: {end: 3/4, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation: {steps: 12}
  - lattice: {steps: 12}
  - containment
