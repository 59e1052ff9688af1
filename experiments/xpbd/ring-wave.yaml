# Particle i starts at i + 0.25 - 0.4 cos(2 pi i/8). That is the first mode, of frequency 2 sqrt(16) sin(pi/8).
# It takes particle 0 through the seam and back.
format: 1
summary: a standing wave on a ring of springs through a seam
model: xpbd
dimension: 2
box: {size: [8, 4]}
particles:
  list:
    - {x: 7.85, y: 0.5}
    - {x: 0.967157287525381, y: 0.5}
    - {x: 2.25, y: 0.5}
    - {x: 3.53284271247462, y: 0.5}
    - {x: 4.65, y: 0.5}
    - {x: 5.53284271247462, y: 0.5}
    - {x: 6.25, y: 0.5}
    - {x: 6.96715728752538, y: 0.5}
parameters:
  constraints:
    - {kind: distance, ids: [0, 1], rest: 1, compliance: 1/16}
    - {kind: distance, ids: [1, 2], rest: 1, compliance: 1/16}
    - {kind: distance, ids: [2, 3], rest: 1, compliance: 1/16}
    - {kind: distance, ids: [3, 4], rest: 1, compliance: 1/16}
    - {kind: distance, ids: [4, 5], rest: 1, compliance: 1/16}
    - {kind: distance, ids: [5, 6], rest: 1, compliance: 1/16}
    - {kind: distance, ids: [6, 7], rest: 1, compliance: 1/16}
    - {kind: distance, ids: [7, 0], rest: 1, compliance: 1/16}
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: modes, from: 2^-7, to: 2^-10, every: 1/8, order: 1, error: 4.15}
  - energy
