# A solver that resets its multipliers in each iteration makes this spring four times as stiff with four of them.
format: 1
summary: a mass on a spring, with one iteration and with four
model: xpbd
dimension: 3
particles: {list: [{x: 0, y: 0, z: 0, fixed: true}, {x: 1.25, y: 0, z: 0}]}
parameters:
  constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1/16}]
vary:
  parameters.iterations: [1, 4]
time: {end: 2, step: 2^-6}
checks:
  - convergence: {from: 2^-6, to: 2^-9, every: 1/8}
  - material: {variations: false}
