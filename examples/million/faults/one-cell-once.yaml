summary: at step 3 alone, a position in one unit cube of the bulk is rounded to 2^-10
models: [pbf]
experiment: examples/million/steps.yaml
edits:
  - file: engine/seams_and_walls.cl
    find: 's->x[i] = (real4)(wrapped, 0);'
    replace: |
      const real3 cube = floor((real3)(REAL(0.615), REAL(0.375), REAL(0.805)) * s->space.box.period.xyz);
      const bool is_coarse = s->tick.step == 3 && all(floor(wrapped) == cube);
      s->x[i] = (real4)(is_coarse ? rint(1024 * wrapped) / 1024 : wrapped, 0);
