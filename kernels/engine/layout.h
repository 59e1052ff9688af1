// The data that host and device exchange. It holds no arithmetic. Coordinates are relative to the
// device's origin.
#pragma once

#include "shared_types.h"

#include "../math/box.h"

#define LARGEST_WORKGROUP 256
#define NOBODY 0xffffffffU // in place of an index

// The planes (see plane_count) are interleaved in stripes, so that one base address serves them all.
#define FOURS_PER_STRIPE 8
#define STRIPES(count) (((count) + 4 * FOURS_PER_STRIPE - 1) / (4 * FOURS_PER_STRIPE))

// In local memory, each buffer takes whole blocks of 32 bytes.
#define LOCAL_BLOCKS(bytes) (((bytes) + 31) / 32)

// The box, the cell table and the sizes of one system.
typedef struct {
    DeviceBox box;

    // An axis with too many cells is folded onto a short table. Far cells then share an entry, and the
    // distance test tells their particles apart.
    real4 cell_size, per_cell_size;
    real4 least_cell, greatest_cell; // the bounds of a search, which runs past a seam by up to a period
    real range, least_range;         // for balls, the largest diameter of all and that of the smallest class
    real unused[2];                  // the vectors below must start at a multiple of four reals
    int4 cells_per_period;           // 0 on an axis that is not periodic
    int4 entries, fold_mask;         // cell c has entry c & fold_mask
    unsigned table_size;             // all entries and one more, padded to a multiple of 8

    // A search reads the sorted positions from one plane per axis, four particles to a load. Three more
    // planes hold the directions of the velocities, if a model asks for them; it then has no sorted_x.
    unsigned plane_count;

    unsigned list_capacity; // a multiple of 4
    unsigned lists_grow;    // the host makes the lists longer when they overflow
    unsigned count, has_drive, first_order, compensated, boundary_count, dimension;
    unsigned force_state_count, link_end_count, number_count; // 0 but for pbd's larger program
    unsigned has_fixed;                                       // some inverse mass in `drive` is 0

    // The particles stay in id order, where constraints find them, and a sort only lists them by cell.
    unsigned keeps_order;
    unsigned constraint_count;
    unsigned pushes_per_constraint; // 0 but for a Jacobi sweep over the constraints
    unsigned has_moving_walls, has_noise;
    unsigned iterates; // a sequential sweep is found by iteration, which needs `partial_sums`

    // Classes of size have their own cells, in place of those above. See classes.cl.
    unsigned class_count;     // 0 if all particles share their cells
    unsigned split_count;     // the first sorted particles, whose walks are split
    unsigned part_count;      // of all those walks
    unsigned long_count;      // the first sorted particles, whose lists have the capacity of their class
    unsigned long_item_count; // in all those lists
    PADDING(48, 37);
} Space;
SHARED_PADDED_TYPE(Space, 48, 37, cells_per_period);

// The particles of one class of size, and their cells. The classes go from the largest particles down.
#define MOST_CLASSES 8
#define FEW_MEMBERS 8 // testing them all is quicker than a walk
typedef struct {
    real4 cell_size, per_cell_size, least_cell, greatest_cell; // as in Space
    real radius, unused[3];                                    // the largest of the whole run
    int4 cells_per_period, entries, fold_mask;
    int4 parts; // of a member's walk along each axis, and in w in all; 0 if it is not split
    unsigned first_entry, first_place, end_place, first_part;
    unsigned list_capacity, first_item; // of long lists; the first is a multiple of 8
    PADDING(20, 22);
} DeviceClass;
SHARED_PADDED_TYPE(DeviceClass, 20, 22, cells_per_period);

// Between a Space and a DeviceClass.
#define COPY_CELLS(to, from)                                                         \
    ((to).cell_size = (from).cell_size, (to).per_cell_size = (from).per_cell_size,   \
     (to).least_cell = (from).least_cell, (to).greatest_cell = (from).greatest_cell, \
     (to).cells_per_period = (from).cells_per_period, (to).entries = (from).entries, \
     (to).fold_mask = (from).fold_mask)

// A resident system has neither parts nor long lists, and need not compile the stages for them.
#ifdef __OPENCL_VERSION__
#define HAS_PARTS(space) false
#define HAS_LONG_LISTS(space) false
#else
#define HAS_PARTS(space) ((space).part_count > 0)
#define HAS_LONG_LISTS(space) ((space).long_count > 0)
#endif

