format: 1
summary: a smaller step makes textbook PBF stiffer, until it locks
model: pbf
dimension: 2
box: {size: [24, 24]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, form: textbook, epsilon: 1, viscosity: 1}
time: {end: 4, step: 2^-2}
checks:
  - vortex: {expect: fail, refine: step, levels: 5}
  - agreement
