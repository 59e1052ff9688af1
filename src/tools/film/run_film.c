#include "tools/film/run_film.h"

#include "study/snapshots.h"
#include "tools/film/film_particles.h"

#include <stdlib.h>

enum { USUAL_FRAMES = 100, MOST_PARTICLES_FILMED = 20000, MOST_AMONG_FACES = 5000 };

typedef struct {
    FilmParticles shown_particles;
    ParticleStyles looks;
    Timing timing;
} RunFilm;

static Status receive(void *context, const Frame *frame, Error *error)
{
    RunFilm *self = context;
    const Particles *particles = &self->shown_particles.setup->particles;
    const Surface *surface = &self->shown_particles.surface;
    self->shown_particles.box.time = frame->time;
    film_particles_add_mesh(&self->shown_particles, frame->x, frame->v);
    const size_t stride =
        surface_stride(surface, particles, surface->covered ? MOST_AMONG_FACES : MOST_PARTICLES_FILMED);
    for (size_t i = 0, shown = 0; i < frame->count; i++) {
        if (surface_hides(surface, particles, i) || shown++ % stride > 0)
            continue;
        const ParticleStyle look =
            style_of_particle(&self->looks, self->shown_particles.setup, i, frame->time);
        const FilmRow disc = {look.fixed    ? ROLE_FIXED
                              : look.driven ? ROLE_DRIVEN
                                            : ROLE_FREE,
                              .x = frame->x[i], .radius = look.radius,
                              .value = isnan(look.type) ? vec_norm(frame->v[i]) : look.type};
        film_particles_add(&self->shown_particles, disc, vec(0, 0, 0));
    }
    char thinning[48] = "", remark[80];
    if (stride > 1)
        FORMAT(thinning, ", one particle in %zu", stride);
    FORMAT(remark, "%s%s", thinning, surface->is_coarsened ? ", mesh coarsened" : "");
    return film_particles_write(&self->shown_particles, time_caption(&self->timing, frame->time, remark).text,
                                error);
}

Status film_run(Film *film, Solver *solver, const Case *setup, long every, const Progress *progress,
                Error *error)
{
    if (setup->particles.count == 0)
        return FAIL(error, STATUS_BAD_INPUT, "there are no particles to animate");
    RunFilm self = {.looks = particle_styles(setup)};
    TRY(film_timing(film, setup, every, &self.timing, error));
    film->kind = "run";
    film->quantity = self.looks.type_column >= 0 ? "type" : "speed";
    Status status = film_particles_start(&self.shown_particles, film, setup, error);
    if (status == STATUS_OK)
        status =
            run_for_picture(solver, &(Run){*setup, self.timing.every, {receive, &self}, progress}, error);
    film_particles_free(&self.shown_particles);
    return status;
}

Status film_timing(Film *film, const Case *setup, long every, Timing *timing, Error *error)
{
    every = every > 0 ? every : (setup->steps + USUAL_FRAMES - 1) / USUAL_FRAMES;
    const long frames = (setup->steps + every - 1) / every + 1;
    if (frames > MOST_FILM_FRAMES)
        return FAIL(error, STATUS_BAD_INPUT, "--every %ld gives %ld frames, and an animation has at most %d",
                    every, frames, MOST_FILM_FRAMES);
    // A short film is slowed, to last two seconds.
    film->frames_per_second = fmin(25, (double)frames / 2);
    const double interval = fmin((double)every * setup->step, case_duration(setup));
    const double longest = fmax(fabs(case_time(setup, 0)), fabs(case_time(setup, setup->steps)));
    const bool is_plain = longest == 0 || (longest >= 1e-2 && longest < 1e6);
    const int power = is_plain ? 0 : 3 * (int)floor(log10(longest) / 3);
    *timing = (Timing){every, (int)fmin(15, fmax(0, ceil(0.7 + power - log10(interval)))), power};
    return STATUS_OK;
}

Caption time_caption(const Timing *timing, double time, const char *remark)
{
    Caption caption;
    char unit[32] = "";
    if (timing->power != 0)
        FORMAT(unit, "×10^{%s%d}", timing->power < 0 ? "−" : "", abs(timing->power));
    FORMAT(caption.text, "{/:Italic t} = %.*f%s%s", timing->decimals, time / pow(10, timing->power), unit,
           remark);
    return caption;
}
