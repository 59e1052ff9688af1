// An animation: one table per frame in a temporary folder, which gnuplot then draws.
#pragma once

#include "core/vec.h"
#include "report/plots/figures.h"
#include "util/files.h"

#include <jansson.h>

enum { MOST_FILM_FRAMES = 2000 };

// What a row stands for. A pixel of a field is ROLE_FREE, or ROLE_ARROW if it has one.
// plots/animation/stage.gp has the same numbers.
typedef enum {
    ROLE_FREE,
    ROLE_FIXED,
    ROLE_DRIVEN,
    ROLE_MOVED,
    ROLE_FORMER_PLACE,
    ROLE_ARROW,
    ROLE_LINK,
    ROLE_FACE,
    ROLE_SPHERE
} Role;

typedef struct {
    Role role;
    bool is_image;        // a periodic copy
    Vec x, span[2];       // an arrow or a link has one span, and a face two
    double radius, value; // value is a speed or the like, which gives the color, or else an id
} FilmRow;

typedef struct {
    char text[160];
} Caption;

// The box in one frame, whose images and walls may move.
typedef struct {
    double time;
    Vec low, high;
} FilmBox;

// The extremes over the rows of some frames.
typedef struct {
    Vec low, high;
    double largest_value, longest_span;
} FilmBounds;

typedef struct {
    const char *kind;     // names plots/animation/KIND.gp
    const char *quantity; // that the colors show
    double frames_per_second;
    const char *folder;
    Caption *captions;
    FilmBox *boxes;                 // by frame
    size_t frames, rows, most_rows; // rows are of the frame under way
    FilmBounds bounds, first_bounds;
    bool has_links, has_faces, has_rings;
    OutputFile frame;
    Pool pool;
} Film;

// Close the film even if this fails.
Status film_open(Film *film, Error *error);
void film_close(Film *film);

// The caption is gnuplot's enhanced text and is not escaped, so it must hold no text from the user.
Status film_begin_frame(Film *film, const char *caption, Error *error);
void film_add(Film *film, const FilmRow *row);
Status film_end_frame(Film *film, Error *error);

// Fits the view to the first frame. After a blow-up, a view of all frames would shrink the scene to a dot.
void film_keep_first_view(Film *film);

// Leaves film.FORMAT in the film's folder, or for "png" a file frame-K.png per frame, from K = 1.
Status film_draw(Film *film, const char *format, const char *experiment, const json_t *definition,
                 const FigureStyle *style, Error *error);
