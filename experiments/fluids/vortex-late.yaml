format: 1
summary: refinement only delays the time at which the stretched lattice spoils the vortex
model: pbf
dimension: 2
box: {size: [12, 12]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, compliance: 0.16, viscosity: 2}
time: {end: 6, step: 2^-2}
checks:
  - vortex: {expect: fail, levels: 3}
  - agreement
