// pbd's parameters as the device gets them.
#pragma once

#include "../engine/layout.h"

enum { ORDER_LEXICOGRAPHIC, ORDER_SHUFFLED, ORDER_JACOBI };

typedef struct {
    real4 force, center;
    real attraction, relaxation;
    real skin_per_time, thickest_skin; // of a Jacobi sweep's lists
    real adhesion, adhesion_range;
    real pair_range;      // 0 without a pair force
    real per_mass_unit;   // the unit of the mobilities
    real noise;           // sqrt(2 diffusion), for that unit
    real greatest_radius; // that fits the box
    unsigned order, sweeps, seed;
    unsigned all_alike;       // the masses are equal and no particle is fixed
    unsigned has_pair_forces; // adhesion or a formula
    unsigned has_springs, has_rods, rod_rounds, has_growth;
    unsigned first_row, row_length; // in `numbers`
    PADDING(18, 11);
} Rules;
SHARED_PADDED_TYPE(Rules, 18, 11, order);

// What the buffer `numbers` holds. If a formula needs them, a row for each particle follows, by id.
enum { NUMBER_ORIGIN, NUMBER_START = 3, NUMBER_STEP, NUMBER_CONSTANTS };
enum { ROW_GIVEN_RADIUS, ROW_RADIUS, ROW_MASS, ROW_COLUMNS };

// A sequential sweep's skin, as a share of the smallest class's diameter. It doubles for a retry and then
// thins again, slowly, since a retry costs a whole sweep. The result does not depend on it.
#define THINNEST_SKIN REAL(0.05)
#define SKIN_THINNING REAL(0.98)

// One particle that has to search the table holds up a whole launch, so lists have room to spare.
#define JACOBI_LIST_CAPACITY 16

// Whether there are lists from an earlier sweep.
#define MAY_KEEP_LISTS(rules, tick) ((rules)->order == ORDER_JACOBI && ((tick)->step > 1 || (tick)->pass > 0))

#define NEXT_SWEEP(rules, tick)                                                \
    ((tick)->pass = (tick)->pass + 1 < (rules)->sweeps ? (tick)->pass + 1 : 0, \
     (tick)->step += (tick)->pass == 0)
