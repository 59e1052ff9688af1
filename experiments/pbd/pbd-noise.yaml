# A fixed particle must stay. The ids have gaps and no order, the step is no power of two,
# and the clock passes from one octave of the path to the next.
format: 1
summary: unequal particles diffuse through the seams
quick: true
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles:
  list:
    - {id: 12, x: 0.1, y: 1.6, mass: 3, fixed: true}
    - {id: 2, x: 2.3, y: 4.3, fx: 2, fy: 1.5}
    - {id: 3, x: -0.7, y: 1.3, fx: -0.5, fy: 1, mass: 2}
    - {id: 7, x: 2.4, y: 1.5, fx: 2.5, fy: -2}
    - {id: 4294967298, x: -1.2, y: 4.2, fx: -3, fy: 0.5, mass: 0.5}
parameters: {radius: 0.4, diffusion: 0.2}
vary:
  - {parameters.seed: 4000000007}
  - {dimension: 3, box: {size: [3.1, 2.3, 2.7]}, particles: {scene: traffic, count: 7, drive: 3, radius: 0.45, spread: 0.3, fixed: 1}}
time: {start: 1.7, end: 2.3, step: 0.03}
checks:
  - agreement
  - restart
