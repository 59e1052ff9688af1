# A solver may decline any choice but the defaults, so each number is tried with those too. Each must also have no
# effect where it does not belong.
format: 1
summary: every number of pbf away from its default, between walls, with each form and kernel
quick: true
model: pbf
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: x}
particles: {scene: traffic, count: 25, speed: 3, drive: 1, spread: 0.4}
parameters: {support: 1.6, volume: 0.6, iterations: 3, compliance: 0.002, epsilon: 6, one_sided: true,
  gravity: [0.5, -4], viscosity: 0.1, tensile: 0.01, vorticity: 0.5, max_speed: 2.5}
vary:
  - {parameters.form: compliant, parameters.kernel: wendland}
  - {parameters.form: textbook, parameters.kernel: wendland}
  - {parameters.form: compliant, parameters.kernel: poly6-spiky}
time: {end: 1/2, step: 2^-5}
checks:
  - agreement
