summary: the normal speed is divided by the restitution
models: [bounce]
edits:
  - file: flight.cl
    find: '-rules->restitution * rising : rising'
    replace: '-rising / rules->restitution : rising'
