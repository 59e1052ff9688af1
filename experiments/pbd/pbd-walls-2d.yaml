format: 1
summary: unequal discs, two of them fixed, between a floor and a ceiling
quick: true
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: x}
particles: {scene: traffic, count: 15, drive: 3, radius: 0.55, spread: 0.4, fixed: 2}
parameters: {sweep: jacobi, sweeps: 2, force: [0.4, -1], attraction: 0.3, center: [0.5, 2]}
time: {end: 2, step: 2^-5}
checks:
  - agreement
  - neighbors
  - symmetry: {steps: 16}
  - containment
