format: 1
summary: cases of xpbd that random scenes do not reach
quick: true
model: xpbd
dimension: 2
box: {size: [12, 12], periodic: x}
particles:
  list:
    # A distance between two points at one place, which has no gradient.
    - {x: 1, y: 10}
    - {x: 1, y: 10}
    # A distance between two fixed particles that is not met.
    - {x: 4, y: 10, fixed: true}
    - {x: 5, y: 10, fixed: true}
    # A joint that is folded past a half turn, so that its error must be brought into [-pi, pi].
    - {x: 7, y: 10}
    - {x: 8, y: 10}
    - {x: 7, y: 9.75}
    # A triangle that is inside out.
    - {x: 1, y: 6}
    - {x: 2, y: 6}
    - {x: 1.5, y: 5.75}
    # A grain between two that hit it, so that each contact resolves only a share of its overlap.
    - {x: 5, y: 6, vx: 2, radius: 0.5}
    - {x: 6.0625, y: 6.125, radius: 0.5, mass: 0.25}
    - {x: 7.125, y: 6, vx: -3, vy: 1, radius: 0.5}
    # On the floor, one grain sticks and one slips.
    - {x: 2, y: 0.5, vx: 0.0625, fy: -4, radius: 0.5}
    - {x: 5, y: 0.5, vx: 2, fy: -4, radius: 0.5}
    # A point hits a grain.
    - {x: 9, y: 3, vx: 2, vy: 0.5}
    - {x: 9.625, y: 3, radius: 0.5}
    # A joint whose ends are over half the box apart, so that each edge needs its own minimum image.
    - {x: 2, y: 8}
    - {x: 6, y: 8.5}
    - {x: 10, y: 8}
parameters:
  iterations: 2
  friction: 0.5
  constraints:
    - {kind: distance, ids: [0, 1], rest: 1}
    - {kind: distance, ids: [2, 3], rest: 2}
    - {kind: bend, ids: [4, 5, 6], rest: 3, compliance: 0.25}
    - {kind: volume, ids: [7, 8, 9], rest: 0.25, compliance: 0.0625}
    - {kind: bend, ids: [17, 18, 19], rest: 0, compliance: 0.0078125}
vary:
  parameters.sweep: [listed, jacobi]
time: {end: 3/8, step: 1/8}
checks:
  - agreement
