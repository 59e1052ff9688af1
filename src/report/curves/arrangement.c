#include "report/curves/arrangement.h"

#include "report/curves/ladders.h"
#include "report/point_settings.h"
#include "report/result_json.h"
#include "util/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Two errors that differ by less than this share are one mark on a logarithmic axis.
#define INDISTINGUISHABLE 0.03

static void add_key(json_t *set, const char *key)
{
    json_object_set_new(set, key, json_null());
}

// The number, from 1, of the ladder's combination of values. `seen` has those that came before.
static size_t group_of(const json_t *ladder, json_t *keys, json_t *seen)
{
    json_t *values = json_array();
    for (void *key = json_object_iter(keys); key; key = json_object_iter_next(keys, key)) {
        json_t *value = ladder_value(ladder, json_object_iter_key(key));
        json_array_append_new(values, value ? value : json_null());
    }
    char *text = json_dumps(values, 0);
    if (text && !json_object_get(seen, text))
        json_object_set_new(seen, text, json_integer((json_int_t)json_object_size(seen) + 1));
    const size_t group = text ? (size_t)json_integer_value(json_object_get(seen, text)) : 0;
    free(text);
    json_decref(values);
    return group;
}

// The number of combinations of the keys of both sets and one more. Each may be NULL.
static size_t count_groups(const json_t *ladders, json_t *some, json_t *others, const char *extra)
{
    json_t *keys = json_object(), *seen = json_object();
    json_object_update(keys, some);
    json_object_update(keys, others);
    if (extra)
        add_key(keys, extra);
    for (size_t k = 0; k < json_array_size(ladders); k++)
        group_of(json_array_get(ladders, k), keys, seen);
    const size_t count = json_object_size(seen);
    json_decref(keys);
    json_decref(seen);
    return count;
}

static bool follows_from(const json_t *ladders, const char *key, json_t *some, json_t *others)
{
    return count_groups(ladders, some, others, key) == count_groups(ladders, some, others, NULL);
}

bool ladder_has_value(const json_t *ladder, const char *key, const json_t *written)
{
    json_t *own = ladder_value(ladder, key), *wanted = setting_value(written), *item;
    bool has = json_equal(own, wanted) || json_equal(own, written);
    size_t k;
    json_array_foreach (written, k, item)
        has = has || ladder_has_value(ladder, key, item);
    json_decref(own);
    json_decref(wanted);
    return has;
}

static void keep_only(json_t *ladders, const char *key, const json_t *written)
{
    bool any = false;
    for (size_t k = 0; k < json_array_size(ladders); k++)
        any = any || (ladder_has_value(json_array_get(ladders, k), key, written) &&
                      json_array_size(ladder_rungs(json_array_get(ladders, k))) > 0);
    for (size_t k = json_array_size(ladders); any && k-- > 0;)
        if (!ladder_has_value(json_array_get(ladders, k), key, written))
            json_array_remove(ladders, k);
}

// A point without a ladder stays, so that the figure says what became of it. But a solver that gave no ladder
// anywhere in an experiment did not take part.
static void drop_absent(json_t *ladders)
{
    json_t *keys = json_pack("{s:n, s:n, s:n}", "run", "experiment", "backend"), *seen = json_object();
    for (size_t k = 0; k < json_array_size(ladders); k++)
        if (json_array_size(ladder_rungs(json_array_get(ladders, k))) > 0)
            group_of(json_array_get(ladders, k), keys, seen);
    const size_t present = json_object_size(seen);
    for (size_t k = json_array_size(ladders); k-- > 0;)
        if (group_of(json_array_get(ladders, k), keys, seen) > present)
            json_array_remove(ladders, k);
    json_decref(keys);
    json_decref(seen);
}

static void add_named(json_t *set, const json_t *names)
{
    if (json_is_string(names) && strcmp(json_string_value(names), "none") != 0)
        add_key(set, json_string_value(names));
    for (size_t k = 0; k < json_array_size(names); k++)
        add_named(set, json_array_get(names, k));
}

static bool is_general(const char *key)
{
    return word_index(key, (const char *[]){"run", "experiment", "backend", NULL}) >= 0;
}

