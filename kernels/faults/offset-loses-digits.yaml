summary: the offset of the sliding images is rounded before the whole sides are taken off
models: [pbd]
experiment: sheared-pbd
breaks: [lattice]
edits:
  - file: math/box.cl
    find: 'box->tilt.x = offset.x;'
    replace: 'box->tilt.x = remainder((real)whole_sides(slide) * box->period.x + offset.x, box->period.x);'
