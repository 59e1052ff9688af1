// Puts particles in a film's frame, with their mesh and their periodic images, from the back to the front.
#pragma once

#include "study/surface.h"
#include "tools/film/film.h"

typedef struct {
    Film *film;
    const Case *setup;
    Box box; // at the time of the frame under way
    Surface surface;
    double margin; // images are shown this far beyond a seam, or as far as they reach into the box
    FilmRow *rows;
    size_t count, capacity;
    bool failed; // memory ran out for some row
} FilmParticles;

// Free it even if this fails.
Status film_particles_start(FilmParticles *self, Film *film, const Case *setup, Error *error);
void film_particles_free(FilmParticles *self);

// Adds a disc. If `move` is not 0, also adds its former place and an arrow.
void film_particles_add(FilmParticles *self, FilmRow row, Vec move);

// Adds the links and the faces between the particles at x. `v` may be NULL.
void film_particles_add_mesh(FilmParticles *self, const Vec *x, const Vec *v);

// Writes the frame, and empties the rows for the next.
Status film_particles_write(FilmParticles *self, const char *caption, Error *error);
