#include "tools/film/sweep_film.h"

#include "tools/film/film_particles.h"
#include "tools/film/projections.h"

#include <string.h>

typedef struct {
    FilmParticles rows;
    double largest_move;
} SweepFilm;

static Status add_frame(void *context, const Projection *projection, Error *error)
{
    SweepFilm *f = context;
    const Particles *particles = &f->rows.setup->particles;
    f->rows.box.time = projection->time;
    for (size_t i = 0; i < particles->count; i++) {
        const Vec move = projection->move[i];
        const Role role = particles->fixed[i] ? ROLE_FIXED : vec_is_zero(move) ? ROLE_FREE : ROLE_MOVED;
        f->largest_move = fmax(f->largest_move, vec_norm(move) / projection->radius[i]);
        film_particles_add(&f->rows,
                           (FilmRow){role, .x = projection->x[i], .radius = projection->radius[i],
                                     .value = (double)particles->id[i]},
                           move);
    }
    film_particles_add_mesh(&f->rows, projection->x, NULL);
    return film_particles_write(&f->rows, projection->caption, error);
}

Status film_sweep(Film *film, const Case *setup, long step, const Progress *progress, double *largest_move,
                  Error *error)
{
    const size_t count = setup->particles.count;
    if (strcmp(setup->model->name, "pbd") != 0)
        return FAIL(error, STATUS_BAD_INPUT, "--sweep is for the model pbd, not %s", setup->model->name);
    if (step > setup->steps)
        return FAIL(error, STATUS_BAD_INPUT, "--sweep %ld: the run has only %ld steps", step, setup->steps);
    if (count == 0 || count > MOST_PARTICLES_STEPPED)
        return FAIL(error, STATUS_BAD_INPUT, "--sweep shows from 1 to %d particles, not %zu",
                    MOST_PARTICLES_STEPPED, count);
    film->kind = "sweep";
    film->frames_per_second = 1;
    SweepFilm f = {0};
    Status status = film_particles_start(&f.rows, film, setup, error);
    if (status == STATUS_OK)
        status = projections_show(setup, step, (ProjectionSink){add_frame, &f, true}, progress, error);
    *largest_move = f.largest_move;
    film_particles_free(&f.rows);
    return status;
}
