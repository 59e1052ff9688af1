format: 1
summary: cases of bounces that random scenes do not reach
quick: true
model: bounce
dimension: 2
box: {size: [2, 2], periodic: none}
particles:
  list:
    # Into a corner.
    - {x: 0.01, y: 0.01, vx: -1, vy: -2}
    # Gravity turns it within the step, so it ends beyond the ceiling and already falling.
    - {x: 1, y: 2, vy: 0.375}
parameters: {gravity: [0, -4], restitution: 0}
vary:
  - {parameters.response: push-out}
  - {parameters.response: reverse, parameters.restitution: 0.5}
time: {end: 1/4, step: 1/8}
checks:
  - agreement
