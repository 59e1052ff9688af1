format: 1
summary: cases of boids that random scenes do not reach
quick: true
model: boids
dimension: 2
box: {size: [8, 8], periodic: x}
particles:
  list:
    # Alone and at rest; alone and too slow.
    - {x: 1, y: 4}
    - {x: 6.5, y: 2, vy: 1e-8}
    # Cucker-Smale has no speed limit, so the first laps the box twice in a step. The second has a heading, however slow.
    - {x: 4, y: 6, vx: 150, mass: 2}
    - {x: 4.3, y: 6.2, vy: 1e-8}
parameters: {speed: 2}
vary:
  parameters.rules: [reynolds, cucker-smale]
time: {end: 1/4, step: 1/8}
checks:
  - agreement
