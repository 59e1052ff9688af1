# The curl sums relative velocities too. It has an experiment of its own, since confinement does not keep momentum.
format: 1
summary: vorticity confinement acts across a sliding seam
quick: true
model: pbf
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 21, speed: 3}
parameters: {support: 1.1, compliance: 0.05, vorticity: 0.3}
vary:
  - {box.shear: -0.9}
  - {dimension: 3, box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], shear: 1.1}}
time: {end: 1/2, step: 2^-4}
checks:
  - agreement
  - translation: {steps: 8}
