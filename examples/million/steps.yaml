format: 1
summary: the fluid of million.yaml for the faults beside it, with a drift that soon reaches the seams
model: pbf
box: {size: [100, 100, 100]}
particles: {scene: lattice, jitter: 0.1, flow: taylor-green, drift: [8, 8, 8]}
parameters: {support: 2, compliance: 0.04, viscosity: 0.5, iterations: 4}
time: {end: 0.09375, step: 2^-6}
checks: [agreement]
