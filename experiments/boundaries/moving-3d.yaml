# The floor also moves along itself, which only friction feels. It leaves the box, and comes back in.
format: 1
summary: a piston pushes, and a floor shakes, while particles cross a seam
quick: true
model: pbd
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: xz}
particles: {scene: traffic, count: 15, speed: 3, drive: 3, radius: 0.4}
parameters:
  constants: {omega: 9}
  moving_walls:
    - {wall: upper-y, displacement: [0, "-0.8*t", 0]}
    - {wall: lower-y, displacement: ["0.3*sin(omega*t)", "-0.2*sin(omega*t)", "0.4*t"]}
vary:
  - {model: pbd}
  - {model: xpbd, parameters.friction: 0.5}
time: {end: 3/4, step: 2^-4}
checks:
  - agreement
  - translation
  - drift
  - containment
