# Viscosity stays 0: with some, the flow freezes into a rigid drift that mimics convergence.
format: 1
summary: textbook PBF does not settle as h -> 0, on 8 x 8 particles
model: pbf
dimension: 2
box: {size: [8, 8]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, form: textbook, epsilon: 1}
time: {end: 1, step: 2^-6}
checks:
  - convergence: {expect: fail, from: 2^-6, to: 2^-12, every: 2^-3}
  - momentum
  - agreement
