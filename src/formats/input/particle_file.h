// Reads particle files and trajectories: CSV, plain and extended XYZ, and LAMMPS dumps.
#pragma once

#include "core/box.h"
#include "core/particles.h"
#include "formats/input/cell.h"
#include "formats/input/printed_digits.h"
#include "util/warnings.h"

// What else a frame tells, if the file is read as the record of a run.
typedef struct {
    PrintedDigits position, velocity, mass; // of the file so far
    bool has_ids;
    bool lacks_masses;             // they read as 1, which the format does not promise
    bool has_types, several_types; // or species
    bool has_momenta;              // the digits of `velocity` are then those of mass times velocity
    bool is_dump;                  // of LAMMPS, whose columns say whether they are wrapped
    bool scaled, unwrapped;        // how its coordinates were printed
    const Image *images;           // its image flags, or NULL; valid until the next frame is read
    int64_t repeated_id;
    long repeated_lines[2]; // the two rows with that id, or 0
} RunDetails;

// One frame of a file.
typedef struct {
    Particles particles;  // sorted by id; positions as the file has them, not wrapped
    Box box;              // bounded only if the file gives one; at the frame's time. Its walls may be slanted
    UnitCell cell;        // if it is turned, call snapshot_turn before the box meets the particles
    bool open[3][2];      // the lower and upper faces that are no walls. With both, the box's axis is open
    bool lacks_length[3]; // the file gives this axis none, so `box` has one that fits the particles
    bool flat_by_values;  // it is 2D only because every z is 0
    bool has_velocity, has_step, has_time;
    bool is_run_output;      // it has the columns that `run` writes
    bool forces_are_results; // another program computed the forces, so they are not applied
    long step;
    double time;
    double lattice_spacing;                // of the scene that an earlier run started from, or 0
    long line;                             // where the frame starts
    long next_line;                        // where the next one does, or 0 if this is the last
    long zero_radius_line, zero_mass_line; // the first such row, or 0
    Warnings warnings; // on what the file holds and was not read; only with its first frame
    RunDetails run;
} Snapshot;

// Masses by type or species. A type of NULL stands for all.
typedef struct {
    const char *type;
    double mass;
} TypeMass;

typedef struct ParticleReader ParticleReader;

// The format is told from the content.
Status particle_reader_open(const char *path, ParticleReader **reader, Error *error);

// Fills in `run` from now on. The masses, if any, replace the file's and must outlive the reader. After the
// first frame, what only a broken run writes is no longer bad input: a repeated id is noted, and a position
// or velocity that is not finite gives STATUS_BLEW_UP. `has_begun` says that the first frame was in another
// file.
void particle_reader_follow_run(ParticleReader *reader, const TypeMass *masses, size_t mass_count,
                                bool has_begun);

// Reads the next frame into a zeroed or used snapshot. After the last frame, *found is false.
Status particle_reader_next(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error);
void particle_reader_close(ParticleReader *reader);

// The first frame. On success the caller frees snapshot->particles.
Status particle_file_read(const char *path, Snapshot *snapshot, Error *error);

// The same for the frame at `time`, or the last if that is infinite. It is the first if none is at that time.
Status particle_file_read_at(const char *path, double time, Snapshot *snapshot, Error *error);

// The same, with those of the `wanted` columns that the file has. That list is NULL-terminated.
Status particle_file_read_columns(const char *path, double time, const char *const *wanted,
                                  Snapshot *snapshot, Error *error);
bool snapshot_is_at(const Snapshot *snapshot, double time);

// Checks the box. Under shear, a tilt must be how far the images have slid, and is then taken away.
Status snapshot_settle_box(Snapshot *snapshot, Error *error);

// Takes the positions, velocities and forces to the box's axes.
void snapshot_turn(const Snapshot *snapshot, Particles *particles);

// Refuses a box, amended from the snapshot's, that is periodic where the file gave no length.
Status snapshot_admits_box(const Snapshot *snapshot, const Box *box, Error *error);

// Every column, with all digits, as particle_file_read takes it back.
Status particle_file_write_csv(const char *path, const Particles *particles, int dimension, Error *error);
