format: 1
summary: "exact ties: coincident boids, one at rest, a wrap onto the face"
quick: true
model: boids
dimension: 2
box: {size: [8, 8]}
particles:
  list:
    - {x: 4, y: 4, vx: 0.5}
    - {x: 4, y: 4, vy: 0.5}
    - {x: 4.5, y: 4.25, vx: -0.25}
    - {x: 1, y: 1}
    - {x: 0, y: 6.5, vx: -1e-17}
    - {x: 6.5, y: 0, vy: -1e-8}
    - {id: 100, x: 7.75, y: 2, vx: 0.5}
parameters: {min_speed: 0}
time: {end: 1.5, step: 0.5}
checks:
  - agreement
  - containment
