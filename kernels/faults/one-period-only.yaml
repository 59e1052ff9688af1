summary: wrapping handles one period at most
models: [pbd]
edits:
  - file: space.cl
    find: 'float inside = fmod(x, period);'
    replace: 'float inside = x >= period ? x - period : x;'
