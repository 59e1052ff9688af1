summary: One cell is drawn to another, which flees. The force is not reciprocal, so the pair drives itself along.
model: pbd
particles:
  list:
    - {x: 0, y: 0, type: 0}
    - {x: 3, y: 0, type: 1}
parameters:
  pair_force: type_i * 0.5 - type_j * (r - 1.5)
  pair_range: 4
  # r' = 0.5 - (r - 1.5) and r(0) = 3, and the second cell moves at 0.5.
  exact: ["x0 + 0.5*t + (1 - type) * (1 - exp(-t))", y0]
time: {end: 2, step: 1/32}
checks: [convergence, agreement]