// A partner in a long list, and what the list is ordered by.
typedef struct {
    unsigned turn[2], partner;
} QueueItem;
SHARED_TYPE(QueueItem, 0, 3);

// What changes from stage to stage.
typedef struct {
    real h, per_h;
    real skin;       // how far lists reach beyond the range, where it varies
    unsigned step;   // the first is 1
    unsigned pass;   // an iteration or a round within the step
    unsigned parity; // which half of `id` is current
    unsigned ends_in_frame;
    unsigned round;                    // of RUN_ITERATIONS, from 0
    unsigned queued;                   // from 1, among sweeps or steps that are launched with no wait
    Slide first_slide, slide_per_step; // under shear
} Tick;
SHARED_TYPE(Tick, 3, 14);

#define LOOPS_CUT_SHORT 0 // no step has this number

// What a system reports without sending particles.
typedef struct {
    unsigned bad_step, bad_id; // the first non-finite value, or NOBODY, or LOOPS_CUT_SHORT
    unsigned longest_list;     // that did not fit
    unsigned outgrown_items;   // the long_item_count that was last too small
    unsigned busy_round;       // the last batch of rounds that ended with work still to do
    unsigned lists_are_stale;  // some particle has moved too far for its list
    unsigned parity;           // where a resident run left it
    unsigned sorted_after;     // under shear, how many steps had ended for the positions of the last sort
    unsigned stale_after[2];   // the queued sweep that left the lists stale, or 0; they take turns to write
    unsigned steps_done;       // the last queued step of pbf whose lists had room
} Signals;
SHARED_TYPE(Signals, 0, 11);

// One launch's share of a resident run.
typedef struct {
    real h, per_h;
    unsigned steps_done, last_step; // of this launch
    unsigned every, final_step;     // a frame is due at each multiple of `every`, and at the end
    Slide first_slide, slide_per_step;
} Job;
SHARED_TYPE(Job, 2, 12);

// One wall in one step. The host evaluates the formulas, so that a new one needs no new program.
typedef struct {
    real place, rest; // its coordinate at the step's end, as a TwoFloat; infinite if there is no such wall
    real travel[3];   // during the step
} WallStep;
SHARED_TYPE(WallStep, 5, 0);

// The start and the end of a step on a Brownian path. The host rounds them, since that takes doubles.
typedef struct {
    unsigned from_octave, from_tick, to_octave, to_tick;
} NoiseStep;
SHARED_TYPE(NoiseStep, 0, 4);

// The device holds the six walls and the noise's times for this many steps, and a later step takes an earlier
// one's place.
#define STEPS_AHEAD 128
#define WALL_STEP_INDEX(step, wall) ((step) % STEPS_AHEAD * 6 + (wall))
#define READS_STEPS_AHEAD(space) ((space).has_moving_walls || (space).has_noise)

// What pbd's forces and rods know of a particle, by id. One more marks the end of the last one's links.
typedef struct {
    real4 own_force, place, remainder, move;
    real2 own_id; // the id in the user's file, for formulas
    unsigned first_link;
    unsigned path[3]; // the two words of that id, and the seed, which pick the noise
    PADDING(18, 4);
} ForceState;
SHARED_PADDED_TYPE(ForceState, 18, 4, first_link);

// A link as one of its ends sees it.
#define SPRING NOBODY
typedef struct {
    real length, stiffness;
    unsigned partner, round; // the round of a rod, or SPRING
} LinkEnd;
SHARED_TYPE(LinkEnd, 2, 2);

// A constraint of xpbd. It has a unit of length of its own, so that squares of its volumes and normals stay
// within the range of a real.
typedef struct {
    real per_unit;
    real rest, compliance; // in that unit
    unsigned particle[2];
} DeviceConstraint;
SHARED_TYPE(DeviceConstraint, 3, 2);

// The rest of it, which one sweep over undamped distances need not load.
typedef struct {
    real damping, multiplier;
    unsigned kind, size, particle[2];
} ConstraintDetail;
SHARED_TYPE(ConstraintDetail, 2, 4);

#define LIST_ITEMS(space) ((size_t)(space).list_capacity * (space).count + (space).long_item_count)

// pbf's lists come in whole blocks of particles. Those of pbd, the first-order model, do not.
#define LIST_BLOCK 32
#define LIST_ROOM(space) \
    (LIST_ITEMS(space) + \
     ((space).first_order ? 0 : (size_t)(space).list_capacity * (-(space).count % LIST_BLOCK)))

