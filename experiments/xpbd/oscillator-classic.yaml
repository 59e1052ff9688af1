# Each step removes half of the stretch, so the spring is the stiffer the shorter the step.
format: 1
summary: the classic form turns a spring into a rod as the step falls
model: xpbd
dimension: 2
particles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.25, y: 0}]}
parameters:
  form: classic
  stiffness: 0.5
  constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1/16}]
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: modes, from: 2^-7, to: 2^-10, every: 1/8, expect: fail}
  - material: {expect: fail}
  - agreement
