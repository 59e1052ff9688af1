summary: a particle gets the noise of its place in the list, and not that of its id
models: [pbd]
experiment: pbd-noise
keeps_laws: the noise has the right statistics, and only its paths are wrong
edits:
  - file: pbd/forces.cl
    find: 'vload4(0, s->force_states[id].path)'
    replace: '(uint4)(id, 0, vload2(1, s->force_states[id].path))'
