# In the last variant nothing moves until the discs have grown into each other, so no motion renews a neighbor list.
format: 1
summary: particles swell and shrink, across the seams and against walls
quick: true
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 9, drive: 3, radius: 0.3, spread: 0.3}
parameters:
  constants: {swell: 0.7}
  growth: radius*(1 + swell*sin(3*t)^2/mass)
vary:
  - {parameters.sweep: lexicographic}
  - {dimension: 3, box: {size: [3.1, 2.9, 3.3]}}
  - parameters.sweep: jacobi
    parameters.radius: 0.3
    box: {size: [2.85, 1.9], periodic: x}
    particles: {scene: lattice, spacing: 0.95, jitter: 0.03}
time: {start: 1, end: 1.75, step: 2^-5}
checks:
  - agreement
  - containment
