# The radii pass above and below the given ones. Two particles are fixed, and the ids have gaps and no order.
# In the last variant nothing moves until the discs have grown into each other, so no motion renews a neighbor list.
format: 1
summary: particles swell and shrink, across the seams and against walls
quick: true
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles:
  list:
    - {id: 14, x: 2.7, y: 4.2, fx: 2, fy: 1.5, radius: 0.42, mass: 1}
    - {id: 3, x: -1.1, y: 1.0, fx: -2, fy: -1.5, radius: 0.3, mass: 2}
    - {id: 9, x: 2.6, y: 1.1, fx: 1.5, fy: -2, radius: 0.36, mass: 0.6}
    - {id: 0, x: -0.9, y: 4.1, fx: -2.5, fy: 1, radius: 0.45, mass: 1.4}
    - {id: 21, x: 2.1, y: 3.5, fx: 1, fy: 0, radius: 0.33, mass: 3, fixed: true}
    - {id: 6, x: -0.3, y: 1.5, fx: 0, fy: 0, radius: 0.4, mass: 0.7, fixed: true}
parameters:
  constants: {swell: 0.2, wave: 0.4}
  growth: radius*(1 + swell*sin(3*t)^2/mass + wave*sin(id + 5*t))
vary:
  - {parameters.sweep: lexicographic}
  - dimension: 3
    box: {size: [4.3, 3.7, 2.9], origin: [-1.3, 0.7, 0]}
    particles:
      list:
        - {id: 14, x: 2.7, y: 4.2, z: 2.2, fx: 2, fy: 1.5, fz: 1, radius: 0.42, mass: 1}
        - {id: 3, x: -1.1, y: 1.0, z: 0.3, fx: -2, fy: -1.5, fz: -1, radius: 0.3, mass: 2}
        - {id: 9, x: 2.6, y: 1.1, z: 2.5, fx: 1.5, fy: -2, fz: 1, radius: 0.36, mass: 0.6}
        - {id: 0, x: -0.9, y: 4.1, z: 0.2, fx: -2.5, fy: 1, fz: -0.5, radius: 0.45, mass: 1.4}
        - {id: 21, x: 2.1, y: 3.5, z: 2.6, fx: 1, fy: 0, fz: 0, radius: 0.33, mass: 3, fixed: true}
        - {id: 6, x: -0.3, y: 1.5, z: 0.1, fx: 0, fy: 0, fz: 0, radius: 0.4, mass: 0.7, fixed: true}
  - parameters.sweep: jacobi
    parameters.radius: 0.3
    parameters.constants: {swell: 0.7, wave: 0}
    box: {size: [2.85, 1.9], periodic: x}
    particles: {scene: lattice, spacing: 0.95, jitter: 0.03}
time: {start: 1, end: 1.75, step: 2^-5}
checks:
  - agreement
  - containment