static bool differs(const json_t *ladders, const char *key)
{
    json_t *concerned = json_array(), *ladder;
    size_t k;
    json_array_foreach (ladders, k, ladder)
        if (ladder_takes_key(ladder, key))
            json_array_append(concerned, ladder);
    const size_t values = count_groups(concerned, NULL, NULL, key);
    json_decref(concerned);
    return values > 1;
}

// In the order in which they are offered to the curves. The backend comes last.
static void find_keys(Arrangement *a)
{
    json_t *all = json_pack("{s:n, s:n}", "scheme", "run"), *ladder;
    size_t k;
    json_array_foreach (a->ladders, k, ladder)
        json_object_update_missing(all, json_object_get(ladder, "keys"));
    json_object_update_missing(all, a->curve_keys);
    json_object_update_missing(all, a->panel_keys);
    for (const char *const *last = (const char *[]){"experiment", "backend", NULL}; *last; last++) {
        json_object_del(all, *last);
        add_key(all, *last);
    }
    for (void *key = json_object_iter(all); key; key = json_object_iter_next(all, key))
        if (differs(a->ladders, json_object_iter_key(key)))
            add_key(a->keys, json_object_iter_key(key));
    json_decref(all);
}

static const char *backend_of(const json_t *ladder)
{
    return string_at(json_object_get(ladder, "keys"), "backend");
}

static bool look_alike(const json_t *one, const json_t *other)
{
    const json_t *rungs = ladder_rungs(one), *rung;
    bool alike = json_array_size(rungs) == json_array_size(ladder_rungs(other));
    for (const char *const *word = (const char *[]){"verdict", "outcome", NULL}; *word; word++)
        alike &= strcmp(string_at(ladder_result(one), *word), string_at(ladder_result(other), *word)) == 0;
    size_t k;
    json_array_foreach (rungs, k, rung) {
        const json_t *twin = json_array_get(ladder_rungs(other), k);
        const double error = rung_number(rung, "error");
        alike = alike && rung_number(rung, "h") == rung_number(twin, "h") &&
                !json_object_get(rung, "seconds") &&
                fabs(rung_number(twin, "error") - error) <= INDISTINGUISHABLE * error;
    }
    return alike;
}

// Only OpenCL is left out for the reference. A user's solver is what the figure is about.
static void find_coinciding(Arrangement *a)
{
    json_t *others = json_copy(a->keys), *seen = json_object(), *references = json_array(), *ladder;
    json_object_del(others, "backend");
    size_t k, compared = 0;
    json_array_foreach (a->ladders, k, ladder)
        if (strcmp(backend_of(ladder), "reference") == 0 &&
            group_of(ladder, others, seen) > json_array_size(references))
            json_array_append(references, ladder);
    bool alike = json_object_size(others) > 0;
    json_array_foreach (a->ladders, k, ladder) {
        if (strcmp(backend_of(ladder), "opencl") != 0)
            continue;
        const json_t *reference = json_array_get(references, group_of(ladder, others, seen) - 1);
        alike = alike && reference && look_alike(reference, ladder);
        compared++;
    }
    if (alike && compared == json_array_size(references) && compared > 0)
        add_key(a->coinciding, "opencl");
    json_decref(others);
    json_decref(seen);
    json_decref(references);
}

static bool has_users_solver(const json_t *ladders)
{
    for (size_t k = 0; k < json_array_size(ladders); k++)
        if (is_users_backend(backend_of(json_array_get(ladders, k))))
            return true;
    return false;
}

// A key that changes together with those of the curves or the panels joins their names. Another gives panels
// if it has all its values for every curve, which listed points may not. Else it gives more curves.
static void assign(Arrangement *a, const json_t *drawn, const char *key, bool panels_allowed)
{
    json_t *curves = a->curve_keys, *panels = a->panel_keys;
    if (json_object_get(curves, key) || json_object_get(panels, key) || follows_from(drawn, key, NULL, NULL))
        return;
    if (follows_from(drawn, key, curves, panels)) {
        if (!is_general(key))
            add_key(follows_from(drawn, key, panels, NULL) ? panels : curves, key);
        return;
    }
    const bool fills_panels =
        count_groups(drawn, curves, panels, key) ==
        count_groups(drawn, curves, NULL, NULL) * count_groups(drawn, panels, NULL, key);
    const bool to_panels = json_object_size(curves) > 0 && panels_allowed && strcmp(key, "backend") != 0 &&
                           (fills_panels || strcmp(key, "experiment") == 0);
    add_key(to_panels ? panels : curves, key);
}

