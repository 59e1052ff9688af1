# A solver may decline any choice but the defaults, so each number is tried with those too. Each must also have no
# effect where it does not belong.
format: 1
summary: every number of xpbd away from its default, as a body and two grains slide into a corner
quick: true
model: xpbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: none}
particles:
  list:
    - {x: -0.9, y: 1, vx: -2, vy: -1}
    - {x: -0.2, y: 1.1, vx: -1.5, vy: -1.8, mass: 2}
    - {x: -0.6, y: 1.7, vx: -2.5, vy: -1, mass: 0.5, radius: 0.3}
    - {x: 0.1, y: 1.9, vx: -1, vy: -2.2}
    - {x: 0.5, y: 0.95, vx: -4, mass: 1.5}
    - {x: 2.5, y: 4, vx: 2, vy: 3, radius: 0.15}
parameters:
  iterations: 3
  relaxation: 0.35
  stiffness: 0.6
  gravity: [-1.5, -6]
  radius: 0.25
  friction: 0.4
  constraints:
    - {kind: distance, ids: [0, 1], compliance: 0.01, damping: 2}
    - {kind: distance, ids: [1, 2]}
    - {kind: distance, ids: [2, 3], compliance: 0.02}
    - {kind: volume, ids: [0, 1, 2], compliance: 0.005}
    - {kind: bend, ids: [0, 2, 3], compliance: 0.2, damping: 0.1}
vary:
  - {parameters.form: compliant}
  - {parameters.form: classic, parameters.sweep: colored}
  - {parameters.form: classic, parameters.sweep: jacobi}
time: {end: 1/2, step: 2^-5}
checks:
  - agreement
  - containment
