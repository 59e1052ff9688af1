// The body of an XYZ or LAMMPS frame: an announced number of rows, each of blank-separated words.
#pragma once

#include "formats/input/frame_readers.h"

// Where a frame's fields are among the words of a row.
typedef struct {
    size_t width;
    bool starts_with_species; // as in plain XYZ, where further words are allowed
    int places[FIELD_COUNT];  // -1 if absent
    int move_flags;           // if not 0, the place of `fixed` has this many flags of ASE's move_mask
    int type, images[3];      // places, like those above; read only for the record of a run
} RowLayout;

RowLayout row_layout_empty(void);

// Reads the `count` rows that `count_line` announced.
Status read_counted_rows(ParticleReader *reader, const RowLayout *layout, size_t count, long count_line,
                         Snapshot *snapshot, Error *error);
