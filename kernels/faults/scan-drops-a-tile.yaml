summary: the prefix sum forgets the tiles before the last one
models: [pbd]
edits:
  - file: search.cl
    find: 'sum += tile_totals[tile];'
    replace: 'sum += tile + 1 == get_group_id(0) ? tile_totals[tile] : 0;'
