summary: a neighbor list holds 12 particles at most
models: [pbf]
edits:
  - file: pbf.cl
    find: 'const uint length = filled;'
    replace: 'const uint length = min(filled, 12U);'
