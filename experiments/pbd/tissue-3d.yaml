format: 1
summary: a field along z lifts a chain of rods and a loose sphere
model: pbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: 0, fixed: true}
    - {x: 1.1, y: 0.1, z: 0, fy: 2}
    - {x: 1.5, y: 1.1, z: 0.2, fx: -3}
    - {x: 0.8, y: 0.6, z: 0.7}
parameters:
  field: ["min(y, 0.5)", -z, "max(x, 0.9)"]
  adhesion: 0.5
  links: [{from: 1, to: 2}, {from: 0, to: 1}]
time: {end: 1/2, step: 2^-4}
checks:
  - agreement
