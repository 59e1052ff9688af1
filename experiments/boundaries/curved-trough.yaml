# The planes meet at under 90 degrees, so one can push a particle into the other.
format: 1
summary: particles slide along a trough of two planes, which take no momentum along it
quick: true
model: pbd
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: x, open: yz}
particles: {scene: traffic, count: 17, speed: 3, drive: 3, radius: 0.4}
parameters: {planes: [{point: [0, 0.6, 0.9], normal: [0, 1, 1.5]}, {point: [0, 0.6, 0.9], normal: [0, 1, -1.3]}]}
vary:
  - {parameters.force: [0.5, -4, 0]}
  - {model: pbf, parameters.support: 1.1, parameters.compliance: 0.05, parameters.gravity: [0.5, -9, 0]}
time: {end: 1/2, step: 2^-4}
checks:
  - momentum
  - agreement
  - neighbors
  - containment
