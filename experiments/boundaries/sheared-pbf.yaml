# Shear in both directions. A late start stands for a strain of many thousand sides.
format: 1
summary: a viscous fluid flows through a sliding seam
quick: true
model: pbf
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 21, speed: 3}
parameters: {support: 1.1, compliance: 0.05, viscosity: 0.8}
vary:
  - {box.shear: -0.9, time.start: 2^16, time.end: 65536.75}
  - {dimension: 3, box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], shear: 1.1}}
time: {end: 3/4, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation: {steps: 12}
  - lattice: {steps: 12}
  - containment
