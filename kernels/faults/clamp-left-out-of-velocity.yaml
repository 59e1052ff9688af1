summary: the velocity does not learn of the wall clamp
models: [pbf]
suggests: left out of the velocity
edits:
  - file: pbf.cl
    find: 'v->xyz += (correction + (x->xyz - moved)) * s->tick.per_h;'
    replace: 'v->xyz += correction * s->tick.per_h;'
