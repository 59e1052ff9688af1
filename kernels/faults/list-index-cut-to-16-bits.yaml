summary: a list always holds 16-bit offsets, so a neighbor that is far away in memory is lost
models: [pbf]
breaks: [momentum]
edits:
  - file: pbf/pairs.cl
    find: 'j = (uint4)(view->ahead, view->slot[TO_SECOND_SLOT]);'
    replace: |-
      {
          j = (uint4)(view->ahead, view->slot[TO_SECOND_SLOT]);
          j = select(j, (uint4)(i), j - list_origin(s, i) > 0xffff);
      }
