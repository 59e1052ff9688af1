summary: the minimum image in a tilted box rounds each axis by itself
models: [pbd]
experiment: tilted-pbd
breaks: [translation]
edits:
  - file: math/box.cl
    find: 'rint((r.y - box_slant(box, image).y) *'
    replace: 'rint(r.y *'
  - file: math/box.cl
    find: 'rint((r.x - box_slant(box, image).x) *'
    replace: 'rint(r.x *'
