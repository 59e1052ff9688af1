# It needs nothing but undamped distance constraints in free space, so any solver can take it.
format: 1
summary: a branched chain of unequal masses spins freely
quick: true
model: xpbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: 0, vx: 0.3, vy: -1, vz: 0.2, mass: 4}
    - {x: 0.9, y: 0.2, z: -0.1, vx: -0.1, vy: 1, vz: 0.6}
    - {x: 1.4, y: 0.9, z: 0.4, vx: -1, vy: 1.8, vz: 0.4, mass: 0.5}
    - {x: 1.2, y: -0.6, z: 0.3, vx: 1.1, vy: 1.2, vz: 0.1, mass: 2}
parameters:
  iterations: 4
  constraints:
    - {kind: distance, ids: [0, 1], compliance: 0.01}
    - {kind: distance, ids: [2, 1], compliance: 0.03}
    - {kind: distance, ids: [1, 3], compliance: 0.02}
time: {end: 1/2, step: 2^-5}
checks:
  - momentum
  - agreement
  - mirror
  - rotation
  - drift
  - relabeling
  - continuity: {steps: 2}
  - repeat: {steps: 8}
  - restart