static void assign_all(Arrangement *a, const json_t *drawn, bool panels_allowed)
{
    // Solvers are compared within a panel, and go by their own names if those tell their runs apart.
    json_t *backend = json_pack("{s:n}", "backend");
    const bool leads = json_object_get(a->keys, "run") ? follows_from(drawn, "run", backend, NULL) &&
                                                             count_groups(drawn, backend, NULL, NULL) >
                                                                 count_groups(drawn, NULL, NULL, "run")
                                                       : json_object_size(a->keys) == 2;
    json_decref(backend);
    if (leads && json_object_size(a->curve_keys) == 0 && !json_object_get(a->keys, "scheme") &&
        has_users_solver(drawn))
        assign(a, drawn, "backend", false);
    for (void *key = json_object_iter(a->keys); key; key = json_object_iter_next(a->keys, key))
        assign(a, drawn, json_object_iter_key(key), panels_allowed);
    a->panels_in_a_row = MOST_PANELS;
    for (void *key = json_object_iter(a->panel_keys); key; key = json_object_iter_next(a->panel_keys, key))
        a->panels_in_a_row = count_groups(drawn, NULL, NULL, json_object_iter_key(key));
}

static void place_ladders(Arrangement *a)
{
    json_t *curves = json_object(), *panels = json_object(), *ladder;
    bool taken[MOST_PANELS + 1][MOST_CURVES + 1] = {{false}};
    size_t k;
    json_array_foreach (a->ladders, k, ladder) {
        if (json_object_get(a->coinciding, backend_of(ladder)))
            continue;
        const Place place = {group_of(ladder, a->panel_keys, panels),
                             group_of(ladder, a->curve_keys, curves)};
        if (place.panel > MOST_PANELS || place.curve > MOST_CURVES || taken[place.panel][place.curve]) {
            a->left_out++;
            continue;
        }
        taken[place.panel][place.curve] = true;
        a->places[k] = place;
        a->panels = place.panel > a->panels ? place.panel : a->panels;
        a->curves = place.curve > a->curves ? place.curve : a->curves;
    }
    json_decref(curves);
    json_decref(panels);
}

Status arrange_ladders(Arrangement *a, const json_t *ladders, const json_t *choice, Error *error)
{
    *a = (Arrangement){json_copy((json_t *)ladders), json_object(), json_object(), json_object(),
                       .coinciding = json_object()};
    a->places = POOL_NEW(&a->pool, Place, json_array_size(ladders));
    if (!a->places || !a->ladders || !a->keys || !a->curve_keys || !a->panel_keys || !a->coinciding)
        return OUT_OF_MEMORY(error);
    const char *key;
    json_t *value;
    drop_absent(a->ladders);
    json_object_foreach (json_object_get(choice, "only"), key, value)
        keep_only(a->ladders, key, value);
    const json_t *panels = json_object_get(choice, "panels");
    add_named(a->curve_keys, json_object_get(choice, "curves"));
    add_named(a->panel_keys, panels);
    find_keys(a);
    if (!json_object_get(a->curve_keys, "backend") && !json_object_get(a->panel_keys, "backend"))
        find_coinciding(a);
    json_t *drawn = json_array();
    size_t k;
    json_array_foreach (a->ladders, k, value)
        if (!json_object_get(a->coinciding, backend_of(value)))
            json_array_append(drawn, value);
    assign_all(a, drawn, !panels || json_object_size(a->panel_keys) > 0);
    json_decref(drawn);
    place_ladders(a);
    return STATUS_OK;
}

void arrangement_free(Arrangement *a)
{
    json_decref(a->ladders);
    json_decref(a->keys);
    json_decref(a->curve_keys);
    json_decref(a->panel_keys);
    json_decref(a->coinciding);
    pool_free(&a->pool);
}
