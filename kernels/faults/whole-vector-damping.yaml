summary: a bounce damps the whole velocity
models: [bounce]
suggests: whole velocity
edits:
  - file: flight.cl
    find: 'return (v - rising * normal) + after * normal;'
    replace: 'return rules->restitution * (v - rising * normal) + after * normal;'
