summary: wrapping puts a particle on the opposite face and drops its overshoot
models: [pbd]
suggests: overshoot
edits:
  - file: space.cl
    find: 'float inside = fmod(x, period);'
    replace: 'float inside = x < 0.0F ? nextafter(period, 0.0F) : 0.0F;'
