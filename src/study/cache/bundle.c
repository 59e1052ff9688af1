#include "study/cache/bundle.h"

#include "util/files.h"

#include <string.h>

typedef struct {
    DigestText name;
    size_t size;
} Label;

static bool enter(Bundle *bundle, const Label *label, size_t start)
{
    if (!bundle->places)
        bundle->places = json_object();
    return json_object_set_new(bundle->places, label->name.text,
                               json_pack("[I, I]", (json_int_t)start, (json_int_t)label->size)) == 0;
}

void bundle_load(Bundle *bundle, const char *path, Digest key)
{
    *bundle = (Bundle){0};
    Archive archive;
    Error ignored;
    if (archive_load(&archive, path, key, &ignored) == STATUS_OK)
        text_append(&bundle->bytes, archive.bytes.data + archive.read, archive.bytes.length - archive.read);
    archive_free(&archive);
    Label label;
    for (size_t at = 0; bundle->bytes.length - at >= sizeof label; at += label.size) {
        memcpy(&label, bundle->bytes.data + at, sizeof label);
        label.name.text[sizeof label.name.text - 1] = '\0';
        at += sizeof label;
        if (label.size > bundle->bytes.length - at || !enter(bundle, &label, at))
            return;
    }
}

Status bundle_save(const Bundle *bundle, const char *path, Digest key, Error *error)
{
    return archive_save(&(Archive){.bytes = bundle->bytes, .failed = bundle->bytes.failed}, path, key, error);
}

void bundle_free(Bundle *bundle)
{
    text_free(&bundle->bytes);
    json_decref(bundle->places);
    *bundle = (Bundle){0};
}

bool bundle_find(const Bundle *bundle, Digest key, Archive *archive)
{
    const json_t *place = json_object_get(bundle->places, digest_text(key).text);
    *archive = (Archive){.reading = true};
    if (!place)
        return false;
    text_append(&archive->bytes, bundle->bytes.data + json_integer_value(json_array_get(place, 0)),
                (size_t)json_integer_value(json_array_get(place, 1)));
    Error ignored;
    return archive_read_header(archive, "", key, &ignored) == STATUS_OK;
}

bool bundle_add(Bundle *bundle, const char *path, size_t size_limit)
{
    Label label;
    memset(&label, 0, sizeof label); // its padding is saved too
    FORMAT(label.name.text, "%s", path_basename(path));
    Text file = {0};
    Error ignored;
    bool added = file_read(path, size_limit, &file, &ignored) == STATUS_OK;
    if (added) {
        label.size = file.length;
        text_append(&bundle->bytes, (const char *)&label, sizeof label);
        text_append(&bundle->bytes, text_string(&file), file.length);
        added = !bundle->bytes.failed && enter(bundle, &label, bundle->bytes.length - file.length);
    }
    text_free(&file);
    return added;
}
