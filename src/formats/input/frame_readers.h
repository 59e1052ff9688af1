// What the reader of each format shares with particle_file.c, which picks one.
#pragma once

#include "formats/input/particle_rows.h"
#include "formats/table/table_reader.h"
#include "formats/table/words.h"
#include "util/pool.h"

// Fills an emptied snapshot with the next frame's particles, in the order of the file.
typedef Status ReadFrame(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error);
ReadFrame csv_read_frame, xyz_read_frame, lammps_read_frame;

struct ParticleReader {
    ReadFrame *read_frame;
    LineReader lines;
    ParticleRows rows;
    long frames_read;

    // XYZ and LAMMPS
    ValueReader values;
    Words words;
    long wider_line;        // the first row of a plain XYZ file that goes on after z, or 0
    long partly_fixed_line; // the first row that may move along some axes only, or 0

    // CSV
    TableReader *table;
    Pool pool;            // for the table's columns
    const char **further; // the names of those that follow ours; NULL-terminated
    long header_line;
    bool row_waiting; // the table's current row starts the next frame
    bool left_plane;  // a frame so far has had a z component
};
