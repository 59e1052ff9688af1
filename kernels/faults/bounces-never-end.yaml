summary: the exact response never lets a ball come to rest
models: [bounce]
edits:
  - file: impacts.cl
    find: 'fabs(rising) <= pressure * patience'
    replace: 'false'
