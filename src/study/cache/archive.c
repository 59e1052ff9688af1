#include "study/cache/archive.h"

#include "report/folders.h"
#include "report/result_json.h"
#include "util/files.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// A member that is left out here would be lost by the cache and by a merge.
_Static_assert(sizeof(Table) <= 56, "add the new member of Table to archive_table, and raise ARCHIVE_FORMAT");
_Static_assert(sizeof(ExperimentRecord) - sizeof(Table) <= MAX_NAME + 8,
               "add the new member of ExperimentRecord to archive_scene, and raise ARCHIVE_FORMAT");

#define MAGIC "pbdcheck"
enum { ARCHIVE_FORMAT = 3 };

// Numbers are in the machine's byte order, so another order shows as another format.
typedef struct {
    char magic[sizeof MAGIC - 1];
    uint64_t format;
    Digest checksum; // of the key and all that follows
} Header;

// Whether this many items are left to read. If so, it is safe to allocate them.
static bool has_room(Archive *archive, size_t count, size_t item_size)
{
    if (archive->reading && item_size > 0 && count > (archive->bytes.length - archive->read) / item_size)
        archive->failed = true;
    return !archive->failed;
}

void archive_bytes(Archive *archive, void *bytes, size_t size)
{
    if (size == 0 || !has_room(archive, size, 1))
        return;
    if (archive->reading) {
        memcpy(bytes, archive->bytes.data + archive->read, size);
        archive->read += size;
    } else {
        text_append(&archive->bytes, bytes, size);
        archive->failed = archive->bytes.failed;
    }
}

#define ARCHIVE_VALUE(archive, value) archive_bytes(archive, &(value), sizeof(value))

void archive_count(Archive *archive, size_t *count)
{
    ARCHIVE_VALUE(archive, *count);
}

// When reading, the text points into the archive.
static void archive_string(Archive *archive, const char **text)
{
    if (!archive->reading) {
        archive_bytes(archive, (char *)*text, strlen(*text) + 1);
        return;
    }
    *text = archive->failed ? "" : archive->bytes.data + archive->read;
    if (has_room(archive, strlen(*text) + 1, 1))
        archive->read += strlen(*text) + 1;
}

void archive_json(Archive *archive, json_t **value)
{
    char *dump = archive->reading ? NULL : json_dumps(*value, JSON_COMPACT);
    const char *text = dump ? dump : "";
    archive_string(archive, &text);
    if (archive->reading)
        *value = json_loads(text, 0, NULL);
    archive->failed = archive->failed || (archive->reading ? !*value : !dump);
    free(dump);
}

// A Table does not own its kind and column names, so each distinct list that is read is kept until the
// process ends.
typedef struct Heading {
    const struct Heading *next;
    const char *joined, **names; // the kind, then the columns
} Heading;

static const Heading *add_heading(Pool *pool, const Heading *next, const char *joined)
{
    Heading *heading = POOL_NEW(pool, Heading, 1);
    const char **names = POOL_NEW(pool, const char *, strlen(joined) + 2);
    char *rest = pool_printf(pool, "%s", joined);
    const char *copy = pool_printf(pool, "%s", joined);
    if (!heading || !names || !rest || !copy)
        return NULL;
    for (size_t k = 0; rest; k++)
        names[k] = strsep(&rest, "\n");
    *heading = (Heading){next, copy, names};
    return heading;
}

static const Heading *interned_heading(const char *joined)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Pool pool;
    static const Heading *newest;
    pthread_mutex_lock(&lock);
    const Heading *heading = newest;
    while (heading && strcmp(heading->joined, joined) != 0)
        heading = heading->next;
    if (!heading && (heading = add_heading(&pool, newest, joined)))
        newest = heading;
    pthread_mutex_unlock(&lock);
    return heading;
}

static void archive_heading(Archive *archive, Table *table)
{
    Text names = {0};
    text_printf(&names, "%s", table->kind ? table->kind : "");
    for (size_t k = 0; k < table->width; k++)
        text_printf(&names, "\n%s", table->columns[k]);
    const char *joined = text_string(&names);
    archive_string(archive, &joined);
    const Heading *heading = archive->reading && *joined ? interned_heading(joined) : NULL;
    if (heading)
        table_start(table, heading->names[0], heading->names + 1);
    archive->failed = archive->failed || names.failed || (*joined && !table->kind);
    text_free(&names);
}

static void archive_table(Archive *archive, Table *table)
{
    archive->failed = archive->failed || table->failed;
    archive_heading(archive, table);
    size_t rows = table->rows;
    archive_count(archive, &rows);
    const size_t row_size = table->width * sizeof *table->cells;
    if (rows == 0 || !has_room(archive, rows, row_size))
        return;
    archive->failed = !array_reserve(&table->cells, &table->capacity, rows, row_size) || !table->cells;
    if (archive->failed)
        return;
    archive_bytes(archive, table->cells, rows * row_size);
    table->rows = rows;
}

