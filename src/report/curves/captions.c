#include "report/curves/captions.h"

#include "report/curves/ladders.h"
#include "report/point_settings.h"
#include "util/number.h"

#include <stdint.h>
#include <string.h>

const char *caption_of_key(const Captions *captions, const char *key)
{
    const char *label = json_string_value(json_object_get(captions->labels, key));
    return label ? label : short_key(captions->arrangement->keys, key);
}

// One that names the key wins over one that gives only the value.
static const char *label_of_value(const Captions *captions, const json_t *ladder, const char *key)
{
    const char *name, *found = NULL;
    const json_t *label;
    json_object_foreach ((json_t *)captions->labels, name, label) {
        const bool with_key = starts_with(name, key) && name[strlen(key)] == '=';
        json_t *value = json_string(name + (with_key ? strlen(key) + 1 : 0));
        if ((with_key || !found) && ladder_has_value(ladder, key, value))
            found = json_string_value(label);
        json_decref(value);
    }
    return found;
}

// The length of the folder that all paths among the key's values share.
static size_t common_folder(const json_t *ladders, const char *key)
{
    Text first = {0};
    size_t length = SIZE_MAX;
    for (size_t k = 0; k < json_array_size(ladders); k++) {
        json_t *value = ladder_value(json_array_get(ladders, k), key);
        const char *text = json_is_string(value) ? json_string_value(value) : "";
        for (const char *c = text; *c; c++) {
            if (*c != '/' || (c > text && c[-1] != '"'))
                continue;
            if (first.length == 0)
                text_printf(&first, "%s", c);
            size_t shared = 0;
            for (size_t n = 0; n < first.length && c[n] == first.data[n] && c[n] != '"'; n++)
                shared = c[n] == '/' ? n + 1 : shared;
            length = shared < length ? shared : length;
        }
        json_decref(value);
    }
    text_free(&first);
    return length == SIZE_MAX ? 0 : length;
}

// A list or a map loses the quotes of JSON, and a list of files all but its first.
static void append_text(Text *text, const char *value, size_t folder)
{
    const bool is_json = *value == '[' || *value == '{';
    if (starts_with(value, "[\"/") && strlen(value) > 2 + folder) {
        const char *first = value + 2 + folder;
        text_printf(text, "%.*s%s", (int)strcspn(first, "\""), first, strstr(first, "\", ") ? ", …" : "");
        return;
    }
    for (const char *c = value; *c; c++) {
        if (*c == '/' && (c == value || c[-1] == '"') && strlen(c) > folder)
            c += folder;
        if (!is_json || *c != '"')
            text_append(text, c, 1);
    }
}

static const char *proper_name(const char *key, const char *word)
{
    static const char *const NAMES[][3] = {{"backend", "opencl", "OpenCL"},
                                           {"scheme", "pbd", "PBD"},
                                           {"scheme", "pngs", "PNGS"},
                                           {"scheme", "pgs", "PGS"},
                                           {"scheme", "moreau", "Moreau"}};
    for (size_t k = 0; k < COUNT_OF(NAMES); k++)
        if (strcmp(key, NAMES[k][0]) == 0 && strcmp(word, NAMES[k][1]) == 0)
            return NAMES[k][2];
    return NULL;
}

bool caption_append_value(Text *text, const Captions *captions, const json_t *ladder, const char *key)
{
    if (!ladder_takes_key(ladder, key))
        return true;
    const char *label = label_of_value(captions, ladder, key);
    json_t *value = ladder_value(ladder, key);
    const char *word = json_string_value(value);
    const double number = json_number_value(value);
    if (label)
        text_printf(text, "%s", label);
    else if (word && proper_name(key, word))
        text_printf(text, "%s", proper_name(key, word));
    else if (word)
        append_text(text, word, strchr(word, '/') ? common_folder(captions->arrangement->ladders, key) : 0);
    else if (json_is_number(value))
        text_printf(text, "%s", number_exact(number).text);
    else
        text_printf(text, "%s", !value ? "unset" : json_is_true(value) ? "true" : "false");
    const bool speaks = label || (word && !strchr("[{", *word) && strcmp(word, "none") != 0 &&
                                  !json_object_get(captions->labels, key));
    json_decref(value);
    return speaks;
}

void caption_append(Text *text, const Captions *captions, const json_t *ladder, json_t *keys, bool terse)
{
    const size_t start = text->length;
    for (void *entry = json_object_iter(keys); entry; entry = json_object_iter_next(keys, entry)) {
        const char *key = json_object_iter_key(entry);
        Text value = {0};
        const bool alone = caption_append_value(&value, captions, ladder, key) || terse;
        if (value.length > 0)
            text_printf(text, "%s%s%s%s", text->length > start ? ", " : "",
                        alone ? "" : caption_of_key(captions, key), alone ? "" : " = ", text_string(&value));
        text_free(&value);
    }
}
