# One height alone gives orders from 0.6 to 2, so the error is the mean over 64 heights.
# Its limit is about an eighth above the scheme's own error constant.
format: 1
summary: 64 balls bounce on a floor, by the settle response
model: bounce
dimension: 2
box: {size: [4, 2.5], periodic: x}
particles: {scene: row, count: 64, first: [0.03125, 1], offset: [0.0625, 1/64]}
parameters: {gravity: [0, -10], restitution: 0.7, response: settle}
time: {end: 1.5, step: 2^-6}
checks:
  - convergence: {oracle: ballistic, from: 2^-6, to: 2^-12, norm: mean, order: 1, tolerance: 0.1, error: 14}
  - agreement
  - containment
  - energy
