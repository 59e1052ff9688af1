format: 1
summary: 1200 discs settle on a floor between periodic side walls
model: pbd
dimension: 2
box: {size: [40, 48], periodic: x}
particles: {scene: traffic, count: 1201, drive: 1, radius: 0.5, spread: 0.4}
parameters: {sweep: shuffled, sweeps: 2, force: [0.5, -3]}
time: {end: 12, step: 2^-5}
checks:
  - momentum
  - agreement
  - neighbors
  - translation: {steps: 64}
  - containment
