summary: the compliant multiplier is never added up
models: [pbf]
edits:
  - file: pbf.cl
    find: 's->sorted_v[i].w = multiplier + change;'
    replace: ''
