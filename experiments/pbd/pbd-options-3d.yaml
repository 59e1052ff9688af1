# A solver may decline any choice but the defaults, so each number is tried with those too. Each must also have no
# effect where it does not belong.
format: 1
summary: every number of pbd away from its default, between walls, with each plain sweep
quick: true
model: pbd
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: xy}
particles: {scene: traffic, count: 13, drive: 3, speed: 1, fixed: 2}
parameters: {sweeps: 3, relaxation: 0.7, radius: 0.55, force: [0.4, -1, 0.8], attraction: 0.3, center: [0.5, 2, 1]}
vary:
  parameters.sweep: [lexicographic, jacobi]
time: {end: 1/2, step: 2^-5}
checks:
  - agreement
