summary: a neighbor across a sliding seam is seen with its own velocity, not that of its image
models: [pbf]
experiment: sheared-pbf
breaks: [translation]
edits:
  - file: pbf/pairs.cl
    find: 'v.x += four->sliding[k];'
    replace: 'v.x += 0;'
