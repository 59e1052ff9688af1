#include "study/replay/changes.h"

#include "checks/laws/twins/twin.h"

// In ranges. A particle that is this far from a face has nothing to do with it.
#define CLEARANCE 1.125

// In ranges. A box may be this much longer than its particles need, or this far from the origin, and be
// usual.
#define USUAL_ROOM 24

// The stretch of an axis that the particles take up in free flight, as one piece even across a seam.
typedef struct {
    double low, high;
} Span;

// What the later edges add to a vector along this axis. Less that, a tilted box has the faces of an upright
// one.
static double lean_of(const Box *box, int axis, Vec r)
{
    const Vec fractions = box_fractions(box, vec_add(box->origin, r));
    double lean = 0;
    for (int later = axis + 1; later < box->dimension && box_is_tilted(box); later++)
        lean += fractions.e[later] * box_edge(box, later).e[axis];
    return lean;
}

// The length along an axis that takes a particle this far from a face.
static double across_face(const Box *box, int axis, double distance)
{
    return box_is_tilted(box) ? distance * box_side(box, axis) / box_width(box, axis) : distance;
}

static Span span_of(const Case *setup, int axis)
{
    const Traits traits = setup->model->traits(setup);
    const Box *box = &setup->box;
    const Particles *p = &setup->particles;
    Span span = {(double)INFINITY, -(double)INFINITY};
    for (size_t i = 0; i < p->count; i++) {
        const Vec x = vec_add(p->x[0], box_separation(box, p->x[i], p->x[0]));
        const Vec flight = vec_sub(flight_of(setup, &traits, i), box_image_velocity(box, p->x[i], p->x[0]));
        const double start = x.e[axis] - lean_of(box, axis, vec_sub(x, box->origin));
        const double end = start + case_duration(setup) * (flight.e[axis] - lean_of(box, axis, flight));
        span = (Span){fmin(span.low, fmin(start, end)), fmax(span.high, fmax(start, end))};
    }
    return span;
}

static double room_needed(const Candidate *c, int axis)
{
    const Span span = span_of(&c->setup, axis);
    return span.high - span.low + across_face(&c->setup.box, axis, (2 * CLEARANCE + 1) * c->reach);
}

static Vec shifted_point(const void *shift, Vec value, bool is_point)
{
    return is_point ? vec_add(value, *(const Vec *)shift) : value;
}

void shift_content(Case *setup, Vec shift)
{
    for (size_t i = 0; i < setup->particles.count; i++)
        setup->particles.x[i] = vec_add(setup->particles.x[i], shift);
    parameters_map_vectors(setup->model->parameters, setup->parameters, shifted_point, &shift);
}

// Along the edge of that axis, so that a particle keeps its place against the other faces.
static Vec along(const Box *box, int axis, double length)
{
    Vec a = box_is_tilted(box) ? vec_scale(length / box_side(box, axis), box_edge(box, axis)) : vec(0, 0, 0);
    a.e[axis] = length;
    return a;
}

// Few binary digits, so that a float holds a face and a shift keeps ties.
static double round_length(const Candidate *c, double length)
{
    const double grain = exp2(floor(log2(c->reach)) - 6);
    return grain * round(length / grain);
}

static Vec anchor_of(const Case *setup)
{
    return setup->box.bounded ? setup->box.origin : setup->particles.x[0];
}

double distance_from_origin(const Case *setup)
{
    return vec_largest(setup->particles.x[0]);
}

static void shift_all(Case *setup, Vec shift)
{
    shift_content(setup, shift);
    if (setup->box.bounded)
        setup->box.origin = vec_add(setup->box.origin, shift);
}

bool move_near_origin(Candidate *c, Choice choice)
{
    const Vec anchor = anchor_of(&c->setup);
    const double distance = vec_largest(anchor), side = box_longest_side(&c->setup.box);
    if (distance < USUAL_ROOM * c->reach + 2 * side || choice.variant >= PLACE_VARIANTS)
        return false;
    const double factor =
        pow((side + (1 + variant_fraction(choice.variant)) * c->reach) / distance, choice.share);
    Vec shift = vec_scale(factor - 1, anchor);
    for (int axis = 0; axis < 3; axis++)
        shift.e[axis] = round_length(c, shift.e[axis]);
    shift_all(&c->setup, shift);
    return true;
}

