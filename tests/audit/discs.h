// A small molecular dynamics code of soft discs in 2D, with faults to plant. It records its runs as other
// programs do.
#pragma once

#include "core/box.h"
#include "core/random.h"
#include "support/program.h"

#include <stdio.h>
#include <string.h>

enum { ROW = 10, DISCS = ROW * ROW };
#define SIDE 10.0

typedef enum {
    SOUND,
    MISSES_SEAM,
    DOUBLES_SEAM,
    ONE_SIDED,
    TELEPORTS,
    KICKS,
    LEAKS,
    LOSES,
    FORGETS_TO_WRAP,
    DAMPS_PER_STEP,
    BLOWS_UP,
    MISSES_JUMP
} Fault;

typedef enum { DUMP, DUMP_SCALED, DUMP_UNWRAPPED, DUMP_IMAGES, XYZ, CSV } Layout;

// All zeros is a sound liquid in a periodic box, dumped with %g.
typedef struct {
    Fault fault;
    Layout layout;
    const char *format; // of one number
    uint64_t seed;
    double h, end, every; // times
    double speed, jitter, gravity, noise;
    double kick;        // for KICKS
    double tilt, shear; // a dump then wraps in the tilted cell, as LAMMPS does, and XYZ in the upright box
    double turn;        // of the axes of an XYZ file
    bool walls;         // along y
    bool is_euler;      // semi-implicit, in place of velocity Verlet
    bool two_masses;    // every other disc is of type 2, with mass 3
    bool in_float, lacks_times;
} Recipe;

typedef struct {
    Recipe recipe;
    Box box;
    Vec x[DISCS], v[DISCS], a[DISCS];
    Image image[DISCS];
    size_t count;
    Random random;
} Discs;

static inline double mass_of(const Discs *d, size_t i)
{
    return d->recipe.two_masses && i % 2 ? 3 : 1;
}

static inline void accelerate(Discs *d)
{
    const Recipe *r = &d->recipe;
    for (size_t i = 0; i < d->count; i++)
        d->a[i] = vec_step(vec(0, -r->gravity, 0), r->noise, random_in_cube(&d->random, 2));
    for (size_t i = 0; i < d->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const Vec apart = box_separation(&d->box, d->x[i], d->x[j]);
            if (vec_dot(apart, apart) >= 1)
                continue;
            const bool on_seam = box_crosses_seam(&d->box, r->shear != 0, d->x[i], d->x[j]);
            const double factor = !on_seam                   ? 1
                                  : r->fault == MISSES_SEAM  ? 0
                                  : r->fault == DOUBLES_SEAM ? 8
                                                             : 1;
            const Vec force = vec_scale(factor * 200 * pow(1 - vec_norm(apart), 2), vec_unit(apart));
            d->a[i] = vec_step(d->a[i], 1 / mass_of(d, i), force);
            d->a[j] =
                vec_step(d->a[j], (on_seam && r->fault == ONE_SIDED ? -0.99 : -1) / mass_of(d, j), force);
        }
    }
}

static inline Vec rounded(const Discs *d, Vec a)
{
    // These are volatile so that no optimizer drops the rounding.
    const volatile float x = (float)a.e[0], y = (float)a.e[1];
    return d->recipe.in_float ? vec((double)x, (double)y, 0) : a;
}

static inline void take_step(Discs *d)
{
    const Recipe *r = &d->recipe;
    d->box.time += r->h;
    for (size_t i = 0; i < d->count; i++) {
        d->v[i] = rounded(d, vec_step(d->v[i], r->is_euler ? r->h : r->h / 2, d->a[i]));
        d->x[i] = vec_step(d->x[i], r->h, d->v[i]);
        if (r->fault != FORGETS_TO_WRAP || i != 7)
            box_wrap_particle(&d->box, &d->x[i], r->fault == MISSES_JUMP ? &(Vec){{0}} : &d->v[i],
                              &d->image[i]);
        double *y = &d->x[i].e[1];
        if (r->walls && (*y < 0 || *y > SIDE) && !(r->fault == LEAKS && i % 10 == 3)) {
            *y = *y < 0 ? -*y : 2 * SIDE - *y;
            d->v[i].e[1] *= -1;
        }
        d->x[i] = rounded(d, d->x[i]);
    }
    accelerate(d);
    for (size_t i = 0; i < d->count; i++)
        d->v[i] = rounded(d, vec_scale(r->fault == DAMPS_PER_STEP ? 0.9999 : 1,
                                       vec_step(d->v[i], r->is_euler ? 0 : r->h / 2, d->a[i])));
}

static inline void print_numbers(FILE *file, const Recipe *r, const double *numbers, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        char text[64];
        strfromd(text, sizeof text, r->format, numbers[k]);
        fprintf(file, "%c%s", r->layout == CSV ? ',' : ' ', text);
    }
}

static inline Vec turned(const Recipe *r, Vec a)
{
    return vec(cos(r->turn) * a.e[0] - sin(r->turn) * a.e[1], sin(r->turn) * a.e[0] + cos(r->turn) * a.e[1],
               0);
}

