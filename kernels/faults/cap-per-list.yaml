summary: a neighbor list holds 12 particles at most
models: [pbf]
breaks: [momentum]
edits:
  - file: pbf/list.cl
    find: 'const uint length = list.found;'
    replace: 'const uint length = min(list.found, 12U);'
