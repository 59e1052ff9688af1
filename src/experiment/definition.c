#include "experiment/definition.h"

#include "experiment/columns.h"
#include "experiment/settings.h"
#include "models/own.h"
#include "util/files.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

static json_t *axes_to_json(const bool *chosen)
{
    char axes[4] = "";
    for (int axis = 0; axis < 3; axis++)
        if (chosen[axis])
            axes[strlen(axes)] = AXIS_NAMES[axis];
    return json_string(*axes ? axes : "none");
}

static json_t *box_to_json(const Box *box)
{
    return json_pack("{s:o, s:o, s:o, s:o*, s:o*, s:o*}", "size",
                     vector_to_json(box_sides(box), box->dimension), "origin",
                     vector_to_json(box->origin, box->dimension), "periodic", axes_to_json(box->periodic),
                     "open", box_has_open_axis(box) ? axes_to_json(box->open) : NULL, "tilt",
                     box_is_tilted(box) ? vector_to_json(box_tilt(box), box->dimension == 2 ? 1 : 3) : NULL,
                     "shear", box->shear != 0 ? json_real(box->shear) : NULL);
}

json_t *definition_of(const Case *setup, json_t *particles, json_t *checks)
{
    const Box *box = &setup->box;
    // Without a box of its own, an experiment would take its particle file's, or its solver's.
    json_t *free_space = json_object_get(particles, "file") || own_claim(setup) ? json_string("none") : NULL;
    if (box->bounded)
        json_decref(free_space);
    return json_pack("{s:i, s:s, s:i, s:o*, s:o*, s:o*, s:o, s:{s:f, s:f, s:f}, s:o*}", "format",
                     EXPERIMENT_FORMAT, "model", setup->model->name, "dimension", box->dimension, "box",
                     box->bounded ? box_to_json(box) : free_space, "particles", particles, "columns",
                     columns_to_json(setup), "parameters", case_parameters_to_json(setup), "time", "start",
                     setup->start, "end", case_time(setup, setup->steps), "step", setup->step, "checks",
                     checks);
}

// Writes flow style, with each map of a list on its own line. JSON strings are valid YAML. A null means the
// default and is left out, except in a point of a sweep, where it unsets a value.
static void write_value(FILE *stream, json_t *value, bool with_nulls)
{
    const char *key, *separator = "";
    json_t *item;
    size_t index;
    if (json_is_real(value)) {
        fputs(number_exact(json_real_value(value)).text, stream);
    } else if (json_is_array(value)) {
        fputc('[', stream);
        json_array_foreach (value, index, item) {
            fprintf(stream, "%s%s", index ? "," : "", json_is_object(item) ? "\n  " : index ? " " : "");
            write_value(stream, item, with_nulls);
        }
        fputc(']', stream);
    } else if (json_is_object(value)) {
        fputc('{', stream);
        json_object_foreach (value, key, item) {
            if (json_is_null(item) && !with_nulls)
                continue;
            fprintf(stream, "%s%s: ", separator, key);
            write_value(stream, item, with_nulls);
            separator = ", ";
        }
        fputc('}', stream);
    } else {
        json_dumpf(value, stream, JSON_ENCODE_ANY);
    }
}

const char *definition_text(Pool *pool, const json_t *value)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (stream)
        write_value(stream, (json_t *)value, false);
    const char *copy = stream && fclose(stream) == 0 ? pool_printf(pool, "%s", text) : NULL;
    free(text);
    pool->failed |= !copy;
    return copy;
}

Status definition_write(const json_t *definition, const char *path, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, path, error));
    const char *key, *model = json_string_value(json_object_get(definition, "model"));
    const bool is_own = model && strcmp(model, own_model.name) == 0;
    json_t *value;
    json_object_foreach ((json_t *)definition, key, value) {
        fprintf(file.stream, "%s: ", key);
        if (is_own && strcmp(key, "parameters") == 0) // its keys and nulls are the user's
            json_dumpf(value, file.stream, JSON_REAL_PRECISION(17));
        else
            write_value(file.stream, value, strcmp(key, "vary") == 0);
        fputc('\n', file.stream);
    }
    return output_close(&file, STATUS_OK, error);
}
