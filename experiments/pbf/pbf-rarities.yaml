format: 1
summary: a compressed drop that relaxes within a step, and a lone particle over the speed limit
quick: true
model: pbf
dimension: 2
particles:
  list:
    - {x: 0, y: 0, fx: 1, mass: 2}
    - {x: 0.3, y: 0.1, vx: 3}
    - {x: 0.1, y: 0.4}
    - {x: 0.8, y: 0.6}
    - {x: 5, y: 5, vx: 4}
parameters: {support: 1, volume: 0.3, compliance: 0.001, one_sided: true, iterations: 4, max_speed: 2}
time: {end: 1/8, step: 2^-5}
checks:
  - agreement
