summary: a particle is entered in the cell of its unwrapped position
models: [pbd]
suggests: binning before wrapping
breaks: [translation]
edits:
  - file: pbd/stages.cl
    find: 'wrap_and_report(s, i, moved(s, i, x.xyz, s->tick.h * force));'
    replace: 'moved(s, i, x.xyz, s->tick.h * force);'
  - file: pbd/stages.cl
    find: "    if (!s->tick.queued)\n        s->x[i] = x;\n    bin("
    replace: "    s->x[i] = (real4)(wrap(s, i, x.xyz), x.w);\n    bin("
