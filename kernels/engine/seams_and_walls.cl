// Keeps a system's particles in the box, with their seam crossings and remainders.
#pragma once

#include "compensated.cl"

DEVICE void count_crossings(const System *s, uint i, int axis, int periods)
{
    MEMORY int *crossings = s->image + 3 * (size_t)id_of(s, i) + axis;
    *crossings = add_sat(*crossings, periods);
}

// Gives the periods that it takes off in `periods`.
DEVICE real wrap_axis(const System *s, uint i, int axis, real x, int *periods)
{
    *periods = 0;
    if (box_holds_coordinate(&s->space.box, axis, x))
        return x;
    const Wrapped wrapped = box_wrap_coordinate(&s->space.box, axis, x);
    if (COMPENSATED)
        ((MEMORY real *)position_remainder(s, i))[axis] += wrapped.rounding;
    count_crossings(s, i, axis, wrapped.periods);
    *periods = wrapped.periods;
    return wrapped.x;
}

// A tilted edge also shifts the earlier axes. Under shear, that shift leaves out whole sides.
DEVICE real3 follow_tilt(const System *s, uint i, int axis, int periods, real3 x)
{
    if (periods == 0)
        return x;
    const DeviceBox *box = &s->space.box;
    const real3 image = (real)periods * (axis == 1 ? (real3)(0, 1, 0) : (real3)(0, 0, 1));
    const real3 change = -box_slant(box, image);
    if (COMPENSATED)
        position_remainder(s, i)->xyz += rounding_of_sum(x, change) - box_slant_rounding(box, image);
    if (axis == 1 && box_is_sheared(box))
        count_crossings(s, i, 0, convert_int_sat(-(long)periods * whole_sides(slide_of(s, s->tick.step))));
    return x + change;
}

// A tilt needs the order z, y, x.
DEVICE real3 wrap(const System *s, uint i, real3 x)
{
    int periods;
    if (GENERAL_BOUNDARIES) {
        x.z = wrap_axis(s, i, 2, x.z, &periods);
        x = follow_tilt(s, i, 2, periods, x);
        x.y = wrap_axis(s, i, 1, x.y, &periods);
        x = follow_tilt(s, i, 1, periods, x);
    }
    x.x = wrap_axis(s, i, 0, x.x, &periods);
    if (!GENERAL_BOUNDARIES) {
        x.y = wrap_axis(s, i, 1, x.y, &periods);
        x.z = wrap_axis(s, i, 2, x.z, &periods);
    }
    return x;
}

// What wrapping x adds to the particle's velocity.
DEVICE real3 velocity_jump(const System *s, real3 x, real3 wrapped)
{
    return box_nearest_image_velocity(&s->space.box, wrapped - x);
}

// For a model whose velocity is part of its state.
DEVICE real3 wrapped_velocity(const System *s, uint i, real3 v, real3 x, real3 wrapped)
{
    return box_is_sheared(&s->space.box) && wrapped.y != x.y ? kicked(s, i, v, velocity_jump(s, x, wrapped))
                                                             : v;
}

DEVICE bool has_moving_walls(const System *s)
{
    return GENERAL_BOUNDARIES && s->space.has_moving_walls;
}

// The lower and the upper wall of x, of y and of z, in this step.
DEVICE MEMORY const WallStep *moving_walls(const System *s)
{
    return s->wall_path + WALL_STEP_INDEX(s->tick.step, 0);
}

DEVICE DeviceBox box_with_present_walls(const System *s)
{
    if (!has_moving_walls(s))
        return s->space.box;
    MEMORY const WallStep *walls = moving_walls(s);
    return box_with_walls(s->space.box, (real3)(walls[0].place, walls[2].place, walls[4].place),
                          (real3)(walls[1].place, walls[3].place, walls[5].place));
}

// Returns how far the walls pushed.
DEVICE real3 clamp_to_walls(const System *s, uint i, real3 *x, real margin)
{
    const real3 remainder = remainder_of(s, i);
    const DeviceBox box = box_with_present_walls(s);
    const Clamped clamped = box_clamp(&box, *x, remainder, margin);
    *x = clamped.x;
    if (COMPENSATED)
        position_remainder(s, i)->xyz = clamped.push == 0 ? remainder : (real3)(0);
    return clamped.push;
}

// Reports the first step that leaves a value that is not finite, and in it the lowest id. If a wall's
// displacement is not finite, the host gives the first wall the place NaN.
DEVICE void require_finite(const System *s, uint i, real3 x, real3 v)
{
    if (all(isfinite(x) & isfinite(v)) && !(has_moving_walls(s) && isnan(moving_walls(s)->place)))
        return;
    if (atomic_min(&s->signals->bad_step, s->tick.step) >= s->tick.step)
        atomic_min(&s->signals->bad_id, id_of(s, i));
}

DEVICE void end_step(const System *s, uint i, real3 x, real3 v)
{
    const real3 wrapped = wrap(s, i, x);
    s->x[i] = (real4)(wrapped, 0);
    s->v[i] = (real4)(wrapped_velocity(s, i, v, x, wrapped), 0);
    require_finite(s, i, x, v);
}
