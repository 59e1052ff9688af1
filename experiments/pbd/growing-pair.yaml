summary: Two growing cells of unequal types and masses pull each other across a seam, against the closed form.
quick: true
model: pbd
box: {size: [6, 6], periodic: xy}
particles:
  list:
    - {x: 5.9, y: 5.5, radius: 0.4, mass: 1, type: 1}
    - {x: 1.1, y: 1.1, radius: 0.6, mass: 3, type: 2}
parameters:
  pair_force: 0.75 * type_i * type_j * (ri + rj + 0.5 - r)
  pair_range: 2.5
  growth: radius * (1 + 0.2*t)
  # r' = 2 (1.5 + 0.2 t - r) and r(0) = 2. The center of mass stays, so the light cell makes 3/4 of the way.
  exact:
    - x0 + 0.6 * (type - 1.75) * (0.2*t + 0.6*exp(-2*t) - 0.6)
    - y0 + 0.8 * (type - 1.75) * (0.2*t + 0.6*exp(-2*t) - 0.6)
time: {end: 1, step: 1/32}
checks: [convergence, momentum, agreement]
