format: 1
summary: the classic form does not converge to a soft chain
model: xpbd
dimension: 2
particles: {scene: chain, count: 5, offset: [0.6, -0.8], compliance: 0.01}
parameters: {form: classic, stiffness: 0.01, gravity: [0, -10]}
time: {end: 1, step: 2^-7}
checks:
  - convergence: {from: 2^-5, to: 2^-11, every: 1/16, expect: fail}
  - material: {expect: fail}
  - agreement
