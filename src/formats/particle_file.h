// Reads particle files and trajectories: CSV, plain and extended XYZ, and LAMMPS dumps.
#pragma once

#include "base/box.h"
#include "base/cautions.h"
#include "base/particles.h"

// One frame of a file.
typedef struct {
    Particles particles; // sorted by id; positions as the file has them, not wrapped
    Box box;             // bounded only if the file gives one; dimension 2 if it has no z column, else 3
    bool has_velocity, has_step, has_time;
    long step;
    double time;
    long line;         // where the frame starts
    Cautions cautions; // on what the file holds and was not read; only with its first frame
} Snapshot;

typedef struct ParticleReader ParticleReader;

// The format is told from the content.
Status particle_reader_open(const char *path, ParticleReader **reader, Error *error);

// Reads the next frame into a zeroed or used snapshot. After the last frame, *found is false.
Status particle_reader_next(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error);
void particle_reader_close(ParticleReader *reader);

// The first frame. On success the caller frees snapshot->particles.
Status particle_file_read(const char *path, Snapshot *snapshot, Error *error);

// Every column, with all digits, as particle_file_read takes it back.
Status particle_file_write_csv(const char *path, const Particles *particles, int dimension, Error *error);
