summary: a list keeps only 16 bits of each item, so a neighbor that is far away in memory is lost
models: [pbf]
breaks: [momentum]
edits:
  - file: pbf/pairs.cl
    find: 'j += unpacked_halves(four->lower[s->space.count]) << 16;'
    replace: 'j = select(j, (uint4)(i), unpacked_halves(four->lower[s->space.count]) != 0);'
