summary: a particle gets the noise of its place in the list, and not that of its id
models: [pbd]
experiment: pbd-noise
keeps_laws: the noise has the right statistics, and only its paths are wrong
edits:
  - file: pbd/forces.cl
    find: 'vload3(0, s->force_states[id].path)'
    replace: '(uint3)(id, 0, s->force_states[id].path[2])'