void archive_result(Archive *archive, Result *result)
{
    json_t *object = archive->reading ? NULL : result_to_json(result);
    archive_json(archive, &object);
    Error ignored;
    if (archive->reading && result_from_json(object, result, &ignored) != STATUS_OK)
        archive->failed = true;
    json_decref(object);
    archive_table(archive, &result->series);
    archive_table(archive, &result->error_map);
}

void archive_scene(Archive *archive, ExperimentRecord *record)
{
    archive_table(archive, &record->scene);
}

static void archive_record(Archive *archive, ExperimentRecord *record)
{
    // The results that refer to it have passed through JSON, which repairs their names in the same way.
    const SavedName saved = saved_name(record->name);
    const char *name = saved.text;
    archive_string(archive, &name);
    if (archive->reading)
        FORMAT(record->name, "%s", name);
    archive_json(archive, &record->definition);
    archive_scene(archive, record);
}

void archive_report(Archive *archive, Report *report)
{
    size_t records = report->experiment_count, results = report->result_count;
    archive_count(archive, &records);
    archive_count(archive, &results);
    Error error;
    for (size_t k = 0; k < records && !archive->failed; k++) {
        archive->failed = archive->reading && report_add_experiment(report, &(ExperimentRecord){0}, &error);
        if (!archive->failed)
            archive_record(archive, &report->experiments[k]);
    }
    for (size_t k = 0; k < results && !archive->failed; k++) {
        archive->failed = archive->reading && report_add_result(report, &(Result){0}, &error);
        if (!archive->failed)
            archive_result(archive, &report->results[k]);
    }
}

void archive_trajectory(Archive *archive, Trajectory *trajectory)
{
    size_t frames = trajectory->count, count = frames > 0 ? trajectory->frames[0].count : 0;
    archive_count(archive, &frames);
    archive_count(archive, &count);
    Frame blank = {0};
    Error error;
    const bool reading = archive->reading;
    if (reading &&
        (!has_room(archive, count, sizeof(Vec)) || frame_create(&blank, count, &error) != STATUS_OK)) {
        archive->failed = true;
        return;
    }
    for (size_t k = 0; k < frames && !archive->failed; k++) {
        Frame *frame = reading ? &blank : &trajectory->frames[k];
        ARCHIVE_VALUE(archive, frame->step);
        ARCHIVE_VALUE(archive, frame->time);
        archive_bytes(archive, frame->x, count * sizeof(Vec));
        archive_bytes(archive, frame->v, count * sizeof(Vec));
        if (reading && !archive->failed)
            archive->failed = trajectory_append(trajectory, frame, &error) != STATUS_OK;
    }
    frame_free(&blank);
}

bool archive_at_end(const Archive *archive)
{
    return !archive->failed && archive->read == archive->bytes.length;
}

Status archive_save(const Archive *archive, const char *path, Digest key, Error *error)
{
    if (archive->failed)
        return OUT_OF_MEMORY(error);
    Header header = {.format = ARCHIVE_FORMAT, .checksum = key};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    digest_add(&header.checksum, archive->bytes.data, archive->bytes.length);
    OutputFile file;
    TRY(make_parent_folders(path, error));
    TRY(output_open(&file, path, error));
    fwrite(&header, sizeof header, 1, file.stream);
    fwrite(text_string(&archive->bytes), 1, archive->bytes.length, file.stream);
    return output_close(&file, STATUS_OK, error);
}

Status archive_load(Archive *archive, const char *path, Digest key, Error *error)
{
    *archive = (Archive){.reading = true};
    TRY(file_read_marked(path, MAGIC, SIZE_MAX / 2, &archive->bytes, error));
    return archive_read_header(archive, path, key, error);
}

Status archive_read_header(Archive *archive, const char *path, Digest key, Error *error)
{
    Header header = {0};
    ARCHIVE_VALUE(archive, header);
    if (memcmp(header.magic, MAGIC, sizeof header.magic) != 0)
        return FAIL_AT(error, path, 0, "this is no file of pbdcheck's, or it is cut short");
    if (header.format != ARCHIVE_FORMAT)
        return FAIL_AT(error, path, 0, "the file is not of format %d, the one that this pbdcheck reads",
                       ARCHIVE_FORMAT);
    digest_add(&key, archive->bytes.data + archive->read, archive->bytes.length - archive->read);
    return digest_equal(key, header.checksum) ? STATUS_OK : FAIL_AT(error, path, 0, "the file is damaged");
}

void archive_free(Archive *archive)
{
    text_free(&archive->bytes);
    *archive = (Archive){0};
}
