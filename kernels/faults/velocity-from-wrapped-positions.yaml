summary: the velocity is a difference of wrapped positions
models: [pbf]
suggests: wrapped positions
breaks: [translation]
edits:
  - file: pbf/stages.cl
    find: 'wrapped_velocity(s, i, v.xyz, unwrapped, x.xyz);'
    replace: 'v.xyz + (x.xyz - unwrapped) * s->tick.per_h;'
