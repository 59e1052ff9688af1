summary: heavy and light particles diffuse alike
models: [pbd]
experiment: pbd-noise
keeps_laws: it is the noise of other masses
edits:
  - file: pbd/forces.cl
    find: 'brownian_move(rules->noise, mobility,'
    replace: 'brownian_move(rules->noise, 1,'
