format: 1
summary: fluid in a closed box whose walls add density
quick: true
model: pbf
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: none}
particles: {scene: traffic, count: 27, speed: 3, drive: 1}
parameters: {support: 1.1, volume: 0.3, walls: mirror, compliance: 0.1, viscosity: 0.8, tensile: 1, vorticity: 0.5,
  gravity: [1, -4, 0.5]}
time: {end: 1, step: 2^-5}
checks:
  - agreement
  - symmetry: {steps: 8}
  - containment
