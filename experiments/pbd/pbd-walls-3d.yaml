format: 1
summary: unequal spheres, two of them fixed, in a closed box
quick: true
model: pbd
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: none}
particles: {scene: traffic, count: 13, drive: 3, radius: 0.55, spread: 0.4, fixed: 2}
parameters: {sweep: lexicographic, force: [0.4, -1, 0.3], attraction: 0.3, center: [0.5, 2, 1]}
time: {end: 2, step: 2^-5}
checks:
  - agreement
  - neighbors
  - containment