#define PUSH_COUNT(space) ((space).pushes_per_constraint * (size_t)(space).constraint_count)

// A resident run's frame is all positions, all velocities and, if there are any, the positions' remainders,
// by id.
#define FRAME_ITEMS(space) (((space).compensated ? 3 : 2) * (size_t)(space).count)

// The buffers of a system, in the order of every kernel's first arguments. Each is (type, name, items per
// system).
#define SYSTEM_BUFFERS(BUFFER, space)                                                                        \
    BUFFER(real4, x, (space).count)                                                                          \
    BUFFER(real4, v, (space).count) /* by id in a first-order model, where it is only an output */           \
    BUFFER(real4, sorted_x, (space).plane_count > 3 ? 0 : (space).count)                                     \
    BUFFER(real4, sorted_v, (space).first_order ? 0 : (space).count)                                         \
    BUFFER(real4, planes, (space).plane_count *(size_t)STRIPES((space).count) * FOURS_PER_STRIPE)            \
    BUFFER(real4, drive, (space).has_drive ? (space).count : 0) /* own force and inverse mass, by id */      \
    BUFFER(real4, remainders, (space).compensated ? 2 * (size_t)(space).count : 0) /* of x, then v, by id */ \
    BUFFER(unsigned, id, 2 * (size_t)(space).count) /* two halves; see Tick.parity */                        \
    BUFFER(int, image, 3 * (size_t)(space).count)   /* seam crossings, by id */                              \
    BUFFER(unsigned, entry, (space).count)          /* in the cell table */                                  \
    BUFFER(unsigned, arrival_rank, (space).count)   /* the order of arrival at the entry */                  \
    BUFFER(unsigned, arrivals, (space).count)                                                                \
    BUFFER(unsigned, population, (space).table_size)                                                         \
    BUFFER(unsigned, start, (space).table_size)                                                              \
    BUFFER(DeviceClass, classes, (space).class_count)                                                        \
    BUFFER(unsigned, class_of, (space).class_count ? (space).count : 0) /* by id */                          \
    BUFFER(real4, parts, (space).part_count)                                                                 \
    BUFFER(unsigned, list, LIST_ROOM(space))                                                                 \
    BUFFER(unsigned, list_length, (space).list_capacity ? (space).count : 0)                                 \
    BUFFER(unsigned, long_lengths, (space).long_count)                                                       \
    BUFFER(QueueItem, loose_items, 2 * (size_t)(space).long_item_count)                                      \
    BUFFER(real4, long_pushes, (space).iterates ? (space).long_item_count : 0)                               \
    BUFFER(real4, work, (space).lists_grow ? (space).count : 0)                                              \
    BUFFER(real4, partial_sums, (space).iterates ? 2 * LIST_ITEMS(space) : 0)                                \
    BUFFER(real4, boundaries, 2 * (size_t)(space).boundary_count) /* point, signed radius; normal, wall */   \
    BUFFER(WallStep, wall_path, (space).has_moving_walls ? 6 * STEPS_AHEAD : 0)                              \
    BUFFER(NoiseStep, noise_steps, (space).has_noise ? STEPS_AHEAD : 0)                                      \
    BUFFER(ForceState, force_states, (space).force_state_count)                                              \
    BUFFER(LinkEnd, link_ends, (space).link_end_count)                                                       \
    BUFFER(real2, numbers, (space).number_count) /* for formulas, each a TwoFloat */                         \
    BUFFER(real4, moves, (space).keeps_order ? (1 + (space).compensated) * (size_t)(space).count : 0)        \
    BUFFER(DeviceConstraint, constraints, (space).constraint_count) /* batch by batch */                     \
    BUFFER(unsigned, batch_ends, (space).constraint_count)          /* up to the one that is the count */    \
    BUFFER(unsigned, cluster_ends, (space).constraint_count)        /* in batch_ends; see clusters.h */      \
    BUFFER(ConstraintDetail, constraint_details, (space).constraint_count)                                   \
    BUFFER(real4, pushes, PUSH_COUNT(space))        /* of each constraint on each of its particles */        \
    BUFFER(unsigned, own_pushes, PUSH_COUNT(space)) /* their indices, particle by particle */                \
    BUFFER(unsigned, first_push, PUSH_COUNT(space) > 0 ? (space).count + 1 : 0) /* in own_pushes */          \
    BUFFER(Signals, signals, 1)
