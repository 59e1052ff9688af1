summary: a step that ends in no frame goes on from the velocity before viscosity
models: [pbf]
keeps_laws: >-
  Laws are judged on runs with a frame at every step, and those are right. Other runs are those of a fluid without
  viscosity, which converge. Only `agreement` compares the two kinds.
edits:
  - file: pbf/stages.cl
    find: '    slide_images(s, ++s->tick.step);'
    replace: "    slide_images(s, ++s->tick.step);\n    s->v[i] = s->sorted_v[i];"
