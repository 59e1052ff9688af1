format: 1
summary: growth that reads no column, in sheared and tilted boxes and against walls and obstacles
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
  - {box: {size: [4.3, 3.7], origin: [-1.3, 0.7], shear: 0.15}}
  - {box: {size: [4.3, 3.7], origin: [-1.3, 0.7], tilt: [0.6]}}
  - dimension: 3
    box: {size: [3.1, 2.9, 3.3], shear: 0.6}
    particles: {scene: traffic, count: 9, drive: 3, radius: 0.45, spread: 0.3, fixed: 2}
  - dimension: 3
    box: {size: [3.3, 3.1, 3.3], tilt: [0.7, -0.5, 0.4]}
    particles: {scene: traffic, count: 9, drive: 3, radius: 0.45, spread: 0.3, fixed: 2}
  - {parameters.sweeps: 3, box: {size: [5.1, 4.5], origin: [-1.7, 0.4], periodic: none}}
  - {parameters.planes: [{point: [0, 1], normal: [0, 1]}], box: none}
  - {parameters.spheres: [{center: [-1.2, 0.2], radius: 0.5}]}
time: {start: 1, end: 1.5, step: 2^-5}
checks:
  - agreement
