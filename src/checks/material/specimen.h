// A few particles made of a case's material, whose motion shows the constants that a solver really uses.
#pragma once

#include "checks/check.h"

// The first three are the kinds of constraint.
typedef enum {
    SPECIMEN_DISTANCE = CONSTRAINT_DISTANCE,
    SPECIMEN_BEND = CONSTRAINT_BEND,
    SPECIMEN_VOLUME = CONSTRAINT_VOLUME,
    SPECIMEN_WALL,
    SPECIMEN_PLANE,
    SPECIMEN_SPHERE,
    SPECIMEN_HOLLOW,
    SPECIMEN_PAIR,
    SPECIMEN_FIXED,
    SPECIMEN_KINDS
} SpecimenKind;

// Drag is the rate at which a body loses a uniform velocity, which no constraint may cause.
typedef enum { STIFFNESS, DAMPING, DRAG, FRICTION, PROPERTIES } Property;

typedef struct {
    double of[PROPERTIES]; // NaN where a specimen does not show the property
} Material;

#define NO_MATERIAL ((Material){{(double)NAN, (double)NAN, (double)NAN, (double)NAN}})

typedef struct {
    Case setup; // owned. Its step is the coarsest that resolves it. It has no particles if the case has no
                // such part.
    Material asked;
    Material scale; // that a deviation is compared with
    Material (*measure)(const Case *setup, const Trajectory *run, double h); // every step is a frame
    char place[32]; // such as " on the upper x wall", or empty
} Specimen;

// Free the specimen's case even if these fail.

// A strained constraint with up to two neighbors, in uniform flight. With `as_given`, it has the case's
// masses and step, and there is none if that step does not suit it.
Status spring_specimen(Specimen *specimen, const Case *source, ConstraintKind kind, bool as_given,
                       Error *error);

// A particle that slides while it is pressed against the case's boundary number `which` of that kind, or
// against another particle.
Status sliding_specimen(Specimen *specimen, const Trial *trial, SpecimenKind kind, size_t which,
                        Error *error);

// Starts a specimen with `count` particles at rest, in free space, without gravity, radii or obstacles.
Status specimen_start(Specimen *specimen, const Case *source, size_t count, Error *error);

// The acceleration of particle i at frame k, from its positions.
static inline Vec second_difference(const Trajectory *run, size_t k, size_t i, double h)
{
    const Frame *f = &run->frames[k];
    return vec_scale(1 / (h * h), vec_sub(vec_sub(f[1].x[i], f->x[i]), vec_sub(f->x[i], f[-1].x[i])));
}