static inline void print_header(FILE *file, const Discs *d, long step)
{
    static const char *const COLUMNS[] = {"x y vx vy", "xs ys", "xu yu vx vy", "x y vx vy ix iy"};
    const Recipe *r = &d->recipe;
    const double time = (double)step * r->h;
    const double tilt = box_period(&d->box, 1).e[0];
    const Vec a = turned(r, vec(SIDE, 0, 0)), b = turned(r, vec(tilt, SIDE, 0));
    if (r->layout == XYZ)
        fprintf(file,
                "%zu\nLattice=\"%.17g %.17g 0 %.17g %.17g 0 0 0 10\" pbc=\"T %c T\" Time=%.15g step=%ld "
                "Properties=species:S:1:pos:R:3:velo:R:3\n",
                d->count, a.e[0], a.e[1], b.e[0], b.e[1], r->walls ? 'F' : 'T', time, step);
    if (r->layout == CSV && step == 0)
        fputs("step,time,id,x,y,vx,vy\n", file);
    if (r->layout >= XYZ)
        return;
    if (!r->lacks_times)
        fprintf(file, "ITEM: TIME\n%.16g\n", time);
    fprintf(file, "ITEM: TIMESTEP\n%ld\nITEM: NUMBER OF ATOMS\n%zu\nITEM: BOX BOUNDS %spp %s pp\n", step,
            d->count, box_is_upright(&d->box) ? "" : "xy xz yz ", r->walls ? "ff" : "pp");
    if (box_is_upright(&d->box))
        fputs("0 10\n0 10\n-0.5 0.5\n", file);
    else
        fprintf(file, "%.17g %.17g %.17g\n0 10 0\n-0.5 0.5 0\n", fmin(tilt, 0), SIDE + fmax(tilt, 0), tilt);
    fprintf(file, "ITEM: ATOMS id type %s\n", COLUMNS[r->layout]);
}

// A dump's rows come in another order in each frame.
static inline void print_frame(FILE *file, const Discs *d, long step)
{
    const Recipe *r = &d->recipe;
    print_header(file, d, step);
    for (size_t row = 0; row < d->count; row++) {
        const size_t i = r->layout == XYZ ? row : (row + (size_t)step) % d->count;
        const Box cell = r->shear != 0 && r->layout < XYZ ? box_reduced(&d->box) : d->box;
        const Vec within = r->shear != 0 ? box_wrap(&cell, d->x[i], NULL) : d->x[i];
        const Vec x = r->layout == DUMP_SCALED ? box_fractions(&cell, within)
                      : r->layout == DUMP_UNWRAPPED
                          ? vec_add(d->x[i], box_shift(&d->box, d->image[i], d->box.time).dx)
                          : turned(r, within);
        if (r->layout == CSV)
            fprintf(file, "%ld,%.15g,%zu", step, (double)step * r->h, i + 1);
        else if (r->layout == XYZ)
            fputs(mass_of(d, i) > 1 ? "Kr" : "Ar", file);
        else
            fprintf(file, "%zu %d", i + 1, mass_of(d, i) > 1 ? 2 : 1);
        print_numbers(file, r, x.e, r->layout == XYZ ? 3 : 2);
        const Vec v = turned(r, d->v[i]);
        print_numbers(file, r, v.e, r->layout == XYZ ? 3 : r->layout == DUMP_SCALED ? 0 : 2);
        if (r->layout == DUMP_IMAGES)
            fprintf(file, " %d %d", d->image[i].periods[0], d->image[i].periods[1]);
        fputc('\n', file);
    }
}

// These strike particle 18, or the last, half way through the run.
static inline void strike(Discs *d)
{
    const Fault fault = d->recipe.fault;
    if (fault == TELEPORTS)
        d->x[17] = box_wrap(&d->box, vec_add(d->x[17], vec(4.2, 0, 0)), &d->image[17]);
    d->v[17].e[0] += fault == KICKS ? d->recipe.kick : fault == BLOWS_UP ? (double)NAN : 0;
    d->count -= fault == LOSES;
}

static inline void record(const char *name, Recipe r)
{
    r.format = r.format ? r.format : "%g";
    r.h = r.h > 0 ? r.h : 0.01;
    r.end = r.end > 0 ? r.end : 8;
    r.every = r.every > 0 ? r.every : 0.04;
    Discs d = {r, box_upright(2, vec(0, 0, 0), vec(SIDE, SIDE, 0), r.walls ? "x" : "xy"), .count = DISCS,
               .random = {r.seed, 0}};
    box_set_tilt(&d.box, vec(r.tilt, 0, 0));
    d.box.shear = r.shear;
    for (size_t row = 0, i = 0; row < ROW; row++)
        for (size_t column = 0; column < ROW; column++, i++) {
            d.x[i] = vec((double)column + 0.5, (double)row + 0.5, 0);
            d.x[i] = vec_step(d.x[i], r.jitter, random_in_cube(&d.random, 2));
            if (r.tilt != 0)
                d.x[i] = box_wrap(&d.box, d.x[i], NULL);
            d.v[i] = rounded(&d, vec_scale(r.speed > 0 ? r.speed : 2.5, random_in_cube(&d.random, 2)));
        }
    if (r.fault == FORGETS_TO_WRAP)
        d.x[7].e[0] += SIDE;
    accelerate(&d);
    FILE *file = fopen(scratch_file(name, ""), "w");
    assert_non_null(file);
    const long steps = lround(r.end / r.h);
    for (long step = 0; step <= steps; step++) {
        if (step % lround(r.every / r.h) == 0)
            print_frame(file, &d, step);
        if (step == steps / 2)
            strike(&d);
        take_step(&d);
    }
    assert_int_equal(fclose(file), 0);
}

#define RECORD(name, ...) record(name, (Recipe){__VA_ARGS__})
#define AUDIT(status, arguments) assert_exit(status, "pbdcheck audit --no-figures --out out " arguments)
#define assert_audit(check, verdict) assert_verdict("out", check, "recorded", verdict)

static inline json_t *result_of(const char *check)
{
    return saved_result("out", check, "recorded");
}

#define assert_reason(check, part) assert_contains(text_at(result_of(check), "reason"), part)
