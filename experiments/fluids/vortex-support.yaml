format: 1
summary: a wider support unlocks a stiff fluid, but the sound and the smoothing remain
model: pbf
dimension: 2
box: {size: [24, 24]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, compliance: 0.01, viscosity: 4}
time: {end: 4, step: 2^-5}
checks:
  - vortex: {expect: fail, refine: support, levels: 3}
  - agreement
