format: 1
summary: a stiffer fluid on the same particles locks, and stops the vortex
model: pbf
dimension: 2
box: {size: [24, 24]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, compliance: 0.16, viscosity: 4}
time: {end: 4, step: 2^-4}
checks:
  - vortex: {expect: fail, refine: compliance, levels: 4}
  - agreement
