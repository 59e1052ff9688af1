summary: a particle that leaves through the upper z face loses its overshoot
models: [pbf]
experiment: examples/million/steps.yaml
edits:
  - file: engine/seams_and_walls.cl
    find: 'return wrapped.x;'
    replace: 'return axis == 2 && wrapped.periods > 0 ? 0 : wrapped.x;'
