// The box of a particle file, as that of a run.
#pragma once

#include "experiment/experiment.h"
#include "formats/input/particle_file.h"

// Gives the case the file's box. If the run will use a turned cell, this turns the case's particles too.
Status start_box_take(Experiment *experiment, const Node *map, const Snapshot *snapshot, Error *error);

// Once the experiment has amended that box, settles which of its faces are open.
Status start_box_complete(Experiment *experiment, const Snapshot *snapshot, Error *error);

// Takes the vectors and points among the parameters from the file's axes to the box's.
Status start_box_turn_parameters(Experiment *experiment, Error *error);
