summary: A row of touching cells grows away from a wall, against the closed form.
model: pbd
box: {size: [7, 4], periodic: none}
particles:
  list:
    - {x: 0.5, y: 2}
    - {x: 1.5, y: 2}
    - {x: 2.5, y: 2}
    - {x: 3.5, y: 2}
parameters:
  growth: radius * sqrt(1 + t)
  exact: ["x0 * sqrt(1 + t)", y0]
time: {end: 1, step: 1/64}
checks: [convergence, overlap, containment, agreement]