// In free space, this makes all coordinates positive.
bool move_to_origin(Candidate *c, Choice choice)
{
    Vec shift = vec_scale(-1, c->setup.box.origin);
    for (int axis = 0; axis < c->setup.box.dimension && !c->setup.box.bounded; axis++) {
        const double low = span_of(&c->setup, axis).low;
        shift.e[axis] =
            low < 0 ? round_length(c, (CLEARANCE + variant_fraction(choice.variant * (axis + 1))) * c->reach -
                                          low)
                    : 0;
    }
    shift_all(&c->setup, shift);
    return !vec_is_zero(shift) && choice.variant < (c->setup.box.bounded ? 1 : PLACE_VARIANTS);
}

// Whether each edge of a constraint joins the images that are nearest to the first particle.
static bool is_in_one_piece(const Case *setup)
{
    const Vec *x = setup->particles.x;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        for (int m = 1; m < c->size; m++)
            if (box_spans_seam(&setup->box, box_separation(&setup->box, x[c->particle[m]], x[0]),
                               box_separation(&setup->box, x[c->particle[constraint_anchor(c, m)]], x[0])))
                return false;
    }
    return true;
}

// Another side would also move the images of a tilted or sheared box.
static bool is_resizable(const Case *setup)
{
    return setup->box.bounded && box_is_upright(&setup->box) && is_in_one_piece(setup);
}

// The particles keep their places against the nearer face, if they are near one.
static void resize(Candidate *c, int axis, double side, double slide)
{
    Box *box = &c->setup.box;
    const Span span = span_of(&c->setup, axis);
    const double before = box_side(box, axis), middle = (span.low + span.high) / 2 - box->origin.e[axis];
    const bool is_upper = middle > before / 2;
    const double gap = is_upper ? box_upper(box, axis) - span.high : span.low - box->origin.e[axis];
    const double inward =
        gap > CLEARANCE * c->reach ? round_length(c, (CLEARANCE + slide) * c->reach - gap) : 0;
    Particles *p = &c->setup.particles;
    for (size_t i = p->count; i-- > 0;)
        p->x[i].e[axis] = p->x[0].e[axis] + box_separation(box, p->x[i], p->x[0]).e[axis];
    shift_content(&c->setup, along(box, axis, is_upper ? side - before - inward : inward));
    box_set_side(box, axis, side);
}

// A whole multiple of the side mostly keeps the size of the solver's cells, so it comes first.
bool widen_box(Candidate *c, Choice choice)
{
    const double side = box_side(&c->setup.box, choice.axis),
                 needed = fmax(room_needed(c, choice.axis), 4 * c->reach);
    if (side >= needed || !is_resizable(&c->setup) || choice.variant >= PLACE_VARIANTS)
        return false;
    const double fraction = variant_fraction(choice.variant);
    resize(c, choice.axis,
           choice.variant == 0 ? side * ceil(needed / side)
                               : round_length(c, needed + (0.1 + 4 * fraction) * c->reach),
           fraction);
    return true;
}

bool shorten_box(Candidate *c, Choice choice)
{
    const double side = box_side(&c->setup.box, choice.axis),
                 needed = room_needed(c, choice.axis) + 2 * c->reach;
    if (side < needed + USUAL_ROOM * c->reach || !is_resizable(&c->setup) || choice.variant >= PLACE_VARIANTS)
        return false;
    const double fraction = variant_fraction(choice.variant);
    const double shorter =
        round_length(c, side * pow((needed + 4 * fraction * c->reach) / side, choice.share));
    resize(c, choice.axis, shorter, variant_fraction(3 * choice.variant));
    return true;
}

// Whether the shifted twin of these particles, once they are moved by `shift`, comes within `reach` of a
// seam.
static bool twin_meets_seam(const Candidate *c, int axis, double shift, double reach)
{
    const Box *box = &c->setup.box;
    if (!c->has_shifted_twin || !box->periodic[axis])
        return false;
    const Span span = span_of(&c->setup, axis);
    const Vec twin = translation_shift(box);
    const double offset = shift + twin.e[axis] - lean_of(box, axis, twin) - box->origin.e[axis],
                 side = box_side(box, axis);
    return floor((span.low + offset - reach) / side) != floor((span.high + offset + reach) / side);
}

