// The mesh readers, and the body and the picture that are made of what they accept.
#include "fuzz.h"

#include "study/study.h"
#include "study/surface.h"

#include "formats/mesh/mesh_file.h"

#include <stdlib.h>
#include <string.h>

static void require_valid(const MeshFile *file)
{
    const Particles *p = &file->particles;
    bool *used = calloc(p->count + 1, sizeof *used);
    REQUIRE(used && file->mesh.count > 0);
    for (size_t k = 0; k < file->mesh.count; k++) {
        const Element *element = &file->mesh.items[k];
        REQUIRE(element->size >= SEGMENT && element->size <= TETRAHEDRON);
        for (int m = 0; m < element->size; m++) {
            REQUIRE(element->vertex[m] < p->count);
            used[element->vertex[m]] = true;
            for (int n = 0; n < m; n++)
                REQUIRE(element->vertex[m] != element->vertex[n]);
        }
    }
    for (size_t i = 0; i < p->count; i++)
        REQUIRE(used[i] && vec_is_finite(p->x[i]) && (i == 0 || p->id[i - 1] < p->id[i]));
    free(used);
}

// Only lengths beyond the range of a double may keep a mesh that was read from being a body.
static void make_body(const char *path)
{
    char text[256];
    FORMAT(text, "model: xpbd\nparticles: {mesh: %s, bend_compliance: 1}\ntime: {end: 1, step: 1}", path);
    Study study;
    Surface surface;
    Error error;
    const Status status = study_load(&study, "experiment", text, &(Overrides){0}, &error);
    if (status == STATUS_OK) {
        require_ok(surface_of(&study.experiment.setup, &surface, &error), &error);
        surface_free(&surface);
    } else if (status != STATUS_BAD_INPUT || !strstr(error.message, "range of a double")) {
        broken("a mesh that was read makes a body", error.message);
    }
    study_free(&study);
}

// An input with a bar stands for TetGen's two files.
void fuzz_mesh(Input input)
{
    const char *bar = memchr(input.text, '|', input.size), *path = bar ? "input.node" : INPUT_PATH;
    if (bar) {
        put_file(path, input.text, (size_t)(bar - input.text));
        put_file("input.ele", bar + 1, input.size - (size_t)(bar + 1 - input.text));
    }
    MeshFile file;
    Error error;
    const bool welds = input.size % 2;
    const Status status = mesh_file_read(path, welds ? COINCIDENT_WELD : COINCIDENT_WARN, &file, &error);
    if (bar && status != STATUS_OK)
        REQUIRE(status == STATUS_BAD_INPUT && starts_with(error.message, "input."));
    else if (is_accepted(input, status, &error))
        require_valid(&file);
    if (status == STATUS_OK)
        make_body(path);
    particles_free(&file.particles);
    mesh_free(&file.mesh);
}
