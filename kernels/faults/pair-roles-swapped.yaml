summary: the pair force on i is taken with the radius, mass and columns of j, and the reverse
models: [pbd]
experiment: pbd-pair-force
keeps_laws: it is another non-reciprocal force
edits:
  - file: pbd/forces.cl
    find: 'in.other = row_of(s, rules, id_of(s, j));'
    replace: 'in.own = row_of(s, rules, id_of(s, j));'
