summary: the density lacks the weight of the particle itself
models: [pbf]
edits:
  - file: pbf.cl
    find: 'float weights = 1.0F;'
    replace: 'float weights = 0.0F;'
