format: 1
summary: unequal discs crowd through a seam, in a shuffled order
quick: true
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: y}
particles: {scene: traffic, count: 17, drive: 3, radius: 0.55, spread: 0.4}
parameters: {sweep: shuffled, seed: 7}
time: {end: 2, step: 2^-5}
checks:
  - momentum
  - agreement
  - translation: {steps: 32}
  - containment
