# The pile is shallow: two sweeps cannot carry a deep one, which sinks into itself.
format: 1
summary: 1201 discs settle on a floor between periodic side walls
model: pbd
dimension: 2
box: {size: [120, 14], periodic: x}
particles: {scene: traffic, count: 1201, drive: 0.5, radius: 0.5, spread: 0.4}
parameters: {sweep: shuffled, sweeps: 2, force: [0.5, -2]}
time: {end: 6, step: 2^-6}
checks:
  - momentum
  - agreement
  - neighbors
  - translation: {steps: 64}
  - containment
