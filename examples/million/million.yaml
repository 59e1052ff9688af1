format: 1
summary: a million fluid particles swirl and drift through a periodic box
model: pbf
box: {size: [100, 100, 100]}
particles: {scene: lattice, jitter: 0.1, flow: taylor-green, drift: [1, 1, 1]}
parameters: {support: 2, compliance: 0.04, viscosity: 0.5, iterations: 4}
time: {end: 0.5, step: 2^-6}
