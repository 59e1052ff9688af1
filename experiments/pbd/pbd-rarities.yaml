format: 1
summary: cases of pbd that random scenes do not reach
quick: true
model: pbd
dimension: 2
box: {size: [12, 12], periodic: x}
particles:
  list:
    # A stack on the floor, which each sweep pushes into it. The initial velocity is no part of the state.
    - {x: 1, y: 0.5, vx: 2}
    - {x: 1.1, y: 1.2, fy: -1}
    - {x: 0.9, y: 1.9, fy: -1}
    # Two fixed discs overlap.
    - {x: 4, y: 10, fixed: true}
    - {x: 4.5, y: 10, fixed: true}
    # A coincident pair, and one that is only nearly so.
    - {x: 4, y: 7}
    - {x: 4, y: 7}
    - {x: 9, y: 7}
    - {x: 9, y: 7.0000005}
    # The second is pushed almost a diameter within one sweep, onto the third.
    - {x: 6, y: 3, fixed: true}
    - {x: 6.1, y: 3}
    - {x: 7.9, y: 3.1}
parameters: {sweeps: 3}
vary:
  parameters.sweep: [lexicographic, jacobi]
time: {end: 3/8, step: 1/8}
checks:
  - agreement