static bool touches_face(const Candidate *c, int axis)
{
    const Box *box = &c->setup.box;
    const Traits traits = c->setup.model->traits(&c->setup);
    const Span span = span_of(&c->setup, axis);
    // A neighbor can push a particle the rest of the way.
    const double reach = across_face(
        box, axis,
        (box_has_walls(box, axis) ? fmax(traits.wall_range, traits.diameter / 2) : 0) +
            c->reach * (c->setup.particles.count > 1 && traits.velocity_from_positions ? 0.25 : 0x1p-4));
    return span.low - reach <= box->origin.e[axis] || span.high + reach >= box_upper(box, axis) ||
           twin_meets_seam(c, axis, 0, reach);
}

// Every fourth variant moves by whole cells of the usual grid.
bool move_off_faces(Candidate *c, Choice choice)
{
    const Box *box = &c->setup.box;
    const int axis = choice.axis;
    // Walls that move are not on the faces.
    if (!box->bounded || (box_has_walls(box, axis) && has_moving_walls(&c->setup)) ||
        !touches_face(c, axis) || room_needed(c, axis) > box_side(box, axis) ||
        choice.variant >= PLACE_VARIANTS)
        return false;
    const Span span = span_of(&c->setup, axis);
    const double clearance = across_face(box, axis, CLEARANCE * c->reach);
    const double least = box->origin.e[axis] + clearance - span.low,
                 most = box_upper(box, axis) - clearance - span.high;
    const double cell = box_side(box, axis) / floor(box_side(box, axis) / c->reach);
    for (int draw = choice.variant; draw < 16 * PLACE_VARIANTS; draw += PLACE_VARIANTS) {
        const double anywhere = least + variant_fraction(draw) * (most - least),
                     whole = cell * round(anywhere / cell);
        const double shift =
            draw % 4 == 0 && whole >= least && whole <= most ? whole : round_length(c, anywhere);
        if (!twin_meets_seam(c, axis, shift, c->reach / 4)) {
            shift_content(&c->setup, along(box, axis, shift));
            return true;
        }
    }
    return false;
}

bool slide_along_axis(Candidate *c, Choice choice)
{
    const Span span = span_of(&c->setup, choice.axis);
    const double slide = fmin(c->reach, span.high - span.low) / 14;
    shift_content(&c->setup, along(&c->setup.box, choice.axis, choice.variant == 0 ? slide : -slide));
    return choice.variant < 2;
}

typedef struct {
    int dimension, turns, mirrored; // `mirrored` is an axis, or -1
    double twice_center;
} AxisMap;

static Vec mapped(const void *context, Vec a, bool is_point)
{
    const AxisMap *map = context;
    Vec b = a;
    for (int axis = 0; axis < map->dimension; axis++)
        b.e[(axis + map->turns) % map->dimension] = a.e[axis];
    if (map->mirrored >= 0)
        b.e[map->mirrored] = is_point * map->twice_center - b.e[map->mirrored];
    return b;
}

// A solver's own gravity, a formula, a tilt and shear cannot follow.
static bool map_case(Case *setup, const AxisMap *map)
{
    const Laws laws = setup->model->laws(setup);
    if (!laws.holds[LAW_MIRROR] || setup->model->traits(setup).keeps_setting || !box_is_upright(&setup->box))
        return false;
    Particles *p = &setup->particles;
    for (size_t i = 0; i < p->count; i++) {
        p->x[i] = mapped(map, p->x[i], true);
        p->v[i] = mapped(map, p->v[i], false);
        p->force[i] = mapped(map, p->force[i], false);
    }
    parameters_map_vectors(setup->model->parameters, setup->parameters, mapped, map);
    if (map->mirrored >= 0 || map->dimension == 2) // there, to swap the axes is to reflect
        constraints_mirror(&setup->constraints);
    return true;
}

bool turn_axes(Candidate *c, Choice choice)
{
    const Box before = c->setup.box;
    const AxisMap map = {before.dimension, choice.variant + 1, -1, 0};
    if (map.turns >= map.dimension || !map_case(&c->setup, &map))
        return false;
    c->setup.box.origin = mapped(&map, before.origin, true);
    box_set_sides(&c->setup.box, mapped(&map, box_sides(&before), false));
    for (int axis = 0; axis < map.dimension; axis++) {
        c->setup.box.periodic[(axis + map.turns) % map.dimension] = before.periodic[axis];
        c->setup.box.open[(axis + map.turns) % map.dimension] = before.open[axis];
    }
    return true;
}

bool mirror_axis(Candidate *c, Choice choice)
{
    const Box *box = &c->setup.box;
    return choice.variant == 0 && map_case(&c->setup, &(AxisMap){box->dimension, 0, choice.axis,
                                                                 2 * box_center(box).e[choice.axis]});
}
