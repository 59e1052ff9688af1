summary: a particle is entered in the cell of its unwrapped position
models: [pbd]
suggests: binning before wrapping
edits:
  - file: pbd.cl
    find: "x.xyz = wrap(s, i, x.xyz + s->tick.h * force);\n        s->x[i] = x;"
    replace: "x.xyz += s->tick.h * force;\n        s->x[i] = (float4)(wrap(s, i, x.xyz), x.w);"
