# The points are Martin and Moyce's (Phil. Trans. R. Soc. A 244, 312-324, 1952), as read off their Figure 3, and the
# limits are those of surge-compliant.
format: 1
summary: a fluid 50 times as viscous falls behind the measured front
model: pbf
dimension: 2
box: {size: [8, 3], periodic: none}
particles: {scene: lattice, spacing: 1/8, fill: [1, 2]}
parameters: {support: 0.3125, walls: mirror, one_sided: true, compliance: 0.0025, viscosity: 100, gravity: [0, -1]}
time: {end: 2.75, step: 2^-7}
checks:
  - surge:
      expect: fail
      levels: 2
      delay: 0.175
      behind: 0.05
      ahead: 0.12
      points: [
        {T: 0.849, Z: 1.245}, {T: 1.212, Z: 1.443}, {T: 1.602, Z: 1.884}, {T: 2.283, Z: 2.689}, {T: 2.950, Z: 3.728},
        {T: 3.598, Z: 4.528}, {T: 3.905, Z: 4.999}, {T: 0.832, Z: 1.217, series: 2}, {T: 1.219, Z: 1.474, series: 2},
        {T: 1.997, Z: 2.292, series: 2}, {T: 2.547, Z: 2.995, series: 2}, {T: 3.345, Z: 4.134, series: 2},
        {T: 4.034, Z: 4.944, series: 2}]
  - agreement
