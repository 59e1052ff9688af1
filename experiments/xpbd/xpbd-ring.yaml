# No unwrapping can bring the ring into one piece. In the tiled twin it is one ring of twice the length.
format: 1
summary: a stretched ring of springs winds round the box and slides along itself
quick: true
model: xpbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles:
  list:
    - {x: -1.1, y: 0.8, vx: 1.5, vy: -1}
    - {x: -0.3, y: 1, vx: 2, vy: 0.5, mass: 2}
    - {x: 0.6, y: 0.9, vx: 1.2, vy: -0.8, mass: 0.5}
    - {x: 1.5, y: 4.3, vx: 1.9, vy: 0.7}
    - {x: 2.5, y: 4.2, vx: 1.6, vy: -0.2, mass: 1.5}
parameters:
  constraints:
    - {kind: distance, ids: [0, 1], rest: 0.7, compliance: 0.03}
    - {kind: distance, ids: [1, 2], rest: 0.7, compliance: 0.03}
    - {kind: distance, ids: [2, 3], rest: 0.7, compliance: 0.03}
    - {kind: distance, ids: [3, 4], rest: 0.7, compliance: 0.03}
    - {kind: distance, ids: [4, 0], rest: 0.7, compliance: 0.03}
time: {end: 1/2, step: 2^-5}
checks:
  - momentum
  - agreement
  - translation
  - tiling
  - restart
