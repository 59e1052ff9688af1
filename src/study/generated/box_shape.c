#include "study/generated/box_shape.h"

#include "models/own.h"
#include "study/generated/xpbd_variants.h"

// For xy, xz and yz: the axis that the tilt lies along, and the one whose edge leans.
static const int ALONG[] = {0, 0, 1}, LEANING[] = {1, 2, 2};

// A solver's own physics keeps its periodic axes.
static void open_own_walls(Box *box)
{
    for (int axis = 0; axis < box->dimension; axis++)
        box->open[axis] = !box->periodic[axis];
}

static void choose_moving_walls(const Recipe *recipe, int axis, Random *random, Layout *l)
{
    const bool moves_all = recipe->form % 2;
    for (int other = 0; other < l->box.dimension; other++)
        if (box_has_walls(&l->box, other) && (moves_all || other == axis))
            l->moving_walls |= (moves_all ? 3U : 1U + (unsigned)(random_bits(random) % 2)) << 2 * other;
}

void shape_faces(const Recipe *recipe, Random *random, Layout *l)
{
    const double *pushed = recipe->pushed;
    Box *box = &l->box;
    if (recipe->family->model == &own_model) {
        if (pushed[PUSH_OPEN] > 0 && !box_has_open_axis(box))
            open_own_walls(box);
        return;
    }
    const bool leans = pushed[PUSH_TILT] + pushed[PUSH_STRAIN] > 0;
    if (!leans && pushed[PUSH_OPEN] + pushed[PUSH_MOVING_WALLS] + pushed[PUSH_SEAM_SPHERE] == 0)
        return;
    const bool has_only_seams = xpbd_variant(recipe) && xpbd_variant(recipe)->space == SPACE_SEAMS;
    const bool wants_plane = pushed[PUSH_SEAM_SPHERE] > 0 && recipe->variant % 2 && !leans && !has_only_seams;
    // The one axis that must not be periodic, if any.
    const int axis = pushed[PUSH_OPEN] + pushed[PUSH_MOVING_WALLS] == 0 && !wants_plane ? -1
                     : pushed[PUSH_STRAIN] > 0 || (leans && pushed[PUSH_OPEN] == 0)     ? box->dimension - 1
                                                                                        : recipe->axis;
    l->is_free = false;
    for (int other = 0; other < box->dimension; other++) {
        // The first forms of a tilted box have all the seams that they can.
        const bool needs_seam = (pushed[PUSH_STRAIN] > 0 && other < 2) ||
                                (pushed[PUSH_TILT] > 0 && (other == 0 || recipe->form < 3)) ||
                                (pushed[PUSH_SEAM_SPHERE] > 0 && other == (axis + 1) % box->dimension);
        const bool needs_walls = pushed[PUSH_MOVING_WALLS] > 0 && recipe->form % 2;
        box->periodic[other] = other != axis && (needs_seam || (box->periodic[other] && !needs_walls));
        box->open[other] =
            pushed[PUSH_OPEN] > 0 && !box->periodic[other] && (other == axis || random_bits(random) % 2);
    }
    if (pushed[PUSH_MOVING_WALLS] > 0)
        choose_moving_walls(recipe, axis, random, l);
}

static Vec tilt_shares(const Box *box)
{
    Vec shares = box_tilt(box);
    for (int k = 0; k < 3; k++)
        shares.e[k] = shares.e[k] == 0 ? 0 : shares.e[k] / box_side(box, ALONG[k]);
    return shares;
}

double tilt_in_sides(const Box *box)
{
    return vec_largest(tilt_shares(box));
}

// One tilt is as large as the recipe says. The others are half a side at most, or the box would have to be
// vast.
static Vec draw_shares(const Recipe *recipe, const Box *box, Random *random, int *largest)
{
    const double pushed = recipe->pushed[PUSH_TILT];
    Vec shares = vec(0, 0, 0);
    *largest = 0;
    for (int turn = 1; turn <= 3; turn++) {
        const int k = (recipe->axis + turn) % 3;
        if (LEANING[k] >= box->dimension || box_has_walls(box, ALONG[k]))
            continue;
        shares.e[k] = fmin(pushed, 0.5) * random_between(random, -1, 1);
        *largest = k;
    }
    shares.e[*largest] = copysign(pushed, shares.e[*largest]);
    return shares;
}

static void set_edges(Box *box, Vec sides, Vec shares, double grain)
{
    for (int axis = 0; axis < box->dimension; axis++)
        box_set_side(box, axis, grain * ceil(sides.e[axis] / grain));
    for (int k = 0; k < 3; k++)
        shares.e[k] = grain * trunc(shares.e[k] * box_side(box, ALONG[k]) / grain);
    box_set_tilt(box, shares);
}

void shape_tilt(const Recipe *recipe, const Box *before, double narrowest, double grain, Random *random,
                Layout *l)
{
    Box *box = &l->box;
    Vec sides = box_sides(box), shares = tilt_shares(before);
    if (recipe->pushed[PUSH_TILT] > 0) {
        int k;
        shares = draw_shares(recipe, box, random, &k);
        // In odd forms, the range comes near half the width.
        if (recipe->form % 2 && l->group == 0 && recipe->pushed[PUSH_PARTICLES] == 0 &&
            box->periodic[ALONG[k]]) {
            sides.e[ALONG[k]] = narrowest;
            sides.e[LEANING[k]] *= 1.5;
        }
        // However long its own side is, a width stays under the leaning side over the share.
        sides.e[LEANING[k]] = fmax(sides.e[LEANING[k]], 1.5 * recipe->pushed[PUSH_TILT] * narrowest);
    }
    for (bool is_narrow = !vec_is_zero(shares); is_narrow;) {
        set_edges(box, sides, shares, grain);
        is_narrow = false;
        for (int axis = 0; axis < box->dimension; axis++) {
            const bool grows = box->periodic[axis] && box_width(box, axis) < narrowest;
            sides.e[axis] *= grows ? 1.02 : is_narrow ? 1.01 : 1;
            is_narrow |= grows;
        }
    }
}

void shape_shear(const Recipe *recipe, Random *random, Layout *l)
{
    const SolverLimits *limits = &recipe->claim->limits;
    const double strain = recipe->pushed[PUSH_STRAIN], side = box_side(&l->box, 1);
    if (l->box.shear != 0) // a solver's own world keeps the speed of its images
        l->box.shear *= box_side(&recipe->claim->world.box, 1) / side;
    else if (strain > 0)
        l->box.shear = (random_bits(random) % 2 ? 1 : -1) * random_between(random, 0.5, 1) *
                       (l->by_laws ? 1 : 2) * l->speed / side;
    if (l->box.shear == 0)
        return;
    // Each crossing along y adds to the speed.
    l->drift.e[1] = 0;
    const double steps = (double)l->steps;
    if (limits->strain > 0)
        l->box.shear = copysign(fmin(fabs(l->box.shear), limits->strain / (steps * l->step)), l->box.shear);
    const double before = floor(strain / (fabs(l->box.shear) * l->step)) - steps;
    if (strain > 0)
        l->start = l->step * fmax(0, limits->steps > 0 ? fmin(before, floor(limits->steps)) : before);
}
