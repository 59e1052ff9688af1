format: 1
summary: million.yaml with the one check that the faults beside it need
model: pbf
box: {size: [100, 100, 100]}
particles: {scene: lattice, jitter: 0.1, flow: taylor-green, drift: [1, 1, 1]}
parameters: {support: 2, compliance: 0.04, viscosity: 0.5, iterations: 4}
time: {end: 0.5, step: 2^-6}
checks: [agreement]
