format: 1
summary: fluid between a floor and a ceiling that add density
quick: true
model: pbf
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: x}
particles: {scene: traffic, count: 25, speed: 3, drive: 1}
parameters: {support: 1.5, walls: mirror, compliance: 0.05, viscosity: 0.8, gravity: [0, -4]}
time: {end: 1, step: 2^-5}
checks:
  - momentum
  - agreement
  - containment
