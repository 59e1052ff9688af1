model: pbd
particles: {list: [{x: 1, y: 0}, {x: 3, y: 0}]}
parameters: {attraction: 1, diffusion: 0.1, constants: {c: 2}}
time: {end: 3, step: 0.1}
seeds: 2
checks:
  - observable: {formula: c*x^2, reduce: rms, exact: exp(-t), after: 1, every: 0.5, steps: [0.1, 1/30, 2e-2, 0.01]}
  - convergence: {from: 0.3, to: 0.03}
  - overlap: {from: 1e-1, to: 1e-3}
