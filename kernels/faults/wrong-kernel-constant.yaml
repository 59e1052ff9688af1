summary: the 3D constant of the Wendland kernel is used in 2D
models: [pbf]
edits:
  - file: pbf_pairs.cl
    find: 's->space.dimension == 2 ? 7.0F : 21.0F / 2.0F'
    replace: '21.0F / 2.0F'
