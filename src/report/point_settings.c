#include "report/point_settings.h"

#include "report/result_json.h"
#include "util/number.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

// A saved sweep has its values as the user wrote them, all as text.
static json_t *typed(const json_t *written)
{
    const char *text = json_string_value(written), *key;
    double number = json_number_value(written);
    if (json_is_number(written) || (text && number_parse(text, &number)))
        return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                                : json_real(number);
    if (text && word_index(text, (const char *[]){"true", "false", NULL}) >= 0)
        return json_boolean(*text == 't');
    json_t *value = json_copy((json_t *)written), *item;
    size_t k;
    json_array_foreach (written, k, item)
        json_array_set_new(value, k, typed(item));
    json_object_foreach ((json_t *)written, key, item)
        json_object_set_new(value, key, typed(item));
    return value;
}

json_t *setting_value(const json_t *written)
{
    json_t *value = json_is_null(written) ? NULL : typed(written);
    if (!json_is_array(value) && !json_is_object(value))
        return value;
    char *text = json_dumps(value, JSON_REAL_PRECISION(15));
    json_decref(value);
    value = text ? json_string(text) : NULL;
    free(text);
    return value;
}

const json_t *definition_at(const json_t *definition, const char *path)
{
    for (char key[MAX_NAME]; definition && *path; path += *path == '.') {
        const size_t length = strcspn(path, ".");
        FORMAT(key, "%.*s", (int)length, path);
        definition = json_object_get(definition, key);
        path += length;
    }
    return definition;
}

static const json_t *points_of(const json_t *record)
{
    return json_object_get(json_object_get(record, "definition"), "vary");
}

bool is_point_of(const char *name, const char *sweep)
{
    return starts_with(name, sweep) && name[strlen(sweep)] == '[';
}

// `changes` is NULL if the sweep no longer lists this point. A key that they lack has the definition's value.
static json_t *settings_of(const json_t *record, const json_t *changes, json_t *keys)
{
    json_t *settings = json_object();
    const char *key;
    const json_t *unused;
    json_object_foreach (keys, key, unused) {
        const json_t *given = json_object_get(changes, key);
        if (!given || json_is_null(given))
            given = definition_at(json_object_get(record, "definition"), key);
        json_object_set_new(settings, key, setting_value(given));
    }
    return settings;
}

// Enters each point's varied keys under its name. A sweep's record comes right after those of its points.
static void add_settings(const json_t *records, const json_t *sweeps, json_t *by_experiment)
{
    size_t end, k;
    json_t *sweep, *item;
    json_array_foreach (sweeps, end, sweep) {
        const size_t count = json_array_size(points_of(sweep));
        json_t *keys = count > 0 ? json_object() : NULL;
        json_array_foreach (points_of(sweep), k, item)
            json_object_update(keys, item);
        for (k = 0; keys && (item = json_array_get(records, k)); k++) {
            const bool is_listed = records == sweeps && k < end && k + count >= end;
            const json_t *changes = is_listed ? json_array_get(points_of(sweep), k + count - end) : NULL;
            if (is_point_of(string_at(item, "name"), string_at(sweep, "name")) && !points_of(item) &&
                (is_listed || !json_object_get(by_experiment, string_at(item, "name"))))
                json_object_set_new(by_experiment, string_at(item, "name"), settings_of(item, changes, keys));
        }
        json_decref(keys);
    }
}

json_t *point_settings(const json_t *report, const json_t *newer)
{
    const json_t *records = json_object_get(report, "experiments");
    json_t *settings = json_object();
    add_settings(records, records, settings);
    add_settings(records, json_object_get(newer, "experiments"), settings);
    return settings;
}

json_t *sweep_points(const json_t *report, const char *sweep)
{
    const json_t *records = json_object_get(report, "experiments"), *record;
    json_t *own = json_array();
    size_t end;
    json_array_foreach (records, end, record) {
        const size_t count = json_array_size(points_of(record));
        for (size_t k = end - count;
             count <= end && k <= end && strcmp(string_at(record, "name"), sweep) == 0; k++)
            json_array_append(own, json_array_get(records, k));
    }
    json_t *settings = json_object();
    add_settings(own, own, settings);
    json_decref(own);
    return settings;
}

json_t *varied_keys(const json_t *settings)
{
    json_t *keys = json_object(), *point;
    const char *name;
    json_object_foreach ((json_t *)settings, name, point)
        json_object_update_missing(keys, point);
    return keys;
}

void sheet_add_settings(Sheet *sheet, const json_t *keys, const json_t *values)
{
    const char *key;
    const json_t *unused;
    json_object_foreach ((json_t *)keys, key, unused) {
        if (values == keys)
            sheet_add(sheet, key);
        else
            sheet_add_value(sheet, json_object_get(values, key));
    }
}

const char *short_key(const json_t *keys, const char *path)
{
    const char *last = strrchr(path, '.'), *other;
    const json_t *unused;
    json_object_foreach ((json_t *)keys, other, unused)
        if (last && strcmp(other, path) != 0 && (ends_with(other, last) || strcmp(other, last + 1) == 0))
            return path;
    return last ? last + 1 : path;
}
