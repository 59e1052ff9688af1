// What there is to draw at one moment. Nothing in it changes while a snapshot holds it.
#pragma once

#include "core/case.h"
#include "core/grid/fields.h"

typedef struct Shot {
    // The ids, the parameters and the obstacles. Its positions are not those of the moment, and a recording
    // has no model.
    const Case *setup;
    const Mesh *mesh;           // the body and all constraints, as case_whole_mesh gives them
    unsigned long setup_serial; // changes when those two do
    unsigned long frame_serial; // changes when anything below does
    double time;
    Box box;                // at that time
    double range;           // of the interaction, which sizes the cells; 0 if there is none
    const double *radius;   // of each particle at that time; NULL if they are points
    const Frame *frame;     // the solver's, in id order; NULL on a grid
    const Frame *reference; // NULL while nothing is compared
    const Fields *fields;   // NULL but on a grid
    const double *values;   // to color by: one for each particle, or for each cell with x fastest
    double least, most;     // the ends of the color bar
    bool has_target;
    Vec target;
    long picked;   // a particle's index, or -1
    long moved[2]; // the particles of the last projection, or -1
    // The device has gone on from `frame`, and the feed has the points to draw. `values` then only says
    // whether they are colored.
    bool is_live;
    struct PointFeed *feed;
} Shot;
