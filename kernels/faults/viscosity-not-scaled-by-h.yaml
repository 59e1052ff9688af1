summary: the compliant form takes the XSPH coefficient as it stands
models: [pbf]
suggests: viscosity
edits:
  - file: pbf.cl
    find: 'rules->textbook ? rules->viscosity : rules->viscosity * s->tick.h'
    replace: 'rules->viscosity'
