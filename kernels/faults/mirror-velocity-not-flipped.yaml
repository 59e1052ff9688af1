summary: a mirror particle keeps the velocity of its source
models: [pbf]
edits:
  - file: pbf.cl
    find: 'pair.weight * (view.flip * s->sorted_v[j].xyz - v)'
    replace: 'pair.weight * (s->sorted_v[j].xyz - v)'
