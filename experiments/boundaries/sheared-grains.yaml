# Shear in both directions. A late start stands for a strain of many thousand sides.
format: 1
summary: grains rub past each other across a sliding seam
quick: true
model: xpbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 17, speed: 3, radius: 0.42, spread: 0.3}
parameters: {friction: 0.4, iterations: 2}
vary:
  - {box.shear: -0.9, time.start: 2^16, time.end: 65536.75}
  - {dimension: 3, box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], shear: 1.1}}
time: {end: 3/4, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation: {steps: 12}
  - lattice: {steps: 12}
  - symmetry: {steps: 6}
  - containment
