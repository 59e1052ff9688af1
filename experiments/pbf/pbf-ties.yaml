format: 1
summary: "exact ties: coincident particles, a lone one, a wrap onto the face"
quick: true
model: pbf
dimension: 2
box: {size: [8, 8]}
particles:
  list:
    - {x: 4, y: 4}
    - {x: 4, y: 4}
    - {x: 4.5, y: 4.25, vx: -0.25}
    - {x: 0, y: 6.5, vx: -1e-17}
    - {x: 6.5, y: 0, vy: -1e-8}
    - {id: 100, x: 1.5, y: 1.5, vx: 40.5}
parameters: {kernel: poly6-spiky, support: 1.25, volume: 1, compliance: 1, viscosity: 0.5, vorticity: 0.5}
time: {end: 1.5, step: 0.5}
checks:
  - agreement
  - containment
