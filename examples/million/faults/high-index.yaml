summary: the positions of the last 16 of a million particles are rounded to 2^-10
models: [pbf]
experiment: examples/million/steps.yaml
edits:
  - file: engine/seams_and_walls.cl
    find: 's->x[i] = (real4)(wrapped, 0);'
    replace: |
      const bool is_coarse = id_of(s, i) >= 999984;
      s->x[i] = (real4)(is_coarse ? rint(1024 * wrapped) / 1024 : wrapped, 0);
