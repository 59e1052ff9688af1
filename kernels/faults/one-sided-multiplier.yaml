summary: a correction uses the multiplier of the particle twice, and not that of its neighbor
models: [pbf]
edits:
  - file: pbf.cl
    find: '(x.w + four.seen[k].w)'
    replace: '(x.w + x.w)'
